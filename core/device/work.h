// How much the original does at given sizes, without running it.
#pragma once

#include "ir/kernel.h"

namespace loopscope::device {

/// Roughly how many statements it runs. Loops whose counters bound inner loops are sampled.
double estimateIterations(const Kernel& kernel, const Values& sizes);

/// The sizes with the statement's counters at their first and last values, as far as those matter to `of`.
std::vector<Values> cornersOf(const Kernel& kernel, const Statement& statement, const Values& sizes, const Expr& of);

/// Exactly how often the statement runs; nothing if that is slow to count.
std::optional<double> countRuns(const Kernel& kernel, const Statement& statement, const Values& sizes);

/// Exactly how many floating-point operations it does; nothing if that depends on data or is slow to count.
std::optional<double> countFlops(const Kernel& kernel, const Values& sizes);

/// The bytes of all arrays, temporaries too.
double bytesOfArrays(const Kernel& kernel, const Values& sizes);
double bytesOfLargestArray(const Kernel& kernel, const Values& sizes);

} // namespace loopscope::device
