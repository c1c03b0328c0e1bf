// Clang cannot be stopped, and a few lines can make it overflow its stack, fill the memory or wait for ever.
#pragma once

#include "ir/message.h"

#include <functional>
#include <optional>

namespace loopscope::frontend {

/// Runs `parse` in a copy of this process first, and here only if it ended there. Otherwise gives the limit it passed.
std::optional<Message> parseAfterTrial(const std::function<void()>& parse);

} // namespace loopscope::frontend
