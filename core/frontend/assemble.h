// Puts a region's passes together into a Kernel.
#pragma once

#include "frontend/frontend.h"
#include "frontend/region.h"

namespace loopscope::frontend {

Kernel assembleKernel(const Unit& unit, const Syntax& syntax, const Region& region, const ReadOptions& options);

/// False, with nothing changed, if the kernel has another use for that name.
bool renameLoop(Kernel& kernel, const std::string& loop, const std::string& name);

} // namespace loopscope::frontend
