#include "interruption.h"

#include <atomic>
#include <csignal>

namespace loopscope::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<bool> interrupted = false;

void watch(const std::stop_token& leaving, const std::stop_source& stop) {
    const auto waitWhile = [&](const auto& condition) {
        while (!leaving.stop_requested() && condition())
            std::this_thread::sleep_for(10ms);
    };
    waitWhile([] { return !interrupted; });
    stop.request_stop();
    // `timeout` signals the program and then its group, which must count as once.
    waitWhile([end = std::chrono::steady_clock::now() + 300ms] { return std::chrono::steady_clock::now() < end; });
    std::signal(SIGINT, SIG_DFL);
}

} // namespace

Interruption::Interruption()
    : previous_(std::signal(SIGINT, [](int) { interrupted = true; })), watcher_(watch, stop_) {}

Interruption::~Interruption() {
    watcher_.request_stop();
    watcher_.join();
    std::signal(SIGINT, previous_);
}

} // namespace loopscope::cli
