// The limits on how many images one dispatch may use, which DeviceLimits does not hold.
#pragma once

#include "ir/launch_plan.h"

namespace loopscope::runner {

/// Fails with Cause::Limit. A limit of 0 is unknown.
void requireImageCounts(const Launch::Dispatch& dispatch, std::int64_t mostRead, std::int64_t mostWritten);

} // namespace loopscope::runner
