// Counting the cache lines under a union of strided boxes, without visiting them one by one.
#pragma once

#include <cstdint>
#include <vector>

namespace loopscope::cache {

/// The values `0, stride, …, (count - 1) * stride`.
struct Run {
    std::int64_t stride = 1;
    std::int64_t count = 1;
};

/// The addresses `offset + r₁ + r₂ + …`, with one value from each run. Strides may be negative, and runs may overlap.
struct Box {
    std::int64_t offset = 0;
    std::vector<Run> runs;
    /// False if the box may hold addresses that are not touched.
    bool exact = true;
};

/// Every sum of an address from `a` and one from `b`.
std::vector<Box> sums(const std::vector<Box>& a, const std::vector<Box>& b);

struct LineCount {
    std::int64_t lines = 0;
    bool exact = true; ///< Otherwise an upper bound.
};

/// The lines that hold at least one of the addresses. Line 0 starts at address 0.
LineCount countLines(const std::vector<Box>& boxes, std::int64_t lineLength);

} // namespace loopscope::cache
