// What the routines of `amx` and `dot` do to memory, as loops that the simulator can follow.
#pragma once

#include "lower/code.h"

namespace loopscope::cache {

/// The statements only touch the right bytes in the right order, and compute nothing. `cellBytes` tells the size of an
/// array's cells.
Block accessesOfRoutine(const Invoke& call, const std::function<int(const std::string&)>& cellBytes);

} // namespace loopscope::cache
