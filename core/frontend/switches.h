// A `switch` as the chain of `if`s that does the same.
#pragma once

#include "frontend/syntax.h"

namespace loopscope::frontend {

/// Nothing if it holds a loop, if its operand has effects, or if a label or `break` lies deeper than its own braces.
std::optional<Node> ifChainOf(const Node& statement);

} // namespace loopscope::frontend
