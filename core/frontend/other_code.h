// A file that is only opened must run nothing but its loop nest. The nest's reader refuses what it cannot follow, but
// code can also hide where that does not look: in attributes, in the extents of types, and in unused operands.
// The runner screens the original once more, as its own compiler sees it.
#pragma once

#include "frontend/unit.h"

namespace loopscope::frontend {

/// Refuses assembly, attributes that run or rename code, and the use of any function but these helpers and the known
/// ones of the library, within the spans.
void refuseOtherCode(const Unit& unit, const std::vector<Span>& spans, const std::set<std::string>& helpers);

/// Likewise for a whole `.cl` file, all of which goes to the driver. It may call OpenCL's functions and its own.
void refuseOtherOpenClCode(const Unit& unit);

} // namespace loopscope::frontend
