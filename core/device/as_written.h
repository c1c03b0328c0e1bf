// Jobs for kernels from `.cl` files. Until a step changes such a kernel, OpenCL runs the user's own text with their
// launch size, so that steps are compared with what they have.
#pragma once

#include "device/measurement.h"
#include "emit/emit.h"
#include "runner/job.h"

namespace loopscope::device {

bool runsAsWritten(const Program& program, Device::Kind kind);
DeviceSource sourceAsWritten(const Kernel& kernel);
/// The loops take it as an argument, but the `.cl` file fixes its value.
bool isConstantOfFile(const Kernel& kernel, const Variable& argument);

/// Adds what the kernel's loops do not tell: the values of its tables, and without loops, which arrays it writes.
void describeArguments(const Kernel& kernel, runner::Job& job);

/// For a job that runs the kernel as it is written, and has its arguments and sizes.
void prepareAsWritten(const Kernel& kernel, const MeasureOptions& options, runner::Job& job,
                      std::vector<Message>& notes);

} // namespace loopscope::device
