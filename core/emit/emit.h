// Turns a program into source code for a target. All of this is safe to call from any thread.
#pragma once

#include "ir/device_target.h"
#include "ir/launch_plan.h"
#include "ir/listing.h"
#include "ir/program.h"
#include "ir/result.h"

namespace loopscope {

/// The program's loops and statements as short pseudo-code: one line a loop, with its range and marks.
Result<Listing> emitOutline(const Program& program);

struct CpuTarget {
    int vectorBytes = 32; ///< The width for a `vectorize` that names none.
    DotSupport dots;      ///< What a `dot` that names no instructions chooses from.
};

struct CpuCode {
    /// The user's file with the nest replaced.
    Listing file;
    /// The lines of `file` (from 1) that hold the new nest.
    int firstNestLine = 0;
    int lastNestLine = 0;
    /// The same nest as a complete C file for timing. It defines the function `loopscope_kernel`, and
    /// `loopscope_entry` as Kernel::referenceSource does, which only unpacks the arguments and calls it. After a
    /// `layout`, `loopscope_convert_in` and `loopscope_convert_out` must be called, likewise, before and after that.
    /// After `constant`, `loopscope_prepare` must be called once before all others, and again for new arguments.
    std::string standalone;
    std::vector<Listing::Line> standaloneLines;
    /// The different routines of its `amx` and `dot` steps. For each, the standalone file has a byte in the array
    /// `loopscope_ran`: 1 once the instructions have run, 2 once the fallback has.
    std::vector<BlockProduct> products;
};

/// CpuCode::products, without making the code.
Result<std::vector<BlockProduct>> blockProductsOf(const Program& program, const CpuTarget& target);

Result<CpuCode> emitCpu(const Program& program, const CpuTarget& target = {});

struct DeviceSource {
    Listing source; ///< It is right only for sizes that meet Kernel::preconditions.
    LaunchPlan plan;
    /// What the user should know about the mapping, such as a nest that runs in a single work-item.
    std::vector<Message> notes;
};

/// OpenCL C 1.2. Where `bind` has not mapped a nest, its parallel loops go to work-groups and work-items by themselves.
Result<DeviceSource> emitOpenCl(const Program& program, const DeviceTarget& target = {});
/// Likewise, as compute shaders for Vulkan.
Result<DeviceSource> emitGlsl(const Program& program, const DeviceTarget& target = {});

/// Where a loop runs on a compute device.
struct Placing {
    std::optional<GridAxis> axis;
    bool onHost = false;
};
/// For each loop that does not simply run within a work-item.
Result<std::map<std::string, Placing>> mappingOf(const Program& program, const DeviceTarget& target = {});

} // namespace loopscope
