#pragma once

#include "ir/program.h"
#include "ir/result.h"

namespace loopscope {

/// Whether `precision` rounds anything but the values that the nest is given and only reads.
bool roundsResults(const Program& program);

/// A C file like Kernel::referenceSource: the plain nest, with each rounding that `precision` asks for. They follow the
/// processor's rounding mode. With the macro LOOPSCOPE_UNROUNDED they are left out, so it can be held to the original.
Result<std::string> emitRoundedSource(const Program& program);

} // namespace loopscope
