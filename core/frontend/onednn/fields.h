// The pieces of a line of the log.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <vector>

namespace loopscope::onednn {

/// Empty ones too.
inline std::vector<std::string> fieldsOf(std::string_view text, char separator) {
    std::vector<std::string> fields(1);
    for (const char each : text) {
        if (each == separator)
            fields.emplace_back();
        else
            fields.back() += each;
    }
    return fields;
}

/// Nothing unless the whole text is one.
template <class Number>
std::optional<Number> numberIn(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

} // namespace loopscope::onednn
