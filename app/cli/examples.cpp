// `examples`: the kernels for AMX and the dot-product instructions, listed, printed or saved with their schedules.
#include "frontend/onednn/examples.h"

#include "command.h"
#include "frontend/text_file.h"
#include "output.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>

namespace loopscope::cli {
namespace {

using onednn::Example;

struct Asked {
    std::string name;
    bool overwrite = false;
};

/// From path to text.
using Files = std::map<std::string, std::string>;

Files filesOf(const Example& example, const std::filesystem::path& folder) {
    const onednn::GeneratedKernel kernel = example.kernel();
    const std::string stem = folder / example.name;
    return {{stem + ".c", kernel.source},
            {stem + ".sched", onednn::scheduleText(kernel.steps)},
            {stem + ".dot.sched", onednn::scheduleText(kernel.dotSteps)}};
}

/// Nothing is written if any file is in the way.
std::vector<std::string> save(const std::vector<Example>& chosen, const std::string& folder, bool overwrite) {
    Files files;
    for (const Example& example : chosen)
        files.merge(filesOf(example, folder));
    std::error_code error;
    for (const auto& [path, text] : files)
        if (!overwrite && std::filesystem::exists(path, error) && readTextFile(path)->text != text)
            fail(Failure::Kind::Input,
                 message("%1 exists, and differs from the example. Give -o another folder, or add --overwrite.", path));
    std::filesystem::create_directories(folder, error);
    if (error)
        fail(Failure::Kind::Input, message("The folder %1 cannot be made: %2.", folder, error.message()));
    std::vector<std::string> paths;
    for (const auto& [path, text] : files) {
        *writeTextFile(path, {text});
        paths.push_back(path);
    }
    return paths;
}

Json toJson(const std::vector<Example>& chosen) {
    Json list = Json::array();
    for (const Example& example : chosen) {
        const onednn::GeneratedKernel kernel = example.kernel();
        list.push_back({{"name", example.name},
                        {"title", example.title.text()},
                        {"operands", example.operands},
                        {"code", kernel.source},
                        {"steps", kernel.steps},
                        {"dot_steps", kernel.dotSteps}});
    }
    return list;
}

void printList(const std::vector<Example>& chosen) {
    Table table("lll");
    table.add({"Example", "What it is", "Steps"});
    for (const Example& example : chosen)
        table.add({example.name, example.title.text(), joined(example.kernel().steps, "; ")});
    table.print();
}

ExitStatus giveExamples(const Options& options, const Asked& asked) {
    std::vector<Example> chosen = onednn::examples();
    std::erase_if(chosen, [&](const Example& each) { return !asked.name.empty() && each.name != asked.name; });
    if (chosen.empty())
        fail(Failure::Kind::Input, message("There is no example %1. `loopscope-cli examples` lists them.", asked.name));
    if (asked.overwrite && !options.output)
        fail(Failure::Kind::Input, message("--overwrite is for saving, so it needs -o."));
    const auto paths = options.output ? save(chosen, *options.output, asked.overwrite) : std::vector<std::string>();
    if (options.json) {
        printJson({{"examples", toJson(chosen)}, {"files", paths}});
    } else if (options.output) {
        fmt::print("Saved {0} files. To run one:\n  loopscope-cli run {1}.c -s {1}.sched --device amx --library\n",
                   paths.size(), (std::filesystem::path(*options.output) / chosen[0].name).string());
    } else if (asked.name.empty()) {
        printList(chosen);
    } else {
        const onednn::GeneratedKernel kernel = chosen[0].kernel();
        printNote(fmt::format("The steps \"{}\" take it to AMX.", joined(kernel.steps, "; ")));
        fmt::print("{}", kernel.source);
    }
    return ExitStatus::Done;
}

const Command command("examples", "List the example kernels for AMX, or save them with their schedules",
                      [](Arguments& arguments) -> Command::Action {
                          auto asked = std::make_shared<Asked>();
                          arguments.add("EXAMPLE", asked->name, "NAME", "Only this one; without -o, print its C");
                          arguments.add("-o,--output", arguments.shared.output, "DIR",
                                        "Save NAME.c, NAME.sched and NAME.dot.sched there");
                          arguments.addFlag("--overwrite", asked->overwrite, "Replace files that you have changed");
                          return [asked](const Options& options) { return giveExamples(options, *asked); };
                      });

} // namespace
} // namespace loopscope::cli
