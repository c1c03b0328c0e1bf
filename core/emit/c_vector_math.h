// C macros for the functions of <math.h> that a vector instruction computes to the last bit.
#pragma once

#include "ir/expr.h"

namespace loopscope {

/// The macro `name`, whose first mention is `$`, for a call with several lanes. `type` names its vectors.
std::string vectorFunction(const Expr& call, const std::string& type, const std::string& name);

} // namespace loopscope
