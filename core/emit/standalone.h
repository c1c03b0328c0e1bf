#pragma once

#include "ir/listing.h"
#include "lower/lower.h"

namespace loopscope {

/// The text of CpuCode::standalone.
Listing standaloneFile(const Program& program, const HostCode& code, const VectorUnit& vectors);

} // namespace loopscope
