#pragma once

#include "ir/program.h"

namespace loopscope {

/// What the program's code takes for granted, a sentence each. Kernel::preconditions are tested, so they are not here.
std::vector<Message> statedAssumptionsOf(const Program& program);

} // namespace loopscope
