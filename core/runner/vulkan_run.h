// Runs a launch plan on a Vulkan device.
#pragma once

#include "runner/vulkan_program.h"

namespace loopscope::runner {

/// See Executable::attach. The program outlives the Run.
std::unique_ptr<Run> attachVulkan(const VulkanProgram& program, const Values& sizes, const Arrays& inputs,
                                  const Arrays& arrays);

} // namespace loopscope::runner
