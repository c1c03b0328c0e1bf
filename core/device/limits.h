// Holds a launch plan against a device's limits, without the device: some drivers answer a launch beyond them by
// ending the process.
#pragma once

#include "ir/result.h"
#include "runner/job.h"

namespace loopscope::device {

struct Workload {
    const LaunchPlan& plan;
    const std::vector<runner::Argument>& arguments;
    Values sizes;
    /// Whether other sizes may be offered in place of those that do not fit. If unset, all may.
    std::function<bool(const Values&)> allows;
};

/// One failure with Cause::Limit for each limit that is broken, with the need, the limit and what would fit.
std::vector<Failure> brokenLimits(const Workload& workload, const DeviceLimits& limits, const Message& device);

/// What keeps to both.
DeviceLimits stricter(DeviceLimits a, const DeviceLimits& b);

} // namespace loopscope::device
