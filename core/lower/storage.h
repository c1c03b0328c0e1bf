// Lowering with `storage` and `precision`. Both change only what holds a cell, so they are applied to finished code.
#pragma once

#include "lower/lower.h"

namespace loopscope {

/// `lowerForCpu`, with narrow cells.
HostCode lowerWithPrecision(const Program& program, const VectorUnit& vectors);

/// `lowerForDevice`, with narrow cells and images.
DeviceCode lowerWithStorage(const Program& program, const DeviceTarget& target, const VectorUnit& vectors);

/// The source's own nest, with a call of `loopscope_round_f16` or `loopscope_round_bf16` for each of the program's
/// roundings.
Block lowerRoundings(const Program& program);

/// Whether the program computes in F16 itself. Otherwise a narrow value is only stored, or widened again.
bool computesInHalf(const Program& program);

} // namespace loopscope
