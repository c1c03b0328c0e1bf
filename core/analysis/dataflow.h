// Which write each read of the original kernel sees. This is what every program must preserve.
//
// A write under a condition on data counts as reading its cell and then writing it, which makes the flow exact
// without knowing the data. Arrays with indirect subscripts have no exact flow.
#pragma once

#include "analysis/access.h"
#include "ir/kernel.h"
#include "poly/sets.h"

namespace loopscope {

/// The name of a source counter in sets that speak of several iterations at once, which `role` tells apart.
std::string sourceCounterName(std::size_t depth, int role);

/// One of `accessesOf` a statement.
struct AccessId {
    int statement = 0;
    std::size_t index = 0;
};

struct ArrayFlow {
    struct Edge {
        AccessId write;
        AccessId read;
        poly::Set pairs; ///< The writer's counters in role 0, the reader's in role 1.
    };
    struct Border {
        AccessId access;
        poly::Set instances;
    };
    bool exact = true;
    std::vector<Edge> edges;
    /// Reads of what the caller put there, in role 1, and writes that the caller gets back, in role 0.
    std::vector<Border> entering;
    std::vector<Border> leaving;
};

/// Remembered for the last few kernels that this thread has seen.
std::shared_ptr<const ArrayFlow> flowOf(const std::shared_ptr<const Kernel>& kernel, const std::string& array);

} // namespace loopscope
