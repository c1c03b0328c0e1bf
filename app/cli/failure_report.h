#pragma once

#include "commands.h"
#include "ir/result.h"

namespace loopscope::cli {

/// Explains the failure on standard error, and under --json also as an object on standard output.
ExitStatus reportFailure(Failure failure, const Options& options);

/// As JSON has it.
const char* causeName(Failure::Cause cause);

} // namespace loopscope::cli
