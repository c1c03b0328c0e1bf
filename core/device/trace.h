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

/// The share by which time stamps lengthen a run on the host's clock. Unset for a tie.
std::optional<double> profilingOverhead(const Timeline& timeline);
/// Modelled bytes over measured seconds: a lower bound.
std::optional<double> bandwidthOf(const DispatchTime& dispatch);
/// In the dispatch's largest call. Below 1, some of the device's compute units have nothing to do.
std::optional<double> groupsPerUnit(const DispatchTime& dispatch, const Device& device);

} // namespace loopscope
