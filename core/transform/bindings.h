// Whether a device can run the loops as they are bound.
#pragma once

#include "ir/program.h"

namespace loopscope {

/// Refuses what no grid can do. Whether the result stays the same is the legality check's business.
void checkBindings(const Program& program);

} // namespace loopscope
