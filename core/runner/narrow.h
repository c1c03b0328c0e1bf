// What the 16-bit floating types do to a number.
#pragma once

#include "runner/arrays.h"

namespace loopscope::runner {

/// To nearest even, by way of float.
double roundedTo(Type narrow, double value);
/// Towards zero; a value that is too large gives the greatest.
double truncatedTo(Type narrow, double value);
/// The distance from 1 to the next value.
double epsilonOf(Type narrow);

/// The bits of the nearest value, ties to even; and the value of such bits.
std::uint16_t bitsOf(Type narrow, float value);
float valueOfBits(Type narrow, std::uint16_t bits);

/// Whether a step has narrowed something, so that the results differ from the source's.
bool lowersPrecision(const Job& job);
/// Rounds the arrays that a step has narrowed.
void roundArrays(const Job& job, const Arrays& arrays);

} // namespace loopscope::runner
