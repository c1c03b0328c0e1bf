// Fits a code tree's vectors to GLSL, whose vectors have at most four lanes and cannot alias an array of scalars.
#pragma once

#include "lower/lower.h"

namespace loopscope::glsl {

/// A wider variable becomes an array of four-lane parts, and memory that holds scalars is reached cell by cell.
/// Afterwards an Element has several lanes only if it is a vector variable's or an image's.
void narrowVectors(DeviceCode& code);

} // namespace loopscope::glsl
