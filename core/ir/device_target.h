// What lowering keeps to for a compute device. Its other limits are checked before the launch.
#pragma once

#include "ir/block_product.h"

#include <array>
#include <cstdint>

namespace loopscope {

struct DeviceTarget {
    std::int64_t maxGroupSize = 256;
    std::array<std::int64_t, 3> maxGroupExtents{256, 256, 64};
    int vectorBytes = 16;
    /// Arrays that are only read go into images where they can, unless `storage` says otherwise.
    bool prefersImages = false;
    DotSupport dots; ///< For a CPU.
};

} // namespace loopscope
