// Carries out a launch plan on an OpenCL device: buffers, images, dispatches and their events.
#pragma once

#include "runner/backend.h"
#include "runner/opencl_program.h"

namespace loopscope::runner {

/// See Executable::attach.
std::unique_ptr<Run> attachOpenCl(const OpenClProgram& program, const LaunchPlan& plan, const Values& sizes,
                                  const Arrays& inputs, const Arrays& arrays, Placement placement);

} // namespace loopscope::runner
