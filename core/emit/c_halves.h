// C definitions that convert between float and the 16-bit types. They round to nearest even on any compiler, and use
// the processor's instructions where the flags allow.
#pragma once

#include "ir/type.h"

#include <string>

namespace loopscope {

/// The function `$`, between a float and a narrow value's bits.
std::string scalarConversion(Type narrow, bool widens);

struct VectorConversion {
    Type narrow = Type::F16;
    bool widens = true;
    int lanes = 1;
    std::string from; ///< The types' names.
    std::string to;
    std::string scalar; ///< What converts one lane: a function, or a cast.
    /// For BF16: vectors of as many unsigned ints.
    std::string bits;
};

/// The macro `name`, whose first mention is `$`. A function would pass vectors that the target may not have.
std::string vectorConversion(const VectorConversion& conversion, const std::string& name);

} // namespace loopscope
