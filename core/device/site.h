// One machine as a Bench sees it: its devices, and its runner. What a connected machine lacks, a compiler or glslang,
// a second runner on this machine makes up for. Threads take turns at it.
#pragma once

#include "device/connection.h"

#include <mutex>

namespace loopscope::device {

/// This machine's processor. It needs no runner, and so has no driver.
const Device& hostCpu();

class Site {
public:
    /// This machine.
    Site() = default;
    /// See Connection.
    explicit Site(const RemoteMachine& machine, std::unique_ptr<Child> started = nullptr);

    /// The facts of a connected machine.
    Host host(const Progress& progress);
    /// The CPU comes first. A connected machine for which there is no compiler has none.
    std::vector<Device> devices(const Progress& progress);
    /// Takes what MeasureOptions::device has after the machine's name; nothing means the first device.
    Device find(const std::string& name, const Progress& progress);
    /// Why a back end has given no devices, where that was a failure.
    std::vector<Failure> driverFailures(const Progress& progress);

    /// Fits a job for one of its devices to this machine, and adds notes on what that means for the figures.
    void adapt(runner::Job& job, const Device& device, std::vector<Message>& notes, const Progress& progress);
    runner::Report perform(const runner::Job& job, const Progress& progress);
    std::vector<runner::Outcome> perform(const runner::Race& race, const Progress& progress);

private:
    std::unique_lock<std::timed_mutex> takeTurn(const Progress& progress);
    const Device& processor(const Progress& progress);
    const std::vector<Device>& knownDevices(const Progress& progress);
    Device named(Device device) const;
    runner::Job::Help help() const;
    runner::Supply supply(const runner::Job& job, const runner::Need& need, const Progress& progress);

    std::optional<RemoteMachine> machine_;
    std::timed_mutex turn_;
    Connection connection_;
    Connection helper_;
    std::optional<Device> processor_;
    std::optional<std::vector<Device>> devices_;
    std::vector<Failure> driverFailures_;
};

} // namespace loopscope::device
