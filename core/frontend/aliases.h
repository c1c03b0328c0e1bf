// Parameters are assumed not to overlap, but a pointer that the function itself derives from another array does.
#pragma once

#include "frontend/draft.h"

namespace loopscope::frontend {

/// Refuses a nest that writes memory which it may also reach under another name.
void checkAliases(const Draft& draft, const Region& region);

} // namespace loopscope::frontend
