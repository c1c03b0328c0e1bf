// The function in which a nest stands, as plain C that needs no other file.
#pragma once

#include "frontend/frontend.h"

namespace loopscope {

/// In all its text, the 16-bit floating types have these names, as compilers differ in which of them they have.
inline constexpr const char* portableBf16 = "loopscope_bf16";
inline constexpr const char* portableF16 = "loopscope_f16";

struct EnclosingFunction {
    struct Parameter {
        std::string name;
        std::string declaration;
        /// Without a name. C++ has no arrays of variable length, so it takes a pointer to their first number.
        std::string typeInCpp;
    };
    std::string result;
    std::vector<Parameter> parameters;
    /// The system headers and the definitions that those need.
    std::string headers;
    std::string types;
    /// It does nothing but run the nest, and each of the kernel's arguments is a parameter.
    bool isOnlyTheNest = false;

    // Otherwise: the macros, types, globals and helpers that it uses, and its body on either side of the nest.
    std::string above;
    std::string beforeNest;
    std::string afterNest;
    std::string below;
};

/// A failure's message completes "…, because …".
Result<EnclosingFunction> enclosingFunctionOf(const Kernel& kernel, const ReadOptions& options);

/// The identifiers and keywords of C text.
std::set<std::string> wordsIn(const std::string& text);
std::string withWordReplaced(const std::string& text, const std::string& word, const std::string& replacement);

} // namespace loopscope
