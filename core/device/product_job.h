// What `amx`, `dot` and `constant` add to a job.
#pragma once

#include "ir/program.h"
#include "runner/job.h"

namespace loopscope::device {

/// Call it once the job has its code.
void addProducts(const Program& program, const Device& device, runner::Job& job, std::vector<Message>& notes);

} // namespace loopscope::device
