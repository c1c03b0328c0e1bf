#include "emit/glsl_constants.h"

#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <limits>

namespace loopscope::glsl {
namespace {

template <class T>
std::optional<double> parsed(std::string_view text) {
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative ? 1 : 0);
    const bool isHex = text.starts_with("0x") || text.starts_with("0X");
    text.remove_prefix(isHex ? 2 : 0);
    T value = 0;
    const auto format = isHex ? std::chars_format::hex : std::chars_format::general;
    // Out of range, a literal is 0 or infinite.
    if (std::from_chars(text.data(), text.data() + text.size(), value, format).ec == std::errc::result_out_of_range)
        value = text.find('-') != std::string_view::npos ? 0 : std::numeric_limits<T>::infinity();
    return negative ? -value : value;
}

template <class T>
std::optional<double> folded(const Expr& expr) {
    if (expr->op == Op::Real)
        return parsed<T>(expr->text);
    const bool converts = expr->op == Op::Cast || expr->op == Op::Convert;
    if (const auto whole = constantOf(converts ? expr[0] : expr))
        return converts && expr[0]->type == Type::U64 ? static_cast<T>(static_cast<std::uint64_t>(*whole))
                                                      : static_cast<T>(*whole);
    const bool takesRoot = expr->op == Op::Call && expr->text.starts_with("sqrt");
    const bool isBinary = expr->op >= Op::Add && expr->op <= Op::Div;
    const auto first =
        converts || takesRoot || isBinary || expr->op == Op::Neg ? realConstantOf(expr[0]) : std::nullopt;
    const auto second = first && isBinary ? realConstantOf(expr[1]) : first;
    if (!first || !second)
        return {};
    const auto a = static_cast<T>(*first);
    const auto b = static_cast<T>(*second);
    switch (expr->op) {
    case Op::Add: return a + b;
    case Op::Sub: return a - b;
    case Op::Mul: return a * b;
    case Op::Div: return a / b;
    case Op::Neg: return -a;
    case Op::Call: return std::sqrt(a);
    default: return a;
    }
}

} // namespace

std::optional<double> realConstantOf(const Expr& expr) {
    if (expr->lanes > 1 || !isFloating(expr->type))
        return {};
    if (expr->type == Type::F64)
        return folded<double>(expr);
    return expr->type == Type::F32 || expr->op == Op::Real ? folded<float>(expr) : std::nullopt;
}

std::string realLiteral(double value, Type type) {
    const std::string suffix = type == Type::F64 ? "lf" : "";
    if (!std::isfinite(value))
        return fmt::format("({} / 0.0{})", std::isnan(value) ? "0.0" : value > 0 ? "1.0" : "-1.0", suffix);
    const std::string digits = type == Type::F64 ? fmt::to_string(value) : fmt::to_string(static_cast<float>(value));
    return digits + (digits.find_first_of(".e") == std::string::npos ? ".0" : "") + suffix;
}

std::string integerLiteral(std::int64_t value, Type type) {
    if (type == Type::U32)
        return fmt::format("{}u", static_cast<std::uint32_t>(value));
    if (type == Type::U64)
        return fmt::format("{}ul", static_cast<std::uint64_t>(value));
    if (value == std::numeric_limits<std::int64_t>::min())
        return fmt::format("({}l - 1l)", value + 1);
    return std::to_string(value) + (type == Type::I64 || value != static_cast<std::int32_t>(value) ? "l" : "");
}

} // namespace loopscope::glsl
