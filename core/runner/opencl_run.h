// Carries out a launch plan on an OpenCL device: buffers, dispatches and their times.
#pragma once

#include "runner/backend.h"
#include "runner/opencl_api.h"

namespace loopscope::runner {

/// A job's source, built for one device.
struct OpenClProgram {
    const OpenClApi& api;
    cl_device_id device;
    /// Kernels work on the host's own pages, so guard pages catch them too.
    bool sharesPages = false;
    OpenClHandle<cl_context> context{nullptr, nullptr};
    OpenClHandle<cl_command_queue> queue{nullptr, nullptr};
    OpenClHandle<cl_program> program{nullptr, nullptr};
    std::map<std::string, OpenClHandle<cl_kernel>> kernels;
};

/// See Executable::attach.
std::unique_ptr<Run> attachOpenCl(const OpenClProgram& program, const LaunchPlan& plan, const Values& sizes,
                                  const Arrays& inputs, const Arrays& arrays, Placement placement);

} // namespace loopscope::runner
