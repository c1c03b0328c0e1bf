// Loads that unrolling has repeated. Most compilers merge them, but lavapipe makes a loop of each, and then takes
// minutes over a register tile.
#pragma once

#include "lower/lower.h"

namespace loopscope {

/// Within each stretch of plain assignments, a cell of a buffer that is only read is loaded once.
void shareLoads(DeviceCode& code);

} // namespace loopscope
