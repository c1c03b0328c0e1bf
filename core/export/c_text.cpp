#include "export/c_text.h"

#include "runner/arrays.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstring>

namespace loopscope::exporting {
namespace {

/// U+202A to U+202E and U+2066 to U+2069 reorder text on screen, and gcc warns of them.
bool turnsDirection(std::string_view rest) {
    const auto third = static_cast<unsigned char>(rest.size() > 2 ? rest[2] : 0);
    return (rest.starts_with("\xE2\x80") && third >= 0xAA && third <= 0xAE) ||
           (rest.starts_with("\xE2\x81") && third >= 0xA6 && third <= 0xA9);
}

std::string harmless(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (turnsDirection(text.substr(at)))
            at += 2;
        else if (static_cast<unsigned char>(text[at]) < ' ')
            result += ' ';
        else // Two question marks would start a trigraph.
            result.append(text[at] == '?' && result.ends_with('?') ? " " : "").push_back(text[at]);
    }
    return result;
}

} // namespace

std::string commentOf(const std::string& text, const std::string& indent) {
    const std::size_t width = 112 - indent.size();
    std::string comment;
    for (std::string rest = harmless(text); !rest.empty();) {
        const std::size_t cut = rest.size() <= width ? std::string::npos : rest.rfind(' ', width);
        std::string line = rest.substr(0, cut);
        line.erase(line.find_last_not_of(' ') + 1);
        // A backslash would join the next line to the comment.
        comment += "// " + indent + line + (line.ends_with('\\') ? "." : "") + "\n";
        rest = cut == std::string::npos ? "" : rest.substr(cut + 1);
    }
    return comment;
}

std::string stringLiteralOf(const std::string& text) {
    std::string literal = "\"";
    for (const unsigned char letter : text) {
        if (letter < ' ' || letter > '~')
            literal += fmt::format("\\{:03o}", letter);
        else
            literal.append(letter == '"' || letter == '\\' || letter == '?' ? "\\" : "").push_back(letter);
    }
    return literal + '"';
}

std::string literalOf(double value) {
    if (std::isfinite(value))
        return fmt::format("{:#}", value);
    return std::isnan(value) ? "__builtin_nan(\"\")" : value > 0 ? "__builtin_inf()" : "-__builtin_inf()";
}

std::string literalsOf(Type type, const std::vector<std::uint8_t>& bytes) {
    return runner::withType(type, [&]<class T>(T cell) {
        std::vector<std::string> literals;
        for (std::size_t at = 0; at + sizeof cell <= bytes.size(); at += sizeof cell) {
            std::memcpy(&cell, &bytes[at], sizeof cell);
            if constexpr (std::is_floating_point_v<T>)
                literals.push_back(literalOf(cell));
            else
                literals.push_back(fmt::format("{}{}", +cell, std::is_unsigned_v<T> ? "u" : ""));
        }
        return listOf(literals);
    });
}

Expr withoutMacros(const Expr& index) {
    return rewrite(index, [](const Expr& each) { return each->op == Op::Integer ? integer(each->value) : each; });
}

std::string listOf(const std::vector<std::string>& parts, const std::string& none) {
    return parts.empty() ? none : fmt::to_string(fmt::join(parts, ", "));
}

} // namespace loopscope::exporting
