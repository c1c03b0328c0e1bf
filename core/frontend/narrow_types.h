// The 16-bit floating types, read by gcc's rule of excess precision: their values, literals too, are floats, and are
// rounded only by an assignment, a cast, or on the way into or out of a function.
#pragma once

#include <array>
#include <string>

namespace loopscope::frontend {

inline constexpr std::array narrowTypeWords{"__bf16", "_Float16", "__fp16"};

/// "0.1f" for the literal "0.1f16". Any other token stays as it is.
std::string withWideSuffix(const std::string& token);

} // namespace loopscope::frontend
