// Classes of ASCII characters. Unlike those of <cctype>, they do not follow the locale, which Qt sets.
#pragma once

#include <algorithm>
#include <string_view>

namespace loopscope {

constexpr bool isAlphanumeric(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
}

/// Whether it can be part of an identifier.
constexpr bool isWordLetter(char letter) {
    return isAlphanumeric(letter) || letter == '_';
}

/// A byte of a longer character in UTF-8.
constexpr bool isBeyondAscii(char letter) {
    return static_cast<unsigned char>(letter) >= 0x80;
}

/// Whether the text has only letters, digits and these signs.
constexpr bool consistsOf(std::string_view text, std::string_view signs) {
    return std::ranges::all_of(
        text, [&](char letter) { return isAlphanumeric(letter) || signs.find(letter) != std::string_view::npos; });
}

constexpr bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

} // namespace loopscope
