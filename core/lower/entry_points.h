// For passes that change a device's finished code.
#pragma once

#include "lower/lower.h"

namespace loopscope {

/// Gives each dispatch of the plan its entry point's present description.
void updatePlan(DeviceCode& code);

struct MemoryUse {
    bool read = false;
    bool written = false;
};
MemoryUse useOf(const Block& block, const std::string& memory);

/// Lists the buffers and images that the entry point now uses, and every size.
void updateParameters(const Kernel& kernel, const DeviceCode& code, DeviceCode::EntryPoint& entry);

} // namespace loopscope
