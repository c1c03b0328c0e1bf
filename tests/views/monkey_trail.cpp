#include "monkey_trail.h"

#include "window_suite.h"

#include <array>
#include <csignal>
#include <cstring>
#include <unistd.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __sanitizer_set_death_callback(void (*callback)());

namespace loopscope::test {
namespace {

// A signal handler can reach nothing but globals, and must not allocate.
using Line = std::array<char, 200>;
Line title;
std::array<Line, 60> lines;
std::size_t noted = 0;
constexpr std::array fatalSignals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
std::array<struct sigaction, NSIG> formerHandlers;

void store(Line& line, const QString& text) {
    qstrncpy(line.data(), (text.toUtf8().left(std::ssize(line) - 2) + '\n').constData(), line.size());
}

void printAndPassOn(int signal) {
    Trail::print();
    sigaction(signal, &formerHandlers[signal], nullptr);
    // A fault comes again by itself, with its address.
    if (signal == SIGABRT)
        raise(signal);
}

} // namespace

Trail::Trail(const QString& heading) {
    store(title, heading);
    noted = 0;
    if (__sanitizer_set_death_callback != nullptr)
        __sanitizer_set_death_callback(print);
    struct sigaction action{};
    action.sa_handler = printAndPassOn;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : fatalSignals)
        sigaction(signal, &action, &formerHandlers[signal]);

    watchdog_ = std::jthread([this, watched = pthread_self()](const std::stop_token& stop) {
        constexpr int look = 100;
        unsigned seen = 0;
        for (int silence = 0; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(look))) {
            const unsigned now = beats_;
            silence = std::exchange(seen, now) == now ? silence + look : 0;
            if (silence > patience) {
                std::fputs("The window hangs.\n", stderr);
                // So that the stack that gets printed is the one that hangs.
                pthread_kill(watched, SIGABRT);
                // Printing it can hang too, on a lock of the heap.
                std::this_thread::sleep_for(std::chrono::seconds(20));
                _exit(1);
            }
        }
    });
}

Trail::~Trail() {
    for (const int signal : fatalSignals)
        sigaction(signal, &formerHandlers[signal], nullptr);
    if (__sanitizer_set_death_callback != nullptr)
        __sanitizer_set_death_callback(nullptr);
}

void Trail::note(const QString& action) {
    store(lines[noted++ % lines.size()], action);
}

void Trail::print() {
    const auto put = [](const Line& line) {
        std::ignore = write(STDERR_FILENO, line.data(), std::strlen(line.data()));
    };
    put(title);
    for (std::size_t at = noted - std::min(noted, lines.size()); at < noted; ++at)
        put(lines[at % lines.size()]);
}

} // namespace loopscope::test
