// What the host does to run a kernel on a compute device, as data that the runner interprets.
#pragma once

#include "ir/expr.h"

#include <array>
#include <set>

namespace loopscope {

/// What only some compute devices can do.
enum class Feature {
    Double,
    HalfArithmetic,
    Images,
    Integer64,
    Storage8, ///< Buffers of 8-bit cells.
    Storage16,
};

/// One dispatch, or a host loop around further launches. Expressions use the sizes and the host loops' counters.
struct Launch {
    /// A Value is a size, a scalar or a host loop's counter; a Buffer is an argument or a scratch buffer.
    struct Parameter {
        enum class Kind { Value, Buffer, Image, Local };
        Kind kind = Kind::Value;
        std::string name;
        Type type = Type::F32;
        bool read = true;
        bool written = false; ///< An image is either read or written.
        Expr localBytes;      ///< For Local, a `local` pointer of a kernel from a `.cl` file.
    };
    /// From the cell of one work-item to that of its neighbour along x.
    struct ItemStride {
        std::string array;
        bool written = false;
        Expr bytes; ///< Null where it varies.
    };
    struct Dispatch {
        std::string kernel; ///< The entry point's name.
        /// Work-groups on the x, y and z axes. Where a count is below 1, nothing is launched.
        std::array<Expr, 3> groups;
        /// All 0 leaves the choice to the driver, and `groups` then counts work-items.
        std::array<std::int64_t, 3> groupSize{1, 1, 1};
        /// It only converts an array for `layout`, `storage` or `precision`, and is timed apart.
        bool converts = false;
        std::vector<Parameter> parameters; ///< Those of the entry point, in order.
        std::int64_t localBytes = 0;       ///< What the entry point declares.
        /// One call reads and writes at least this much, counting each cell once each way. Null if unknown.
        Expr trafficBytes;
        std::vector<ItemStride> strides;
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

/// A two-dimensional RGBA image. Only dispatches fill it and read it.
struct ScratchImage {
    std::string name;
    Type type = Type::F32; ///< Of one channel.
    Expr width;            ///< In texels, of the sizes; may be below 1.
    Expr height;
};

struct LaunchPlan {
    std::vector<ScratchBuffer> scratch;
    std::vector<ScratchImage> images;
    std::vector<Launch> launches;
    Type counterType = Type::I32;
    std::set<Feature> needs;
};

/// From top to bottom, those within host loops too.
std::vector<const Launch::Dispatch*> dispatchesOf(const std::vector<Launch>& launches);

} // namespace loopscope
