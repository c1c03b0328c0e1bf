// The seed and the last actions, printed even if the process crashes or its event loop stops turning.
#pragma once

#include <QString>

#include <atomic>
#include <thread>

namespace loopscope::test {

/// There is one at a time.
class Trail {
public:
    explicit Trail(const QString& heading);
    ~Trail();
    Trail(const Trail&) = delete;
    Trail& operator=(const Trail&) = delete;

    static void note(const QString& action);
    static void print();
    /// Tells that the event loop still turns. The process is ended if that stops.
    void beat() { ++beats_; }

private:
    std::atomic<unsigned> beats_ = 0;
    std::jthread watchdog_;
};

} // namespace loopscope::test
