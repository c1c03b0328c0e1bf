// A `loopscope-runner`, on this machine or a connected one, and the conversation with it. It starts on the first
// request, and again after it has died.
#pragma once

#include "device/bench.h"
#include "device/child.h"
#include "device/remote/runner_files.h"
#include "runner/protocol.h"

namespace loopscope::device {

class Connection {
public:
    /// To this machine.
    Connection() = default;
    /// If `started` is set, that is its runner for as long as it lives.
    explicit Connection(RemoteMachine machine, std::unique_ptr<Child> started = nullptr);

    /// Answers what a runner without a compiler needs, or throws.
    using Supplier = std::function<runner::Supply(const runner::Need&)>;

    /// These throw the runner's failures.
    std::vector<Device> list(const runner::ListDevices& request, const Progress& progress = {});
    runner::Report perform(runner::Job job, const Progress& progress = {}, const Supplier& supplier = {});
    std::vector<runner::Outcome> perform(runner::Race race, const Progress& progress = {},
                                         const Supplier& supplier = {});
    runner::Supply fill(runner::Order order, const Progress& progress = {});

    /// -1 while there is no runner. For a connected machine, it is that of ssh or adb.
    pid_t process() const { return child_ ? child_->process() : -1; }

private:
    void start(const Progress& progress);
    void reconnect(const Progress& progress);
    void adopt(std::unique_ptr<Child> child);
    bool isAlive();
    void send(const runner::Request& request, const Progress& progress);
    template <class Answer>
    Answer ask(const runner::Request& request, const Progress& progress, const Supplier& supplier = {});
    runner::Reply await(const Progress& progress, const Supplier& supplier);
    [[noreturn]] void failEnded();

    std::optional<RemoteMachine> machine_;
    std::unique_ptr<Child> child_;
    std::optional<runner::FrameReader> replies_;
    double lastHeard_ = 0;

    bool hasAnswered_ = false;
    /// While a machine stays away, requests fail at once until the pause is over. Each pause is twice the last.
    struct Outage {
        Failure failure;
        double pauseSeconds = 0;
        double end = 0;
    };
    std::optional<Outage> outage_;
};

} // namespace loopscope::device
