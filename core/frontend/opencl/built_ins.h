// OpenCL's scalar functions and constants, in C.
#pragma once

#include "frontend/opencl/entry.h"

namespace loopscope::frontend {

struct BuiltIn {
    std::string name;       ///< Of the C function for this overload.
    std::string definition; ///< Empty if <math.h> has it.
    bool roundsFreely = false;
};

/// Nothing if C cannot say what it does.
std::optional<BuiltIn> builtInFor(const BuiltInCall& call);
/// Why there is none.
Message whyNoBuiltIn(const BuiltInCall& call);

/// The headers, types and macros that C needs for code with these words, which OpenCL has built in.
std::string preludeFor(const std::set<std::string>& words);

} // namespace loopscope::frontend
