// The options that commands share, and the bridge to CLI11.
#include "command.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <utility>

namespace loopscope::cli {
namespace {

const Command*& lastCommand() {
    static const Command* last = nullptr;
    return last;
}

} // namespace

Arguments::Arguments(CLI::App& command, Options& options) : shared(options), command_(command) {
    addFlag("--json", shared.json, "Print one JSON object, for failures too");
}

void Arguments::addSourceOptions() {
    command_.add_option("KERNEL", shared.kernel, "A C file with a loop nest, an OpenCL file, or a .loopscope document")
        ->type_name("FILE")
        ->required();
    add("-I", shared.includeFolders, "DIR", "Look for headers here too");
    add("-D", shared.defines, "NAME[=VALUE]", "Define a macro");
    add("--global", shared.globalSize, "X[,Y[,Z]]", "For a .cl file: the number of work-items");
    add("--local", shared.localSize, "X[,Y[,Z]]", "For a .cl file: the size of a work-group");
    add("--length", shared.lengths, "NAME=N,...", "For a .cl file: the number of elements in a buffer");
}

void Arguments::addProgramOptions() {
    addSourceOptions();
    add("--function", shared.function, "NAME", "Take the nest of this function");
    add("-s,--schedule", shared.scheduleFile, "FILE", "Apply the steps in this file, in place of a document's");
    add("-e,--steps", shared.steps, "STEPS", "Apply these steps, after those of -s");
    add("--size", shared.sizes, "NAME=N,...", "Sizes to run or model at; code suits all sizes");
    add("--device", shared.device, "DEVICE",
        "cpu (default), amx, opencl[:N], vulkan[:N] or part of a name, each also after MACHINE/");
    add("--profile", shared.profile, "NAME|FILE", "Hold the kernel to this device profile's limits and budget");
}

void Arguments::addMeasureOptions() {
    add("--budget", shared.budgetSeconds, "SECONDS", "Stop repeating after this long (default: 1)");
    addChoice("--cache-state", shared.cacheState, {"warm", "cold"}, "cold empties the caches before each timed run");
    add("--cool-down", shared.coolDownSeconds, "SECONDS", "Let the device rest this long before the timed runs");
    add("--sustain", shared.sustainSeconds, "SECONDS", "Go on this long, and report the burst and the sustained time");
    add("--cflags", shared.compilerFlags, "FLAGS", "The C compiler's flags, in place of the default ones");
    add("--set", shared.scalars, "NAME=VALUE,...", "Give a scalar this value");
    add("--load", shared.inputs, "NAME=FILE.npy", "Fill an array from this file");
}

void Arguments::addThreadsOption() {
    command_.add_option("--threads", shared.threads, "Threads for parallel loops (default: every core)")
        ->check(CLI::Range(1, 1024));
}

void Arguments::addFlag(const char* name, bool& value, const char* help) {
    command_.add_flag(name, value, help);
}

void Arguments::add(const char* name, std::string& value, const char* valueName, const char* help) {
    command_.add_option(name, value, help)->type_name(valueName);
}

void Arguments::add(const char* name, std::optional<std::string>& value, const char* valueName, const char* help) {
    command_.add_option(name, value, help)->type_name(valueName);
}

void Arguments::add(const char* name, std::optional<int>& value, const char* valueName, const char* help) {
    command_.add_option(name, value, help)->type_name(valueName);
}

void Arguments::add(const char* name, std::optional<double>& value, const char* valueName, const char* help) {
    command_.add_option(name, value, help)->type_name(valueName);
}

void Arguments::add(const char* name, std::vector<std::string>& values, const char* valueName, const char* help) {
    command_.add_option(name, values, help)->type_name(valueName)->allow_extra_args(false);
}

void Arguments::addChoice(const char* name, std::optional<std::string>& value, const std::vector<std::string>& choices,
                          const char* help) {
    command_.add_option(name, value, help)->transform(CLI::IsMember(choices, CLI::ignore_case));
}

void Arguments::addChoice(const char* name, std::optional<int>& value, const std::vector<int>& choices,
                          const char* help) {
    command_.add_option(name, value, help)->check(CLI::IsMember(choices));
}

void Arguments::addFurtherWords(std::vector<std::string>& words) {
    command_.allow_extras();
    command_.parse_complete_callback([&words, &command = command_] {
        words = command.remaining();
        for (const std::string& word : words)
            if (word.starts_with('-'))
                throw CLI::ExtrasError(command.get_name(), {word});
    });
}

void Arguments::describe(const char* name, const char* help) {
    command_.get_option(name)->description(help);
}

void Arguments::setFooter(const char* text) {
    command_.footer(text);
}

Command::Command(const char* commandName, const char* summary, Declare declaration) noexcept
    : name(commandName), description(summary), declare(declaration), previous_(std::exchange(lastCommand(), this)) {}

std::vector<const Command*> Command::all() {
    std::vector<const Command*> commands;
    for (const Command* each = lastCommand(); each != nullptr; each = each->previous_)
        commands.push_back(each);
    std::ranges::sort(commands, {}, [](const Command* each) { return std::string_view(each->name); });
    return commands;
}

} // namespace loopscope::cli
