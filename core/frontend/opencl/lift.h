// A kernel of a `.cl` file as a Kernel: with loops where it is plain, and otherwise with its arguments alone.
#pragma once

#include "frontend/opencl/launch.h"
#include "frontend/opencl/lined_text.h"
#include "ir/opencl_origin.h"

namespace loopscope::frontend {

/// Adds what the loops need to `origin`. A failure tells why the kernel cannot be lifted, with a place in the user's
/// files if it has one.
Result<Kernel> lifted(const Unit& unit, const LinedText& flat, const ReadOptions& options, const Entry& entry,
                      const Grid& grid, OpenClOrigin& origin);

/// The grid has a length for each pointer and image.
Kernel unlifted(const Entry& entry, const Grid& grid, OpenClOrigin& origin);

/// Fills the origin's plan, and adds to its source the kernels that fill and read images.
void planLaunch(const Entry& entry, const Grid& grid, OpenClOrigin& origin);

/// The place in the user's files of a failure in `flat`.
Failure restored(Failure failure, const LinedText& flat);

} // namespace loopscope::frontend
