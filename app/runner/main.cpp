// loopscope-runner: the process in which kernels and drivers run. Loopscope starts it by itself.
#include "runner/protocol.h"
#include "runner/server.h"

#include <csignal>
#include <cstdio>
#include <unistd.h>

int main(int argc, char** argv) {
    if (argc == 1 && isatty(STDIN_FILENO) == 0) {
        // A terminal's Ctrl+C comes here too, and must not pass for a crash. The client cancels, or leaves.
        std::signal(SIGINT, SIG_IGN);
        return loopscope::runner::serve();
    }
    const std::string_view option = argc == 2 ? argv[1] : "";
    const bool asked = option == "--version" || option == "--help";
    std::fprintf(asked ? stdout : stderr,
                 "loopscope-runner, protocol %d\nRuns kernels for loopscope and loopscope-cli, which start it and "
                 "speak to it on its standard streams.\n",
                 loopscope::runner::protocolVersion);
    return asked ? 0 : 2;
}
