// `devices add`, `devices test` and `devices remove`: the connected machines.
#pragma once

#include "command.h"
#include "device/remote/machine.h"
#include "output.h"

namespace loopscope::cli {

struct MachineOptions {
    std::vector<std::string> words; ///< Those after the action: "ssh" and a host, or a machine's name.
    std::optional<std::string> name;
    std::optional<std::string> compiler;
    std::optional<std::string> ndk;
    std::optional<std::string> runner;
    std::optional<std::string> runnerThere;
    std::optional<std::string> launcher;
    std::optional<double> timeout;
    bool untested = false;
    bool replace = false;

    void declare(Arguments& arguments);
    bool hasSettings() const;
};

ExitStatus addMachine(const MachineOptions& given, const Options& options);
ExitStatus testMachine(const MachineOptions& given, const Options& options);
ExitStatus forgetMachine(const MachineOptions& given, const Options& options);

Json toJson(const RemoteMachine& machine);

} // namespace loopscope::cli
