// Puts a region's passes together into a Kernel.
#pragma once

#include "frontend/frontend.h"
#include "frontend/region.h"

namespace loopscope::frontend {

Kernel assembleKernel(const Unit& unit, const Syntax& syntax, const Region& region, const ReadOptions& options);

} // namespace loopscope::frontend
