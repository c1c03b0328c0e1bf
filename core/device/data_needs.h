// What a kernel asks of its test data, read from what it does with each variable.
#pragma once

#include "runner/job.h"

namespace loopscope::device {

/// Sets the job's marks on positive integers, on inexact functions and on the need for tame data.
void markDataNeeds(const Kernel& kernel, runner::Job& job);

/// Ranges for the data that ends up in subscripts and shift counts, as wide as keeps those in bounds at these sizes.
std::map<std::string, runner::Interval> rangesOfData(const Kernel& kernel, const Values& sizes);

} // namespace loopscope::device
