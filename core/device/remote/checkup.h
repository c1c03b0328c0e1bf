// The test of a connection: goes the whole way to a verified kernel, and says of each stage how it went.
#pragma once

#include "device/remote/machine.h"
#include "runner/report.h"

#include <functional>
#include <stop_token>

namespace loopscope {

struct Checkup {
    enum class Stage { Reach, Runner, Version, Drivers, Trial };
    enum class State { NotReached, Running, Passed, Warning, Failed };
    struct Entry {
        Stage stage = Stage::Reach;
        State state = State::NotReached;
        std::vector<Message> findings;
        std::vector<Message> remedies;
        std::string detail; ///< What a tool printed.
    };

    std::array<Entry, 5> entries{{{Stage::Reach}, {Stage::Runner}, {Stage::Version}, {Stage::Drivers}, {Stage::Trial}}};
    std::vector<Device> devices;
    std::vector<std::string> working; ///< The ids of those that got the trial kernel right.

    /// Whether some device has run the trial kernel, and none has failed at it.
    bool passed() const { return isOver(Stage::Trial); }
    /// Whether that stage has ended without a failure.
    bool isOver(Stage stage) const;
};

/// "Reach"
Message titleOf(Checkup::Stage stage);

/// Builds the runner first, if that is needed and possible. The machine need not be saved. `onChange` is optional, and
/// comes on the calling thread.
Checkup checkMachine(const RemoteMachine& machine, const std::stop_token& stop = {},
                     const std::function<void(const Checkup&)>& onChange = {});

} // namespace loopscope
