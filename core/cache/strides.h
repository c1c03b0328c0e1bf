// How far each access moves from one iteration to the next, in the CPU's code: staged arrays are read from buffers.
#pragma once

#include "cache/hierarchy.h"
#include "ir/program.h"

namespace loopscope {

struct AccessStride {
    struct Along {
        std::string loop;
        std::optional<std::int64_t> bytes; ///< Unset where data decides.
        /// False for a subscript with `/` or `%`, where `bytes` is its most common move.
        bool isConstant = true;
    };
    std::string text; ///< "B[k][j]"
    std::string array;
    bool isBuffer = false;
    int statement = 0;
    bool reads = false;
    bool writes = false;
    int cellBytes = 0;
    std::vector<Along> loops; ///< Those around it, innermost first. Never empty.
    /// The share of each line that the innermost loop uses, through this access and its neighbours. Unset where it
    /// stays on one cell, or data decides.
    std::optional<double> lineShare;

    const Along& innermost() const { return loops.front(); }
};

/// Each array access of each statement once, from top to bottom. Safe to call from any thread.
Result<std::vector<AccessStride>> stridesOf(const Program& program, const Values& sizes, int lineBytes);

/// The sets of the cache that a long walk with this stride falls into.
std::int64_t setsReached(std::int64_t strideBytes, const CacheLevel& cache);
/// Whether that is at most a quarter of them, as it is for multiples of a large power of two.
bool crowdsSets(std::int64_t strideBytes, const CacheLevel& cache);

/// "4 B", "same cell", "from data"
Message strideText(const AccessStride::Along& stride);

} // namespace loopscope
