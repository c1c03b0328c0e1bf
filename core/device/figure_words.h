// Times and sizes in the words that the command line and reports share.
#pragma once

#include "ir/expr.h"

namespace loopscope {

/// With three significant digits: "12.7 ms".
std::string durationText(double seconds);
/// "m=512, n=1024"
std::string valuesText(const Values& values);

} // namespace loopscope
