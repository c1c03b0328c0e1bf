// toml++ bounds the nesting of values, but recurses through a dotted key of any length.
#pragma once

#include <string_view>

namespace loopscope::saved {

/// The most parts that a dotted key in this TOML text has. A fraction counts as two.
int deepestKey(std::string_view toml);

} // namespace loopscope::saved
