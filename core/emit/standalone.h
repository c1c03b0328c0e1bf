#pragma once

#include "ir/listing.h"
#include "lower/lower.h"

namespace loopscope {

/// The plain nest, for sizes at which the program's code is not right.
Block fallbackOf(const Program& program, const VectorUnit& vectors);

/// The text of CpuCode::standalone.
Listing standaloneFile(const Program& program, const HostCode& code, const VectorUnit& vectors);

} // namespace loopscope
