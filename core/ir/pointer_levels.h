#pragma once

#include "ir/kernel.h"

namespace loopscope {

/// The stars in the type through which a function takes the array.
inline std::size_t pointerLevelsOf(const Variable& array) {
    return !array.rowPointers ? 1 : array.fields.empty() ? array.extents.size() : array.fieldAxis;
}

} // namespace loopscope
