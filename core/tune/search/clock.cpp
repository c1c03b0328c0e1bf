#include "tune/search/clock.h"

namespace loopscope::tune {
namespace {

double secondsSince(std::chrono::steady_clock::time_point moment) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - moment).count();
}

} // namespace

double Clock::spent() const {
    return secondsSince(start_) - excused();
}

double Clock::excused() const {
    const std::scoped_lock lock(mutex_);
    return excused_ + (pausedAt_ ? secondsSince(*pausedAt_) : 0);
}

void Clock::excuse(double seconds) {
    const std::scoped_lock lock(mutex_);
    excused_ += seconds;
}

void Clock::enter(Phase phase) {
    const std::scoped_lock lock(mutex_);
    excused_ += pausedAt_ ? secondsSince(*pausedAt_) : 0;
    pausedAt_ = phase == Phase::Reference ? std::optional(std::chrono::steady_clock::now()) : std::nullopt;
}

void Clock::watch(const std::stop_token& stop, const std::function<bool()>& mayGoOn,
                  const std::function<void(const Progress&)>& work) {
    std::stop_source own;
    const std::stop_callback passOn(stop, [&] { own.request_stop(); });
    const std::jthread watcher([&](const std::stop_token& done) {
        std::mutex unshared;
        std::unique_lock lock(unshared);
        // It wakes seldom, as it shares the machine with what is being timed.
        while (!done.stop_requested() && mayGoOn())
            std::condition_variable_any().wait_for(lock, done, std::chrono::milliseconds(250), [] { return false; });
        own.request_stop();
    });
    work({own.get_token(), [this](Phase phase) { enter(phase); }});
    enter(Phase::Timing);
}

} // namespace loopscope::tune
