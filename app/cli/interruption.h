// Turns a first Ctrl+C into a stop. A second one ends the program.
#pragma once

#include <thread>

namespace loopscope::cli {

class Interruption {
public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    std::stop_token token() const { return stop_.get_token(); }

private:
    void (*previous_)(int);
    std::stop_source stop_;
    /// A signal handler may not request a stop itself.
    std::jthread watcher_;
};

} // namespace loopscope::cli
