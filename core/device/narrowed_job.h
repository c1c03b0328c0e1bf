// What `storage` and `precision` add to a job.
#pragma once

#include "ir/program.h"
#include "runner/job.h"

namespace loopscope::device {

/// Says how the result is to be checked, and adds to `notes` what the user should know.
void addStorageAndPrecision(const Program& program, const Device& device, runner::Job& job,
                            std::vector<Message>& notes);

} // namespace loopscope::device
