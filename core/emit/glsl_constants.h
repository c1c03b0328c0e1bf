// Constants in GLSL. It has no hexadecimal reals, and glslang folds `float` constants in double precision, so that
// `double(0.1)` would not be C's `(double)0.1f`. They are therefore folded here, as C would.
#pragma once

#include "ir/expr.h"

namespace loopscope::glsl {

/// The value of a scalar `float` or `double` expression that has only constants in it.
std::optional<double> realConstantOf(const Expr& expr);

/// A literal of F32 or F64. It may start with a minus sign.
std::string realLiteral(double value, Type type);
std::string integerLiteral(std::int64_t value, Type type);

} // namespace loopscope::glsl
