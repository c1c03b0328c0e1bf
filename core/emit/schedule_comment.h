// The comment at the head of generated code.
#pragma once

#include "ir/program.h"

namespace loopscope {

/// The schedule and its warnings as `//` comments, or nothing if there are no steps.
std::string scheduleComment(const Program& program, const std::string& indent);

} // namespace loopscope
