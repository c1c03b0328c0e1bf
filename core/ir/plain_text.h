// Tidies text that people have typed. Only ASCII is changed, so UTF-8 passes through.
#pragma once

#include <string>
#include <string_view>

namespace loopscope {

std::string lowerCase(std::string text);

/// Without the spaces, tabs and line ends at either end.
std::string trimmed(std::string_view text);

} // namespace loopscope
