// loopscope-runner: the process in which kernels and drivers run. Loopscope starts it by itself.
#include "runner/protocol.h"
#include "runner/server.h"

#include <csignal>
#include <cstdio>
#include <unistd.h>

int main(int argc, char** argv) {
    const std::string_view option = argc > 1 ? argv[1] : "";
    constexpr double mostIdleSeconds = 86'400;
    const double idleSeconds = argc == 3 && option == "--idle" ? std::strtod(argv[2], nullptr) : 0;
    const bool isRemote = idleSeconds > 0 && idleSeconds <= mostIdleSeconds;
    if ((argc == 1 || isRemote) && isatty(STDIN_FILENO) == 0) {
        // A terminal's Ctrl+C comes here too, and must not pass for a crash. The client cancels, or leaves.
        std::signal(SIGINT, SIG_IGN);
        return loopscope::runner::serve(isRemote ? std::optional(idleSeconds) : std::nullopt);
    }
    const bool asked = argc == 2 && (option == "--version" || option == "--help");
    std::fprintf(asked ? stdout : stderr,
                 "loopscope-runner, protocol %d\nRuns kernels for loopscope and loopscope-cli, which start it and "
                 "speak to it on its standard streams.\n",
                 loopscope::runner::protocolVersion);
    return asked ? 0 : 2;
}
