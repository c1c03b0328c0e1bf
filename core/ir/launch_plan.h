// What the host does to run a kernel on a compute device, as data that the runner interprets.
#pragma once

#include "ir/expr.h"

#include <array>

namespace loopscope {

/// One dispatch, or a host loop around further launches. Expressions use the sizes and the host loops' counters.
struct Launch {
    struct Dispatch {
        std::string kernel; ///< The entry point's name.
        /// Work-groups on the x, y and z axes. Where a count is below 1, nothing is launched.
        std::array<Expr, 3> groups;
        std::array<std::int64_t, 3> groupSize{1, 1, 1};
        /// It only brings an array into or out of the order that `layout` gave it, and is timed apart.
        bool converts = false;
    };
    /// `for (counter = begin; step > 0 ? counter < end : counter > end; counter += step)`
    struct HostLoop {
        std::string counter;
        Expr begin;
        Expr end;
        std::int64_t step = 1;
    };
    std::optional<Dispatch> dispatch;
    std::optional<HostLoop> loop;
    std::vector<Launch> body;
};

/// Device memory for a temporary that outlives a work-item. Its first contents do not matter.
struct ScratchBuffer {
    std::string name;
    Type type = Type::F32;
    Expr elements; ///< Of the sizes; may be below 1.
};

/// Every entry point takes, in this order: the kernel's arguments (sizes and scalars by value in their own types,
/// arrays as buffers), the scratch buffers, and the counters of the host loops around it, outermost first.
struct LaunchPlan {
    std::vector<ScratchBuffer> scratch;
    std::vector<Launch> launches;
    Type counterType = Type::I32;
};

} // namespace loopscope
