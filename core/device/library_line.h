// Asks for oneDNN's time beside a kernel's.
#pragma once

#include "device/measurement.h"
#include "ir/program.h"
#include "runner/job.h"

namespace loopscope::device {

/// Sets Job::library if oneDNN has the kernel's operation, and else says why not.
void addLibraryLine(const Program& program, const Device& device, const MeasureOptions& options, runner::Job& job,
                    std::vector<Message>& notes);

} // namespace loopscope::device
