// Recognises an f32 matrix product by its accesses, so that a library can be timed on the same work.
#pragma once

#include "runner/job.h"

namespace loopscope::device {

/// Takes `C += A × B` in any loop order and with either operand transposed, also after clearing C or through an
/// accumulator. The runner checks the library's result, so a nest that only looks like this gets no library time.
std::optional<runner::MatrixProduct> findMatrixProduct(const Kernel& kernel, const Values& sizes);

} // namespace loopscope::device
