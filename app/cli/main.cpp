// Reads the command line, runs one command, and turns its outcome into an exit status.
#include "command.h"
#include "document_input.h"
#include "failure_report.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <span>
#include <system_error>

namespace loopscope::cli {
namespace {

Failure outputFailure(const std::string& reason) {
    return {.kind = Failure::Kind::Input, .message = message("The output cannot be written: %1.", reason)};
}

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "Loopscope " LOOPSCOPE_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer("Example:\n  loopscope-cli run matmul.c -e 'reorder i k j; vectorize j' --size n=512\n\n"
                    "Exit status: 0 done; 1 wrong result or device failure; 2 bad input; 3 a step refused.");

        for (const Command* command : Command::all())
            add(*command);
    }

    ExitStatus execute(std::span<char*> arguments) {
        try {
            return runToTheLastByte(arguments);
        } catch (const std::exception&) {
            // Parsing may have stopped before it came to --json.
            options_.json = std::ranges::count(arguments, std::string_view("--json")) > 0;
            return reportFailure(currentFailure(), options_);
        }
    }

private:
    ExitStatus runToTheLastByte(std::span<char*> arguments) try {
        const ExitStatus status = parseAndRun(arguments);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            fail(outputFailure(std::strerror(errno)));
        return status;
    } catch (const std::system_error& error) {
        // An answer that is longer than the stream's buffer fails as it is printed.
        if (std::ferror(stdout) != 0)
            fail(outputFailure(error.code().message()));
        throw;
    }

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
        if (!chosen_) {
            std::fputs(app_.help().c_str(), stderr);
            return ExitStatus::BadInput;
        }
        openDocument(options_);
        return chosen_(options_);
    }

    void add(const Command& command) {
        CLI::App& added = *app_.add_subcommand(command.name, command.description)->footer("");
        Arguments arguments(added, options_);
        added.callback([this, action = command.declare(arguments)] { chosen_ = action; });
    }

    CLI::App app_{"Reshapes the loop nest of a C file, and shows its code, cache fit and verified time.",
                  "loopscope-cli"};
    Options options_;
    Command::Action chosen_;
};

} // namespace
} // namespace loopscope::cli

int main(int argc, char** argv) {
    // Only for the width of characters: all text is UTF-8, and numbers keep their decimal point.
    std::setlocale(LC_CTYPE, "C.UTF-8");
    // Past a limit on the size of files, a write then fails as on a full disk, and is reported.
    std::signal(SIGXFSZ, SIG_IGN);
    return static_cast<int>(loopscope::cli::CommandLine().execute({argv, static_cast<std::size_t>(argc)}));
}
