// Where a measured step stands under a device's roofs. Its rate is measured, and its traffic is modelled.
#pragma once

#include "cache/misses.h"
#include "explain/roofs.h"

namespace loopscope {

struct RooflinePoint {
    double flops = 0; ///< 0 if there are none, or they cannot be counted. Only bandwidths then bound it.
    double seconds = 0;
    /// For each bandwidth of the roofs, the bytes of one run that come from there.
    std::vector<double> traffic;

    double rate() const { return flops / seconds; }
    /// Operations for each of those bytes; nothing if there are none of either.
    std::optional<double> intensity(std::size_t bandwidth) const;
};

/// On the CPU it needs the simulation on this machine's caches. Fails with the reason if there is no such point.
Result<RooflinePoint> rooflinePointOf(const Measurement& measured, const Simulation* simulation);

/// The roof that leaves the point the least room.
struct Bound {
    std::optional<std::size_t> bandwidth; ///< Unset for the arithmetic's.
    double share = 0;                     ///< How much of it is reached.
};
Bound boundOf(const RooflinePoint& point, const Roofs& roofs);
/// "62 % of the L2 roof"
Message boundText(const RooflinePoint& point, const Roofs& roofs);

/// The bandwidth whose traffic tells most about these steps: the one that holds any of them back longest.
std::size_t tellingBandwidthOf(const std::vector<RooflinePoint>& points, const Roofs& roofs);

} // namespace loopscope
