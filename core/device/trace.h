// The figures that follow from a profile, and timelines for other tools.
#pragma once

#include "device/measurement.h"

namespace loopscope {

struct TracedRun {
    std::string name;
    const Measurement* measurement = nullptr;
};

/// Chrome's trace JSON, which Perfetto reads. Each run that has a timeline is a process, and all start at zero.
std::string chromeTrace(const std::vector<TracedRun>& runs);

/// The share by which time stamps lengthen a run on the host's clock. Unset where noise hides it.
std::optional<double> profilingOverhead(const Timeline& timeline);
/// Modelled bytes over measured seconds: a lower bound.
std::optional<double> bandwidthOf(const DispatchTime& dispatch);
/// Of the time of all dispatches, conversions aside. Unset for a conversion.
std::optional<double> shareOf(const DispatchTime& dispatch, const Measurement& measured);
/// In the dispatch's largest call, with those that only fill a group. Unset where the driver chooses the groups.
std::optional<std::int64_t> workItemsOf(const DispatchTime& dispatch);
/// In the dispatch's largest call. Below 1, some of the device's compute units have nothing to do.
std::optional<double> groupsPerUnit(const DispatchTime& dispatch, const Device& device);

} // namespace loopscope
