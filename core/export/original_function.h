#pragma once

#include "export/api.h"

namespace loopscope::exporting {

/// A C file with the user's function, in which a call of Api::nest stands for the nest. A failure's message completes
/// "…, because …".
Result<std::string> originalFunctionOf(const Api& api);

} // namespace loopscope::exporting
