// The shape of a processor's caches, which the cache model takes and a runner reports.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace loopscope {

struct CacheLevel {
    std::string name; ///< "L1"
    std::int64_t bytes = 0;
    int ways = 0; ///< 0 if unknown.
    int lineBytes = 64;

    bool operator==(const CacheLevel&) const = default;
};

/// Nearest first.
using CacheHierarchy = std::vector<CacheLevel>;

} // namespace loopscope
