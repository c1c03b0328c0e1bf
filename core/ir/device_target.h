// What Loopscope keeps to where it makes choices for a compute device. What a step asks for is never cut to fit: it is
// checked against the device's limits before the launch.
#pragma once

#include <array>
#include <cstdint>

namespace loopscope {

struct DeviceTarget {
    std::int64_t maxGroupSize = 256;
    std::array<std::int64_t, 3> maxGroupExtents{256, 256, 64};
    int vectorBytes = 16;
    /// Arrays that are only read go into images where they can, unless `storage` says otherwise.
    bool prefersImages = false;
};

} // namespace loopscope
