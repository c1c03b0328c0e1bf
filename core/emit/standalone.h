#pragma once

#include "lower/lower.h"

namespace loopscope {

/// The text of CpuCode::standalone.
std::string standaloneFile(const Program& program, const HostCode& code, const VectorUnit& vectors);

} // namespace loopscope
