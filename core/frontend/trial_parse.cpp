#include "frontend/trial_parse.h"

#include "ir/sanitizers.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <mutex>
#include <thread>
#include <utility>

namespace loopscope::frontend {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::seconds mostProcessorTime = 10s;
/// A copy may also stall on a lock that another thread held at that moment, so a stalled trial is made once more.
constexpr int tries = 2;
constexpr std::chrono::seconds longestStall = 5s;
constexpr std::int64_t mostGrowthBytes = std::int64_t{1} << 30;

std::int64_t residentBytes(pid_t process) {
    std::int64_t mapped = 0;
    std::int64_t resident = 0;
    std::ifstream("/proc/" + std::to_string(process) + "/statm") >> mapped >> resident;
    return resident * getpagesize();
}

std::chrono::nanoseconds processorTime(pid_t process) {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(process, &clock) == 0)
        clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// A crash is an answer here, so it leaves no report and no core file.
[[noreturn]] void parseAndExit(const std::function<void()>& parse) noexcept {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit none{};
    setrlimit(RLIMIT_CORE, &none);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGINT, SIGTERM})
        std::signal(signal, SIG_DFL);
    parse();
    _exit(0);
}

struct Overrun {
    Message text;
    bool isStall = false;
};

/// Waits until the child ends or passes a limit. Time is the processor's, so that a busy machine refuses nothing.
std::optional<Overrun> watch(pid_t child) {
    const std::int64_t mostBytes = residentBytes(getpid()) + mostGrowthBytes;
    std::chrono::nanoseconds used{};
    std::chrono::nanoseconds stalled{};
    int status = 0;
    for (constexpr auto pause = 1ms; waitpid(child, &status, WNOHANG) == 0; std::this_thread::sleep_for(pause)) {
        const std::chrono::nanoseconds before = std::exchange(used, processorTime(child));
        stalled = used == before ? stalled + pause : 0ns;
        std::optional<Message> passed;
        if (used > mostProcessorTime)
            passed = message("Clang needs more than %1 seconds to read the file.", mostProcessorTime.count());
        else if (stalled > longestStall)
            passed =
                message("Clang has waited more than %1 seconds for an included file.", tries * longestStall.count());
        else if (residentBytes(child) > mostBytes)
            passed = message("Clang needs more than %1 GiB of memory to read the file, with its macros and headers.",
                             mostGrowthBytes >> 30);
        if (passed) {
            kill(child, SIGKILL);
            while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
            }
            return Overrun{*passed, stalled > longestStall};
        }
    }
    if (WIFSIGNALED(status))
        return Overrun{message("Clang could not read the file: it is nested too deeply, or too large for the memory.")};
    return std::nullopt;
}

} // namespace

std::optional<Message> parseAfterTrial(const std::function<void()>& parse) {
    // A copy made while another thread parses could inherit a lock of Clang's that nobody will release.
    static std::mutex parsing;
    std::unique_lock lock(parsing);
    for (int tried = 1;; ++tried) {
        const pid_t child = canWorkAfterFork ? fork() : -1;
        if (child == 0)
            parseAndExit(parse);
        lock.unlock();
        const std::optional<Overrun> overrun = child > 0 ? watch(child) : std::nullopt;
        if (overrun && (!overrun->isStall || tried == tries))
            return overrun->text;
        lock.lock();
        if (!overrun)
            break;
    }
    parse();
    return std::nullopt;
}

} // namespace loopscope::frontend
