#include "runner/watch.h"

#include "runner/processor.h"

#include <atomic>
#include <csignal>
#include <cstring>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/wait.h>

namespace loopscope::runner {
namespace {

/// A signal handler can reach nothing but a global.
std::atomic<std::uintptr_t>* faultAddress = nullptr;

/// The handler is reset on entry, so the signal then ends the process.
void recordFault(int signal, siginfo_t* facts, void*) {
    *faultAddress = reinterpret_cast<std::uintptr_t>(facts->si_addr);
    raise(signal);
}

Message signalText(int signal) {
    switch (signal) {
    case SIGSEGV: return message("SIGSEGV, an invalid memory access");
    case SIGBUS: return message("SIGBUS, an invalid memory access");
    case SIGFPE: return message("SIGFPE, such as an integer division by zero");
    case SIGILL: return message("SIGILL, an instruction that this processor does not run");
    case SIGABRT: return message("SIGABRT, a failed internal check");
    case SIGKILL: return message("SIGKILL, perhaps for want of memory");
    default: return message("signal %1, %2", signal, strsignal(signal));
    }
}

} // namespace

struct Watch::Page {
    struct Guarded {
        std::uintptr_t regionBegin, begin, end, regionEnd;
    };
    std::atomic<double> deadline = 0; ///< 0 for none.
    std::atomic<std::uintptr_t> fault = 0;
    double limitSeconds = 0;
    Actor actor = Actor::Runner;
    Overdue meaning = Overdue::Hang;
    std::optional<std::size_t> check;
    std::optional<std::size_t> entry;
    bool usedCachedProgram = false;
    std::array<Guarded, 256> arrays{};
};

Watch::Watch()
    : mapping_(sizeof(Page), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS), page_(new(mapping_.data()) Page) {}

Watch::Turn::Turn(Watch& watch, Actor actor, double limitSeconds, Overdue meaning) : watch_(watch) {
    watch.page_->meaning = meaning;
    watch.page_->actor = actor;
    watch.page_->limitSeconds = limitSeconds;
    watch.page_->deadline = now() + limitSeconds;
}

Watch::Turn::~Turn() {
    watch_.page_->deadline = 0;
    watch_.page_->actor = Actor::Runner;
}

void Watch::setCheck(std::optional<std::size_t> check) {
    page_->check = check;
}

void Watch::setEntry(std::optional<std::size_t> entry) {
    page_->entry = entry;
}

Actor Watch::actor() const {
    return page_->actor;
}

std::optional<std::size_t> Watch::entry() const {
    return page_->entry;
}

void Watch::guard(const Arrays& arrays) {
    for (std::size_t at = 0; at < std::min(arrays.size(), page_->arrays.size()); ++at) {
        const auto region = reinterpret_cast<std::uintptr_t>(arrays[at].region().data());
        const auto begin = reinterpret_cast<std::uintptr_t>(arrays[at].data);
        page_->arrays[at] = {region, begin, begin + arrays[at].bytes, region + arrays[at].region().size()};
    }
    // Each time, since drivers put in handlers of their own.
    faultAddress = &page_->fault;
    struct sigaction action{};
    action.sa_sigaction = recordFault;
    action.sa_flags = SA_SIGINFO | SA_RESETHAND;
    sigaction(SIGSEGV, &action, nullptr);
    sigaction(SIGBUS, &action, nullptr);
}

void Watch::noteCachedProgram() {
    page_->usedCachedProgram = true;
}

bool Watch::usedCachedProgram() const {
    return page_->usedCachedProgram;
}

bool Watch::overdue() const {
    const double deadline = page_->deadline;
    return deadline > 0 && now() > deadline;
}

std::optional<std::size_t> Watch::checkOfOriginal() const {
    return page_->actor == Actor::Original ? page_->check : std::nullopt;
}

Message Watch::subject(const Job& job) const {
    const bool small = page_->check && *page_->check < job.checks.size();
    const Message sizes = sizesText(job.arguments, (small ? job.checks[*page_->check] : job.timed).sizes);
    switch (page_->actor) {
    case Actor::Compiler: return message("The C compiler");
    case Actor::Driver: return message("The device's driver");
    case Actor::Original: return message("At %1, the original", sizes);
    case Actor::Variant: return message("At %1, the kernel", sizes);
    case Actor::Library: return message("At %1, oneDNN", sizes);
    default: return message("The runner");
    }
}

Message Watch::explainHang(const Job& job) const {
    if (page_->meaning == Overdue::TooSlow)
        return message("%1 was stopped after %2 s, as too slow to win.", subject(job),
                       fmt::format("{:.{}f}", page_->limitSeconds, page_->limitSeconds < 1 ? 2 : 1));
    return message("%1 did not finish within %2 s and was stopped.", subject(job),
                   fmt::format("{:.1f}", page_->limitSeconds));
}

Message Watch::explainCrash(const Job& job, int status) const {
    if (!WIFSIGNALED(status))
        return message("%1 ended the process with status %2.", subject(job), WEXITSTATUS(status));
    const Message signal = signalText(WTERMSIG(status));
    const std::uintptr_t fault = page_->fault;
    for (std::size_t at = 0; at < std::min(job.arguments.size(), page_->arrays.size()); ++at) {
        const Page::Guarded& array = page_->arrays[at];
        if (fault >= array.regionBegin && fault < array.begin)
            return message("%1 reached before the start of %2 and crashed (%3).", subject(job), job.arguments[at].name,
                           signal);
        if (fault >= array.end && fault < array.regionEnd)
            return message("%1 reached past the end of %2 and crashed (%3).", subject(job), job.arguments[at].name,
                           signal);
    }
    if (page_->actor == Actor::Variant && !isProcessor(job.device) && WTERMSIG(status) == SIGSEGV)
        return message("%1 crashed (%2). It may have reached far outside an array, or its work-groups may need too "
                       "much private memory.",
                       subject(job), signal);
    return message("%1 crashed (%2).", subject(job), signal);
}

} // namespace loopscope::runner
