// What has gone wrong on the way to a connected machine, and what helps.
#pragma once

#include "device/remote/machine.h"

namespace loopscope::device {

struct Trouble {
    Message problem;
    Message remedy; ///< It may be empty.
};

/// With Kind::Device and Cause::Link.
[[noreturn]] void failLink(const Trouble& trouble, std::string detail = {});
/// Takes apart what `failLink` has joined. Any other failure has no remedy.
Trouble troubleOf(const Failure& failure);

/// From what ssh or adb wrote to its standard error.
Trouble whyUnreachable(const RemoteMachine& machine, const std::string& errors);
/// From what the shell there wrote when it started the runner.
Trouble whyNoStart(const RemoteMachine& machine, const std::string& errors);
/// How to get a runner for a machine of that system and architecture.
Message runnerAdvice(const std::string& system, const std::string& architecture);

} // namespace loopscope::device
