#include "saved/nesting.h"

#include <algorithm>
#include <string>

namespace loopscope::saved {
namespace {

/// Of the string that starts the text, with its quotes.
std::size_t lengthOfString(std::string_view text) {
    const char quote = text[0];
    const bool spansLines = text.starts_with(std::string(3, quote));
    const std::string_view closing = text.substr(0, spansLines ? 3 : 1);
    std::size_t at = closing.size();
    while (at < text.size() && !text.substr(at).starts_with(closing))
        at += quote == '"' && text[at] == '\\' ? 2 : 1;
    // Quotes just before the closing three belong to the string.
    return spansLines ? text.find_first_not_of(quote, at) : at + 1;
}

} // namespace

Nesting nestingOf(std::string_view toml) {
    Nesting nesting;
    for (int parts = 1; !toml.empty();) {
        const char next = toml[0];
        nesting.dotsAndBrackets += next == '.' || next == ']' || next == '}' ? 1 : 0;
        if (next == '.')
            nesting.deepestKey = std::max(nesting.deepestKey, ++parts);
        else if (next == '=' || next == ',' || next == '\n')
            parts = 1;
        const std::size_t length = next == '"' || next == '\'' ? lengthOfString(toml)
                                   : next == '#'               ? toml.find('\n')
                                                               : 1;
        toml.remove_prefix(std::min(length, toml.size()));
    }
    return nesting;
}

} // namespace loopscope::saved
