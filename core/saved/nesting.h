// toml++ bounds the nesting of values, but recurses through a dotted key of any length, and searches all the tables
// that it has made so far for each part of a key. So a text is sized up before it gets there.
#pragma once

#include <string_view>

namespace loopscope::saved {

/// A fraction counts as a dotted key.
struct Nesting {
    int deepestKey = 1;      ///< In parts.
    int dotsAndBrackets = 0; ///< Closing ones, outside strings and comments. Each may mean a table or a list.
};

Nesting nestingOf(std::string_view toml);

} // namespace loopscope::saved
