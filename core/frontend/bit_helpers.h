// Code for a compiler without `__bf16` keeps the bits of such numbers in 16-bit integers, and converts them in helpers.
#pragma once

#include "frontend/syntax.h"

namespace loopscope::frontend {

/// Whether it takes only an unsigned 16-bit integer and gives a float, or the reverse.
bool convertsBits(const Function& helper);

/// Whether all it does is to give the float whose upper half is its argument: a shift, then a union, a `memcpy` or a
/// cast pointer.
bool widensBf16(const Function& helper);

} // namespace loopscope::frontend
