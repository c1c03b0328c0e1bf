// Users' text and the engine's values as C.
#pragma once

#include "ir/expr.h"

namespace loopscope::exporting {

/// Whole lines of `//` comment, wrapped. Nothing in the text can end the comment or carry it on.
std::string commentOf(const std::string& text, const std::string& indent = {});
std::string stringLiteralOf(const std::string& text);
/// The cells of a table, as a list of literals.
std::string literalsOf(Type type, const std::vector<std::uint8_t>& bytes);
std::string literalOf(double value);

/// With numbers in place of the source's macros.
Expr withoutMacros(const Expr& index);

/// "a, b", or `none` if there are no parts.
std::string listOf(const std::vector<std::string>& parts, const std::string& none = {});

} // namespace loopscope::exporting
