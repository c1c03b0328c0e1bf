#include "runner/scratch_folder.h"

#include "ir/result.h"

#include <csignal>
#include <cstring>
#include <filesystem>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace loopscope::runner {
namespace {

[[noreturn]] void serveAsJanitor(const std::string& path, int lifeline) {
    // Out of reach of what ends the others: a `killall` with their name, a plain `kill`, and Ctrl+C.
    prctl(PR_SET_NAME, "scratch-janitor");
    signal(SIGTERM, SIG_IGN);
    setsid();
    dup2(lifeline, STDIN_FILENO);
#ifdef __GLIBC__
    closefrom(STDOUT_FILENO);
#else
    for (int descriptor = STDOUT_FILENO; descriptor < 1024; ++descriptor)
        close(descriptor);
#endif
    char byte = 0;
    while (read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR) {
    }
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
    _exit(0);
}

} // namespace

ScratchFolder::ScratchFolder() {
    const char* chosen = std::getenv("TMPDIR");
    const std::string parent = chosen != nullptr && *chosen != '\0' ? chosen : systemTemporaryFolder;
    path_ = parent + "/loopscope-XXXXXX";
    if (mkdtemp(path_.data()) == nullptr)
        fail(Failure::Kind::Device,
             message("No temporary folder can be made in %1: %2. Set TMPDIR to a folder that can be written.", parent,
                     std::strerror(errno)));
    // Compilers inherit the lifeline too, so none of them can still be writing when the janitor starts.
    int ends[2];
    if (pipe(ends) != 0)
        failFromSystem("pipe");
    const Descriptor readEnd(ends[0]);
    lifeline_ = Descriptor(ends[1]);
    janitor_ = fork();
    if (janitor_ == 0)
        serveAsJanitor(path_, readEnd.get());
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
    if (janitor_ > 0) {
        kill(janitor_, SIGKILL);
        waitFor(janitor_);
    }
}

void ScratchFolder::clear() const {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(path_, ignored))
        std::filesystem::remove_all(entry.path(), ignored);
    // Cleaners of /tmp remove folders that have long been idle.
    mkdir(path_.c_str(), S_IRWXU);
}

} // namespace loopscope::runner
