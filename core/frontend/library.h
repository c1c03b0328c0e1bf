// The functions of the standard library that a loop nest may call.
#pragma once

#include "frontend/syntax.h"

namespace loopscope::frontend {

/// Without the prefix that a compiler's headers give it: "sqrt" for "__builtin_sqrt".
std::string plainName(const std::string& function);

/// For a pure function of <math.h> that OpenCL has too, the name of its version for double: "sqrt" for "sqrtf".
std::optional<std::string> mathFamilyOf(const std::string& function);

/// Whether a call of it can be read.
bool isKnownFunction(const std::string& function);

/// The first call that cannot be read, in the code or its helpers. Null if there is none.
const Node* unknownCallIn(const Node& code);
[[noreturn]] void refuseCall(const Node& call);

} // namespace loopscope::frontend
