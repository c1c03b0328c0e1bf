#pragma once

#include "ir/program.h"

namespace loopscope {

/// Takes out of each quotient and remainder what the leaf's domain makes plain. After `strip k 32`, `k / 32` becomes
/// `k_o` and `k % 32` becomes `k_i`, which lets a vector loop see that cells are neighbours, or the same.
void simplifyDivisions(Program& program);

} // namespace loopscope
