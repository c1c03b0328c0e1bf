// Reads the command line, runs one command, and turns its outcome into an exit status.
#include "commands.h"
#include "failure_report.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <cstring>
#include <span>

namespace loopscope::cli {
namespace {

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "Loopscope " LOOPSCOPE_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer("Example:\n  loopscope-cli run matmul.c -e 'reorder i k j; vectorize j' --size n=512\n\n"
                    "Exit status: 0 done; 1 wrong result or device failure; 2 bad input; 3 a step refused.");

        addProgramCommand("show", "Print the loop nest, and what its code assumes", show);

        CLI::App& emitting = addProgramCommand("emit", "Print the code; for C, your file with the nest replaced", emit);
        emitting.add_option("--target", options_.target, "The language (default: c, or that of --device)")
            ->transform(CLI::IsMember({"c", "opencl"}, CLI::ignore_case));
        emitting
            .add_option("--vector-bits", options_.vectorBits, "For C: the CPU's vector width (default: this one's)")
            ->check(CLI::IsMember({128, 256, 512}));
        emitting.add_option("-o,--output", options_.output, "Write to this file; C keeps its encoding and line ends")
            ->type_name("FILE");

        addRunOptions(addProgramCommand("run", "Build the kernel, verify it against the original, and time it", run));

        addProgramCommand("cache", "Model the bytes that each loop touches, and the cache that holds them", cache)
            .add_option("--cache", options_.caches, "Other caches than this machine's, as in 32K:8:64,1M:16:64")
            ->type_name("SIZE:WAYS:LINE,...");

        addCommand("devices", "List the devices that can run kernels", devices);
        addSourceOptions(
            addCommand("nests", "List the loop nests of a file, by the names that --function takes", nests));
        addCommand("steps", "Describe the steps that a schedule can use", steps)
            .add_option("STEP", options_.step, "Only this step");
    }

    ExitStatus execute(std::span<char*> arguments) {
        try {
            return parseAndRun(arguments);
        } catch (const std::exception&) {
            // Parsing may have stopped before it came to --json.
            options_.json = std::ranges::count(arguments, std::string_view("--json")) > 0;
            return reportFailure(currentFailure(), options_);
        }
    }

private:
    using Command = ExitStatus (*)(const Options&);

    ExitStatus parseAndRun(std::span<char*> arguments) {
        try {
            app_.parse(static_cast<int>(arguments.size()), arguments.data());
        } catch (const CLI::Success& request) {
            app_.exit(request);
            return ExitStatus::Done;
        } catch (const CLI::ParseError& error) {
            if (app_.get_subcommands().empty() && arguments.size() > 1)
                fail(Failure::Kind::Input,
                     message("There is no command %1. `loopscope-cli --help` lists them.", arguments[1]));
            fail(Failure::Kind::Input, message("%1. `loopscope-cli %2 --help` lists the options.", error.what(),
                                               app_.get_subcommands().at(0)->get_name()));
        }
        if (chosen_ == nullptr) {
            std::fputs(app_.help().c_str(), stderr);
            return ExitStatus::BadInput;
        }
        const ExitStatus status = chosen_(options_);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            fail(Failure::Kind::Input, message("The output cannot be written: %1.", std::strerror(errno)));
        return status;
    }

    CLI::App& addCommand(const char* name, const char* description, Command command) {
        CLI::App& added = *app_.add_subcommand(name, description)->footer("");
        added.callback([this, command] { chosen_ = command; });
        added.add_flag("--json", options_.json, "Print one JSON object, for failures too");
        return added;
    }

    /// Takes one value each time that it is given.
    static void addRepeatable(CLI::App& command, const char* name, std::vector<std::string>& values,
                              const char* valueName, const char* description) {
        command.add_option(name, values, description)->type_name(valueName)->allow_extra_args(false);
    }

    void addSourceOptions(CLI::App& command) {
        command.add_option("KERNEL", options_.kernel, "A C file with a loop nest")->type_name("FILE")->required();
        addRepeatable(command, "-I", options_.includeFolders, "DIR", "Look for headers here too");
        addRepeatable(command, "-D", options_.defines, "NAME[=VALUE]", "Define a macro");
    }

    CLI::App& addProgramCommand(const char* name, const char* description, Command command) {
        CLI::App& added = addCommand(name, description, command);
        addSourceOptions(added);
        added.add_option("--function", options_.function, "Take the nest of this function")->type_name("NAME");
        added.add_option("-s,--schedule", options_.scheduleFile, "Apply the steps in this file")->type_name("FILE");
        addRepeatable(added, "-e,--steps", options_.steps, "STEPS", "Apply these steps, after those of -s");
        addRepeatable(added, "--size", options_.sizes, "NAME=N,...", "Sizes to run or model at; code suits all sizes");
        added.add_option("--device", options_.device, "cpu (default), opencl, opencl:N, or part of a device's name")
            ->type_name("DEVICE");
        return added;
    }

    void addRunOptions(CLI::App& command) {
        command.add_option("--threads", options_.threads, "Threads for parallel loops (default: every core)")
            ->check(CLI::Range(1, 4096));
        command.add_flag("--library", options_.library, "Also time oneDNN, if the kernel is a matrix product");
        command.add_option("--dump", options_.dumpFolder, "Save inputs and outputs there as .npy files")
            ->type_name("DIR");
        command.add_option("--budget", options_.budgetSeconds, "Stop repeating after this long (default: 1)")
            ->type_name("SECONDS");
        command.add_option("--cflags", options_.compilerFlags, "The C compiler's flags, in place of the default ones")
            ->type_name("FLAGS");
        addRepeatable(command, "--set", options_.scalars, "NAME=VALUE,...", "Give a scalar this value");
        addRepeatable(command, "--load", options_.inputs, "NAME=FILE.npy", "Fill an array from this file");
    }

    CLI::App app_{"Reshapes the loop nest of a C file, and shows its code, cache fit and verified time.",
                  "loopscope-cli"};
    Options options_;
    Command chosen_ = nullptr;
};

} // namespace
} // namespace loopscope::cli

int main(int argc, char** argv) {
    // Only for the width of characters: all text is UTF-8, and numbers keep their decimal point.
    std::setlocale(LC_CTYPE, "C.UTF-8");
    return static_cast<int>(loopscope::cli::CommandLine().execute({argv, static_cast<std::size_t>(argc)}));
}
