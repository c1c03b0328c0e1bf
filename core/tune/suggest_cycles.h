// The cost of one statement, given the strides and footprints of its nest.
#pragma once

#include "tune/suggest_cost.h"

namespace loopscope::tune::suggesting {

inline constexpr std::int64_t pageBytes = 4096;

/// Completes an estimate that has its runs, loops and accesses. `dataBytes` are those of all arrays.
void addCycles(Estimate& estimate, const Program& program, const Placed& leaf, const Setting& setting,
               double dataBytes);

} // namespace loopscope::tune::suggesting
