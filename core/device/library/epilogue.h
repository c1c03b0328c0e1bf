// Follows one sum from its first value to the cell in which it ends, and lists what is done to it on the way.
#pragma once

#include "device/library/result_cells.h"

namespace loopscope::device::library {

/// What turns the bare sum of products into the result. Declines at anything that is no EpilogueStage.
std::vector<runner::EpilogueStage> epilogueOf(const SizedNest& nest, const SumOfProducts& sum,
                                              const ResultCells& cells);

} // namespace loopscope::device::library
