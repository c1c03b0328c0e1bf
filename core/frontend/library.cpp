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
        "acos",     "acosh", "asin", "asinh",     "atan",   "atan2",     "atanh",     "cbrt",  "ceil",
        "copysign", "cos",   "cosh", "erf",       "erfc",   "exp",       "exp2",      "expm1", "fabs",
        "fdim",     "floor", "fma",  "fmax",      "fmin",   "fmod",      "hypot",     "log",   "log10",
        "log1p",    "log2",  "logb", "nextafter", "pow",    "remainder", "rint",      "round", "sin",
        "sinh",     "sqrt",  "tan",  "tanh",      "tgamma", "trunc",     "nearbyint", "lrint", "lround"};
    std::string name = plainName(function);
    if (!families.contains(name) && name.ends_with('f'))
        name.pop_back();
    return families.contains(name) ? std::optional(name) : std::nullopt;
}

bool isKnownFunction(const std::string& function) {
    static const std::set<std::string> others{"abs",       "labs",   "llabs",  "min",    "max",
                                              "clamp",     "isnan",  "inf",    "inff",   "huge_val",
                                              "huge_valf", "expect", "memset", "memcpy", "prefetch"};
    return mathFamilyOf(function) || others.contains(plainName(function));
}

const Node* unknownCallIn(const Node& code) {
    const Node* found = nullptr;
    walkWithHelpers(code, [&](const Node& each) {
        const bool isUnknown = each.kind == Node::Kind::Call
                                   ? each.helper == nullptr
                                   : each.kind == Node::Kind::LibraryCall && !isKnownFunction(each.text);
        found = found == nullptr && isUnknown ? &each : found;
    });
    return found;
}

void refuseCall(const Node& call) {
    if (call.kind == Node::Kind::Call)
        refuse(call.span,
               message("The call of %1 cannot be followed: it is not a plain function of this file.", call.text));
    if (call.text.starts_with("__assert"))
        refuse(call.span,
               message("assert may end the program inside the loop nest. Define NDEBUG (-D) to turn it off."));
    refuse(call.span,
           message("The loop nest calls %1, whose effects are not known. It can call the functions that this file "
                   "defines, and those of <math.h> that compute a real number from others.",
                   plainName(call.text)));
}

} // namespace loopscope::frontend
