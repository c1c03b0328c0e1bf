// Rewrites a plain kernel as a C function with a loop for each axis of its grid. The kernel's own text stays, so the
// original that variants are checked against is still what the user wrote.
#pragma once

#include "frontend/opencl/lined_text.h"
#include "frontend/opencl/work_items.h"

namespace loopscope::frontend {

struct Translation {
    LinedText file;
    std::vector<GridLoop> loops;
    bool roundsFreely = false;
};

/// The first call that has no counterpart in C, as the reason why the kernel cannot be lifted.
std::optional<Failure> untranslatableCallIn(const Entry& entry);

/// `unit` has read `flat`. Fails with the reason, and its place in `flat`, if C cannot say the same.
Translation translate(const Unit& unit, const LinedText& flat, const ReadOptions& options, const Entry& entry,
                      const Grid& grid);

} // namespace loopscope::frontend
