#include "lesson/syntax.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <iterator>
#include <sstream>

namespace loopscope::lesson {
namespace {

/// In the order of their enumerations.
constexpr auto deviceNames = std::to_array<std::string_view>({"cpu", "amx", "opencl", "vulkan"});
constexpr auto pictureNames = std::to_array<std::string_view>(
    {"source",  "loops",     "c",         "opencl",  "glsl",     "assembly",   "pinned",
     "timings", "cache-fit", "code-size", "misses",  "accesses", "iterations", "roofline",
     "tune",    "sweep",     "storage",   "devices", "profile",  "matrix-unit"});

struct ProbeForm {
    std::string_view name;
    Probe::Kind kind;
    std::size_t rows; ///< 0 for two or more.
};

constexpr auto probeForms = std::to_array<ProbeForm>({{"time", Probe::Kind::Time, 1},
                                                      {"gain", Probe::Kind::Gain, 2},
                                                      {"rate", Probe::Kind::Rate, 1},
                                                      {"code", Probe::Kind::Code, 1},
                                                      {"growth", Probe::Kind::Growth, 2},
                                                      {"build", Probe::Kind::Build, 1},
                                                      {"start-up", Probe::Kind::StartUp, 1},
                                                      {"conversion", Probe::Kind::Conversion, 1},
                                                      {"check", Probe::Kind::Check, 1},
                                                      {"fastest", Probe::Kind::Fastest, 0},
                                                      {"dispatches", Probe::Kind::Dispatches, 1},
                                                      {"busiest", Probe::Kind::Busiest, 1},
                                                      {"ran", Probe::Kind::Ran, 1}});

template <class Enumeration>
Enumeration lookUp(const auto& names, const std::string& word) {
    const auto found = std::ranges::find(names, word);
    if (found != names.end())
        return static_cast<Enumeration>(found - names.begin());
    std::string known;
    for (const std::string_view name : names)
        known.append(known.empty() ? "" : ", ").append(name);
    fail(Failure::Kind::Input, message("“%1” is not one of: %2.", word, known));
}

/// Whether one letter was added, dropped, changed, or swapped with the next; or none.
bool isOneSlipFrom(std::string_view typed, std::string_view meant) {
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(typed, meant).in1 - typed.begin());
    typed.remove_prefix(same);
    meant.remove_prefix(same);
    while (!typed.empty() && meant.ends_with(typed.back())) {
        typed.remove_suffix(1);
        meant.remove_suffix(1);
    }
    return (typed.size() <= 1 && meant.size() <= 1) ||
           (typed.size() == 2 && meant.size() == 2 && typed[0] == meant[1] && typed[1] == meant[0]);
}

} // namespace

std::string trimmed(std::string_view text) {
    constexpr auto blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? ""
                                           : std::string(text.substr(first, text.find_last_not_of(blanks) + 1 - first));
}

std::vector<std::string> wordsOf(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

double parseNumber(const std::string& word) {
    double value = 0;
    const char* end = word.data() + word.size();
    if (const auto read = std::from_chars(word.data(), end, value);
        read.ec != std::errc() || read.ptr != end || !std::isfinite(value))
        fail(Failure::Kind::Input, message("“%1” is no number.", word));
    return value;
}

int parseCount(const std::string& word, int most) {
    const double value = parseNumber(word);
    if (value < 0 || value > most || value != std::floor(value))
        fail(Failure::Kind::Input, message("“%1” is no whole number from 0 to %2.", word, most));
    return static_cast<int>(value);
}

std::string nameOf(DeviceKind device) {
    return std::string(deviceNames.at(static_cast<std::size_t>(device)));
}

DeviceKind parseDevice(const std::string& word) {
    return lookUp<DeviceKind>(deviceNames, word);
}

std::string nameOf(Picture::Kind picture) {
    return std::string(pictureNames.at(static_cast<std::size_t>(picture)));
}

Picture parsePicture(const std::string& text) {
    const std::string name = text.substr(0, text.find(' '));
    return {lookUp<Picture::Kind>(pictureNames, name), trimmed(text.substr(name.size()))};
}

Probe parseProbe(const std::string& text) {
    std::vector<std::string> words = wordsOf(text);
    if (words.size() > 1 && words[0] == "bytes")
        return {.kind = Probe::Kind::Bytes, .formula = trimmed(trimmed(text).substr(words[0].size()))};
    const auto* form = words.size() < 2 ? probeForms.end() : std::ranges::find(probeForms, words[0], &ProbeForm::name);
    if (form == probeForms.end())
        return {.formula = trimmed(text)};

    Probe probe{.kind = form->kind};
    if (words.size() > 2 && words[words.size() - 2] == "on") {
        probe.device = parseDevice(words.back());
        words.resize(words.size() - 2);
    }
    constexpr int mostRows = 10'000;
    for (std::size_t at = 1; at < words.size(); ++at)
        probe.rows.push_back(words[at] == "pinned" ? pinnedRow : parseCount(words[at], mostRows));
    if (form->rows == 0 && probe.rows.size() < 2)
        fail(Failure::Kind::Input, message("`%1` takes two or more step numbers.", words[0]));
    if (form->rows != 0 && probe.rows.size() != form->rows)
        fail(Failure::Kind::Input, form->rows == 1 ? message("`%1` takes one step number.", words[0])
                                                   : message("`%1` takes two step numbers.", words[0]));
    return probe;
}

std::vector<std::string> outcomesOf(const Probe& probe) {
    if (probe.kind == Probe::Kind::Check)
        return {"right", "wrong", "too-large"};
    if (probe.kind == Probe::Kind::Ran)
        return {"hardware", "model", "fallback"};
    std::vector<std::string> rows;
    if (probe.kind == Probe::Kind::Fastest)
        for (const int row : probe.rows)
            rows.push_back(row == pinnedRow ? "pinned" : std::to_string(row));
    return rows;
}

Text parseText(const std::string& text) {
    Text parts;
    std::size_t at = 0;
    for (std::size_t open = 0; (open = text.find("{{", at)) != std::string::npos;) {
        const std::size_t close = text.find("}}", open);
        if (close == std::string::npos)
            fail(Failure::Kind::Input, message("A {{ is not closed on its line."));
        parts.emplace_back(text.substr(at, open - at));
        parts.emplace_back(parseProbe(text.substr(open + 2, close - open - 2)));
        at = close + 2;
    }
    parts.emplace_back(text.substr(at));
    return parts;
}

void requireListing(const std::string& label, const std::string& body) {
    for (std::string word : wordsOf(label)) {
        std::ranges::transform(word, word.begin(), [](unsigned char letter) { return std::tolower(letter); });
        for (const char* meant : {"question", "setup", "steps", "kernel", "profile"})
            if (isOneSlipFrom(word, meant))
                fail(Failure::Kind::Input, message("There is no `%1` block. Did you mean `%2`?", label, meant));
    }
    if (body.starts_with("judge:") || body.find("\njudge:") != std::string::npos)
        fail(Failure::Kind::Input, message("Only a `question` block can have a `judge:` line."));
}

} // namespace loopscope::lesson
