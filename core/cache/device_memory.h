// The fast memory that a program takes on a compute device: local memory for each work-group, and private memory for
// each work-item. These are the declarations of the generated code; a driver may add to them, or save some.
#pragma once

#include "ir/device_target.h"
#include "ir/program.h"
#include "ir/result.h"

namespace loopscope {

struct DispatchMemory {
    struct Use {
        /// By the kernel's variable whose values they hold. Those of lowering's own scalars have an empty name.
        std::map<std::string, std::int64_t> arrays;
        std::int64_t bytes = 0;
    };
    std::string name;
    std::int64_t groupSize = 1;
    Use local;
    Use perItem; ///< The most that exists at one time.
};

/// The largest private buffer that lowering makes. Drivers report no limit, and spill what their registers lack.
std::int64_t privateBufferLimit();

/// Without the dispatches that only convert. Safe to call from any thread.
Result<std::vector<DispatchMemory>> deviceMemoryOf(const Program& program, const DeviceTarget& target);

} // namespace loopscope
