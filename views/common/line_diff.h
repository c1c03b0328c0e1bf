// Which lines of a text are new.
#pragma once

#include <string>
#include <vector>

namespace loopscope::views {

/// The lines of `after`, from 0, outside a longest subsequence that it shares with `before`. Indentation is ignored.
std::vector<int> changedLines(const std::string& before, const std::string& after);

} // namespace loopscope::views
