#include "frontend/library.h"

#include <set>

namespace loopscope::frontend {

std::string plainName(const std::string& function) {
    for (const std::string_view prefix : {"__builtin_", "__tg_"})
        if (function.starts_with(prefix))
            return function.substr(prefix.size());
    return function;
}

std::optional<std::string> mathFamilyOf(const std::string& function) {
    static const std::set<std::string> families{
        "acos", "acosh", "asin",  "asinh", "atan",  "atan2", "atanh", "cbrt", "ceil",      "copysign", "cos",
        "cosh", "erf",   "erfc",  "exp",   "exp2",  "expm1", "fabs",  "fdim", "floor",     "fma",      "fmax",
        "fmin", "fmod",  "hypot", "log",   "log10", "log1p", "log2",  "logb", "nextafter", "pow",      "remainder",
        "rint", "round", "sin",   "sinh",  "sqrt",  "tan",   "tanh",  "tgamma", "trunc", "nearbyint", "lrint", "lround"};
    std::string name = plainName(function);
    if (!families.contains(name) && name.ends_with('f'))
        name.pop_back();
    return families.contains(name) ? std::optional(name) : std::nullopt;
}

bool isKnownFunction(const std::string& function) {
    static const std::set<std::string> others{"abs", "labs", "llabs",    "min",       "max",    "isnan",
                                              "inf", "inff", "huge_val", "huge_valf", "expect", "memset", "memcpy"};
    return mathFamilyOf(function) || others.contains(plainName(function));
}

} // namespace loopscope::frontend
