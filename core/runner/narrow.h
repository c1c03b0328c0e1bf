// What `precision` does to a number.
#pragma once

#include "runner/arrays.h"

namespace loopscope::runner {

/// To nearest even, by way of float.
double roundedTo(Type narrow, double value);
/// Towards zero; a value that is too large gives the greatest.
double truncatedTo(Type narrow, double value);
/// The distance from 1 to the next value.
double epsilonOf(Type narrow);

/// Rounds the arrays that the job narrows.
void roundArrays(const Job& job, const Arrays& arrays);

} // namespace loopscope::runner
