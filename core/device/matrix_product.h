// Whether a kernel is worth asking oneDNN's time for.
#pragma once

#include "device/library_line.h"

namespace loopscope::device {

/// `findLibraryOperation` for callers that need no reason.
inline std::optional<runner::LibraryOperation> findMatrixProduct(const Kernel& kernel, const Values& sizes) {
    const Result<runner::LibraryOperation> operation = findLibraryOperation(kernel, sizes);
    return operation ? std::optional(*operation) : std::nullopt;
}

} // namespace loopscope::device
