// What this machine lacks for measuring, and what to install.
#pragma once

#include "runner/report.h"

namespace loopscope {

struct MissingTool {
    /// The devices that it would serve. For the CPU it is the C compiler, without which none can be checked.
    Device::Kind kind = Device::Kind::Cpu;
    Message lack;   ///< "There is no Vulkan device."
    Message remedy; ///< What to install.

    Message text() const { return message("%1 %2", lack, remedy); }
};

MissingTool toolFor(Device::Kind kind, const std::string& machine = {});

/// From all that `Bench::devices` found. Nothing if that is empty, as it is before the search.
std::vector<MissingTool> missingTools(const std::vector<Device>& devices);

} // namespace loopscope
