// What `amx` and `dot` come to on a processor, without the rest of lowering.
#pragma once

#include "lower/lower.h"

namespace loopscope {

/// The different routines that the program's code calls.
std::vector<BlockProduct> blockProductsIn(const Program& program, const VectorUnit& vectors);

} // namespace loopscope
