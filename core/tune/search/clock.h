// A search's time. It stands still while the original runs, and can cut a measurement short when it is spent.
#pragma once

#include "device/bench.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace loopscope::tune {

class Clock {
public:
    double spent() const;
    /// Of the original's runs.
    double excused() const;
    void excuse(double seconds);

    /// Runs `work` with a Progress that is stopped along with `stop`, or once `mayGoOn` says no.
    void watch(const std::stop_token& stop, const std::function<bool()>& mayGoOn,
               const std::function<void(const Progress&)>& work);

private:
    using Moment = std::chrono::steady_clock::time_point;
    void enter(Phase phase);

    const Moment start_ = std::chrono::steady_clock::now();
    mutable std::mutex mutex_;
    double excused_ = 0;
    std::optional<Moment> pausedAt_;
};

} // namespace loopscope::tune
