// From a program to a code tree. The passes run in this order:
//
//   draft     gives temporaries their places          (draft.cpp)
//   layouts   adds converted copies of whole arrays   (conversion.cpp)
//   staging   adds buffers, their copies, prefetches  (staging.cpp, padding.cpp)
//   products  packs and multiplies for amx and dot    (block_products.cpp, panels.h)
//   skeleton  finds bounds, guards and full tiles     (skeleton.cpp)
//   finish    jams, guards updates, vectorizes, unrolls and tidies (passes.h)
//
// For a compute device, grid.h has further passes.
#pragma once

#include "ir/device_target.h"
#include "ir/launch_plan.h"
#include "ir/program.h"
#include "lower/code.h"

namespace loopscope {

struct VectorUnit {
    int bytes = 32;
    int mostLanes = 64;
    /// Whether a lane can be picked by a variable.
    bool indexesLanes = true;
    /// Whether a loop with more lanes than fit in `bytes` runs as several vectors. gcc keeps wider vectors in memory
    /// and takes them apart lane by lane, which made a matrix product ten times slower.
    bool splitsWideVectors = true;
    DotSupport dots;
    /// Whether its printer has vector forms of the calls that `roundsToWhole` names.
    bool roundsVectors = false;
};

inline VectorUnit cpuVectors(int bytes, const DotSupport& dots) {
    return {.bytes = bytes, .dots = dots, .roundsVectors = true};
}

/// For rintf, floorf and the like: the direction, as x86's rounding instructions number it.
std::optional<int> roundsToWhole(const std::string& function);

struct HostCode {
    Block nest;
    /// For `layout`: memory that lasts from the first of these conversions to the second.
    std::vector<Declare> copies;
    Block convertIn;
    Block convertOut;
    /// For `constant`: memory that lasts from call to call, and what fills it.
    std::vector<Declare> constants;
    Block prepare;

    /// All that each call runs, in one block.
    Block whole() const;
};

/// The code is right for sizes that meet `conditionsOnSizes`.
HostCode lowerForCpu(const Program& program, const VectorUnit& vectors);

/// What generated code must test before it runs the program.
std::vector<Expr> conditionsOnSizes(const Program& program);

/// One loop for each of the program's, with its bounds, and nothing else done.
Block lowerOutline(const Program& program);

/// An Element of an image is a whole texel: it has four lanes of F32, I32 or U32, and the subscripts row and column.
struct DeviceCode {
    struct EntryPoint {
        Launch::Dispatch dispatch; ///< As the plan has it.
        /// Memory that the work-items of a group share. Its extents are constants.
        std::vector<Declare> locals;
        Block body;
    };
    std::vector<EntryPoint> entryPoints;
    /// The shapes of the plan's scratch buffers.
    std::vector<Declare> scratch;
    LaunchPlan plan;
    std::vector<Message> notes;
};

/// The program with an axis on each loop that runs on the grid, whether `bind` has put it there or not.
Program mappedForDevice(const Program& program, const DeviceTarget& target);

DeviceCode lowerForDevice(const Program& program, const DeviceTarget& target, const VectorUnit& vectors);

} // namespace loopscope
