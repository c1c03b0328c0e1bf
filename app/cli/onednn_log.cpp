// `onednn-log`: the primitives of an ONEDNN_VERBOSE log by time, and any of them as a kernel.
#include "command.h"
#include "frontend/onednn/verbose_log.h"
#include "frontend/text_file.h"
#include "output.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <iostream>

namespace loopscope::cli {
namespace {

using namespace onednn;

struct Asked {
    std::string log;
    std::optional<int> row;
};

/// A log's control characters must not reach the terminal.
std::string printable(std::string text) {
    std::erase_if(text, [](unsigned char each) { return each < ' ' || each == 0x7f; });
    return text;
}

Json toJson(const VerboseLog& log) {
    const auto textOrNull = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    Json json{{"version", textOrNull(log.version)},
              {"isa", textOrNull(log.isa)},
              {"seconds", log.seconds()},
              {"unread_lines", log.unreadLines}};
    for (const LogRow& row : log.rows) {
        const AmxUse use = amxUseOf(row, log);
        json["primitives"].push_back(
            {{"primitive", row.primitive},
             {"engine", row.engine},
             {"implementation", row.implementation},
             {"types", row.typesText()},
             {"problem", row.problem},
             {"calls", row.calls},
             {"seconds", row.seconds},
             {"amx", use.kind == AmxUse::Kind::Unknown ? Json() : Json(use.kind == AmxUse::Kind::Used)},
             {"amx_note", textOrNull(use.text.text())},
             {"opens", static_cast<bool>(openRow(row))}});
    }
    return json;
}

void print(const VerboseLog& log) {
    if (!log.version.empty() || !log.isa.empty())
        fmt::print("{}\n\n", printable(joined(partsOf(log.version + '\n' + log.isa, "\n"), " on ")));
    Table table("rrrrlllll");
    table.add({"Row", "Time", "Share", "Calls", "Primitive", "Types", "Shape", "Implementation", "AMX"});
    const double total = log.seconds();
    for (int number = 0; const LogRow& row : log.rows)
        table.add({std::to_string(++number), secondsText(row.seconds),
                   total > 0 ? fmt::format("{:.1f} %", 100 * row.seconds / total) : "-", std::to_string(row.calls),
                   printable(row.primitive), printable(row.typesText()), printable(row.problem),
                   printable(row.implementation), amxUseOf(row, log).text.text()});
    table.print();
    fmt::print("\n");
    for (const Message& sentence : summaryOf(log))
        fmt::print("{}\n", sentence.text());
}

/// The steps go beside the kernel, where the window finds them. No file is replaced.
void save(const GeneratedKernel& kernel, const std::string& path) {
    std::map<std::string, std::string> files{{path, kernel.source}};
    const std::string beside = std::filesystem::path(path).replace_extension(".sched");
    if (!kernel.steps.empty() && !files.emplace(beside, joined(kernel.steps, "\n") + '\n').second)
        fail(Failure::Kind::Input, message("-o names the kernel's file, so it cannot end in .sched."));
    for (const auto& [name, text] : files)
        if (std::error_code ignored; std::filesystem::exists(name, ignored))
            fail(Failure::Kind::Input, message("%1 exists already. Give -o another file.", name));
    for (const auto& [name, text] : files)
        *writeTextFile(name, {text});
    if (!kernel.steps.empty())
        printNote(fmt::format("The steps in {} take it to AMX. Apply them with -s.", beside));
}

void open(const VerboseLog& log, int number, const Options& options) {
    if (number < 1 || number > std::ssize(log.rows))
        fail(Failure::Kind::Input, message("--row is %1, but must be from 1 to %2.", number, log.rows.size()));
    const OpenedRow opened = *openRow(log.rows[number - 1]);
    Json notes = Json::array();
    for (const Message& note : opened.notes) {
        printNote(printable(note.text()));
        notes.push_back(note.text());
    }
    if (options.output)
        save(opened.kernel, *options.output);
    else if (!opened.kernel.steps.empty())
        printNote(fmt::format("The steps \"{}\" take it to AMX.", joined(opened.kernel.steps, "; ")));
    if (options.json)
        printJson({{"function", opened.kernel.name},
                   {"code", opened.kernel.source},
                   {"steps", opened.kernel.steps},
                   {"notes", notes}});
    else if (!options.output)
        fmt::print("{}", opened.kernel.source);
}

ExitStatus readLog(const Options& options, const Asked& asked) {
    if (asked.log.empty())
        fail(Failure::Kind::Input, message("Give the log's file, or - for standard input."));
    if (options.output && !asked.row)
        fail(Failure::Kind::Input, message("-o saves a kernel, so it needs --row."));
    const VerboseLog log = *readVerboseLog(asked.log == "-" ? std::string(std::istreambuf_iterator<char>(std::cin), {})
                                                            : readTextFile(asked.log)->text);
    if (asked.row)
        open(log, *asked.row, options);
    else if (options.json)
        printJson(toJson(log));
    else
        print(log);
    return ExitStatus::Done;
}

const Command command("onednn-log", "List the primitives of an ONEDNN_VERBOSE log, or turn one into a kernel",
                      [](Arguments& arguments) -> Command::Action {
                          auto asked = std::make_shared<Asked>();
                          arguments.add("LOG", asked->log, "FILE", "A program's output, or - for standard input");
                          arguments.add("--row", asked->row, "N", "Print a C kernel of this row's shape");
                          arguments.add("-o,--output", arguments.shared.output, "FILE",
                                        "Save that kernel, and its steps beside it");
                          return [asked](const Options& options) { return readLog(options, *asked); };
                      });

} // namespace
} // namespace loopscope::cli
