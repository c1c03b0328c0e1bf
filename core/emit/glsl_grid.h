// Vulkan promises only 65,535 work-groups along an axis, which a loop over a few million cells exceeds.
#pragma once

#include "lower/lower.h"

namespace loopscope::glsl {

/// After `foldLongGrids`, this Name is the number of groups along x.
inline constexpr const char* groupsAlongX = "groups.x";

/// Lets a grid that uses only x go on along y, in rows of equal length.
void foldLongGrids(DeviceCode& code);

} // namespace loopscope::glsl
