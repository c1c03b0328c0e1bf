#pragma once

#include "export/api.h"

namespace loopscope::exporting {

/// A C file with the user's function, in which a call of Api::nest stands for the nest. A failure's message completes
/// "…, because …".
Result<std::string> originalFunctionOf(const Api& api);

/// Fails unless each struct of an array is a whole number of those fields that the nest takes from it.
void requireRegularStructs(const Checked& checked);

} // namespace loopscope::exporting
