// Failures in the manner of a compiler: the place, the reason, the line with a caret, and what to do about it.
#include "failure_report.h"

#include "document_input.h"
#include "input.h"
#include "output.h"
#include "saved/file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <sstream>

namespace loopscope::cli {
namespace {

std::optional<std::string> lineAt(const Location& location, const Options& options) {
    std::istringstream text;
    if (location.file == typedStepsName)
        text.str(typedSteps(options));
    else if (options.document && location.file == sourceNameOf(options))
        text.str(options.document->source);
    else if (options.document && !options.scheduleFile && location.file == scheduleNameOf(options))
        text.str(options.document->steps);
    else if (std::error_code ignored; !std::filesystem::is_regular_file(location.file, ignored))
        return std::nullopt; // A pipe cannot be read twice.
    else if (const auto file = readTextFile(location.file))
        text.str(file->text);
    std::string line;
    for (int number = 1; std::getline(text, line); ++number)
        if (number == location.line)
            return line;
    return std::nullopt;
}

/// Columns count characters in a schedule or a document, and bytes in C, as compilers do.
std::string_view textBefore(std::string_view line, const Location& location, const Options& options) {
    const bool inSchedule = location.file == typedStepsName || location.file == scheduleNameOf(options) ||
                            saved::isDocumentPath(location.file);
    std::size_t bytes = 0;
    for (int column = 1; column < location.column && bytes < line.size(); ++column)
        for (++bytes; inSchedule && bytes < line.size() && (line[bytes] & 0xC0) == 0x80;)
            ++bytes;
    return line.substr(0, bytes);
}

void printExcerpt(const Location& location, const Options& options) {
    constexpr std::size_t longestShown = 2000;
    const auto line = lineAt(location, options);
    if (!line || line->size() > longestShown)
        return;
    // Tabs are kept, so that the caret is right at any tab width.
    std::string indent;
    std::string_view before = textBefore(*line, location, options);
    for (std::size_t tab = 0; (tab = before.find('\t')) != std::string_view::npos; before.remove_prefix(tab + 1))
        indent += std::string(widthOf(before.substr(0, tab)), ' ') + '\t';
    indent += std::string(widthOf(before), ' ');
    printAside("{:5} | {}\n      | {}^\n", location.line, *line, indent);
}

void printText(const Failure& failure, const Options& options) {
    std::string place = "loopscope-cli";
    if (const auto& at = failure.location; at && !at->file.empty())
        place = at->line > 0 ? fmt::format("{}:{}:{}", at->file, at->line, at->column) : at->file;
    // A refusal's own words say what it is.
    const bool refused = failure.kind == Failure::Kind::Refused;
    printAside("{}: {}{}\n", place, refused ? "" : "error: ", failure.message.text());
    if (failure.location)
        printExcerpt(*failure.location, options);
    if (failure.message.text().find(failure.detail) == std::string::npos)
        printAside("{}{}", failure.detail, failure.detail.ends_with('\n') ? "" : "\n");
    for (const auto& [need, met, finding] : failure.checklist)
        printAside("  {} {}\n{}", met ? "✓" : "✗", need.text(), finding.empty() ? "" : "    " + finding.text() + '\n');
    if (!failure.repair.empty())
        printAside("This works in its place: {}\n", failure.repair);
}

Json textOrNull(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

const char* nameOf(Failure::Kind kind) {
    switch (kind) {
    case Failure::Kind::Input: return "input";
    case Failure::Kind::Refused: return "refused";
    case Failure::Kind::Device: return "device";
    case Failure::Kind::Canceled: return "canceled";
    case Failure::Kind::Internal: break;
    }
    return "internal";
}

Json toJson(const std::vector<Requirement>& checklist) {
    Json json = Json::array();
    for (const auto& [need, met, finding] : checklist)
        json.push_back({{"need", need.text()}, {"met", met}, {"finding", textOrNull(finding.text())}});
    return json;
}

Json toJson(const Failure& failure) {
    Json json;
    json["error"] = {{"kind", nameOf(failure.kind)},      {"cause", causeName(failure.cause)},
                     {"message", failure.message.text()}, {"location", nullptr},
                     {"step", textOrNull(failure.step)},  {"detail", textOrNull(failure.detail)}};
    if (const auto& at = failure.location)
        json["error"]["location"] = {{"file", at->file}, {"line", at->line}, {"column", at->column}};
    if (failure.kind == Failure::Kind::Refused)
        json["refusal"] = {{"step", textOrNull(failure.step)},
                           {"array", textOrNull(failure.array)},
                           {"repair", textOrNull(failure.repair)},
                           {"checklist", toJson(failure.checklist)}};
    return json;
}

} // namespace

const char* causeName(Failure::Cause cause) {
    return cause == Failure::Cause::CodeSize ? "code_size" : cause == Failure::Cause::Limit ? "limit" : "other";
}

ExitStatus reportFailure(Failure failure, const Options& options) {
    if (failure.location && failure.location->file == sourcePathOf(options))
        failure.location->file = sourceNameOf(options);
    printText(failure, options);
    // After a failed write, standard output holds a part of another answer.
    if (options.json && std::ferror(stdout) == 0)
        std::ignore = attempt([&] { return printJson(toJson(failure)), true; });
    if (failure.kind == Failure::Kind::Input)
        return ExitStatus::BadInput;
    return failure.kind == Failure::Kind::Refused ? ExitStatus::Refused : ExitStatus::Failed;
}

} // namespace loopscope::cli
