// Tells a matrix product from a convolution, and finds its axes, by which counters move which of the three arrays.
#pragma once

#include "device/library/sum_of_products.h"
#include "runner/library_operation.h"

namespace loopscope::device::library {

/// How a counter moves through the result.
struct Move {
    std::size_t axis = 0;
    std::int64_t step = 1;
};

struct Shape {
    /// Without an epilogue. Its result is the array of SumOfProducts::cellOfEachSum.
    runner::LibraryOperation operation;
    /// For the counters of the core that choose a sum, and not one of its terms.
    std::map<std::string, Move> moves;
};

/// Declines if it is neither.
Shape shapeOf(const SizedNest& nest, const SumOfProducts& sum);

} // namespace loopscope::device::library
