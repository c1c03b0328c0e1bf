// Alignment and units.
#include "output.h"

#include "device/figure_words.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cwchar>

namespace loopscope::cli {
namespace {

/// With three significant digits.
std::string rounded(double value, std::string_view unit) {
    return fmt::format("{:.{}f} {}", value, value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2, unit);
}

} // namespace

void printJson(const Json& json) {
    // A file's name need not be UTF-8.
    fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

void printNote(const std::string& note) {
    printAside("note: {}\n", note);
}

void Table::print() const {
    std::vector<std::size_t> widths(alignments_.size());
    for (const auto& row : rows_)
        for (std::size_t column = 0; column < row.size(); ++column)
            widths.at(column) = std::max(widths.at(column), widthOf(row[column]));
    for (const auto& row : rows_) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - widthOf(row[column]), ' ');
            line += (alignments_[column] == 'r' ? padding + row[column] : row[column] + padding) + "  ";
        }
        fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
    }
}

std::size_t widthOf(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        std::mbstate_t state{};
        wchar_t character = 0;
        const std::size_t length = std::mbrtowc(&character, text.data(), text.size(), &state);
        const bool valid = length >= 1 && length <= text.size();
        width += valid ? std::max(0, wcwidth(character)) : 1;
        text.remove_prefix(valid ? length : 1);
    }
    return width;
}

std::vector<std::string> partsOf(std::string_view text, std::string_view separators) {
    std::vector<std::string> parts;
    for (std::size_t begin = 0; begin < text.size();) {
        const std::string_view part = text.substr(begin, text.find_first_of(separators, begin) - begin);
        if (const std::size_t first = part.find_first_not_of(" \t\r\n"); first != std::string_view::npos)
            parts.emplace_back(part.substr(first, part.find_last_not_of(" \t\r\n") + 1 - first));
        begin += part.size() + 1;
    }
    return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    return fmt::to_string(fmt::join(parts, separator));
}

std::string bytesText(std::int64_t bytes) {
    if (bytes < 1024)
        return fmt::format("{} B", bytes);
    auto value = static_cast<double>(bytes) / 1024;
    for (const char* unit : {"KiB", "MiB", "GiB"}) {
        if (value < 1024)
            return rounded(value, unit);
        value /= 1024;
    }
    return rounded(value, "TiB");
}

std::string secondsText(double seconds) {
    return durationText(seconds);
}

std::string sizesText(const Values& sizes) {
    return valuesText(sizes);
}

} // namespace loopscope::cli
