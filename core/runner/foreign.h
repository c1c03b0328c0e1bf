// Measures a kernel that has no original to be checked against: one from a `.cl` file that was not lifted.
#pragma once

#include "runner/backend.h"

namespace loopscope::runner {

/// Its outputs are held against those of Job::baseline, if there is one. Either way it must stay within its arrays.
Report measureForeign(const Job& job, Backend& backend, const Device& device, Worker& worker);

} // namespace loopscope::runner
