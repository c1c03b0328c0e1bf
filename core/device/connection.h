// A `loopscope-runner` child process and the conversation with it. It starts on the first request, and again after
// it has died.
#pragma once

#include "device/bench.h"
#include "runner/posix.h"
#include "runner/protocol.h"

namespace loopscope::device {

/// LOOPSCOPE_RUNNER if that is set, or else the runner beside this program.
std::string runnerPath();

class Connection {
public:
    Connection() = default;
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// These throw the runner's failures.
    std::vector<Device> list(const runner::ListDevices& request, const Progress& progress = {});
    runner::Report perform(runner::Job job, const Progress& progress = {});
    std::vector<runner::Outcome> perform(runner::Race race, const Progress& progress = {});

    /// -1 while there is no runner.
    pid_t process() const { return process_; }

private:
    void start();
    void end();
    template <class Answer>
    Answer ask(const runner::Request& request, const Progress& progress);
    runner::Reply await(const Progress& progress);

    pid_t process_ = -1;
    runner::Descriptor stream_;
    std::optional<runner::FrameReader> replies_;
};

} // namespace loopscope::device
