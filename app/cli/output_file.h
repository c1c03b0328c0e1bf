// The file that -o names.
#pragma once

#include "commands.h"

namespace loopscope::cli {

/// Fails if it is one of the inputs, or cannot be written. It changes nothing, so it can come before long work.
void requireUsableOutput(const Options& options);
/// For commands whose output is the user's own work, which only --overwrite may replace.
void requireNewFile(const std::string& path);

} // namespace loopscope::cli
