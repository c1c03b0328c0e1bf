#pragma once

#include "ir/program.h"

namespace loopscope::exporting {

/// Where the source declares no extent, the caller need have no cell beyond the last one that the nest touches: not
/// even the rest of its row.
struct Reach {
    Expr isTouched; ///< A condition on the sizes.
    Expr cells;     ///< If that holds: the last cell's offset, plus 1.
};

/// Nothing if the array counts whole.
std::optional<Reach> reachOf(const std::shared_ptr<const Kernel>& kernel, const Variable& array);

} // namespace loopscope::exporting
