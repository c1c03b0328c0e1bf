// Functions that generated GLSL defines for itself, where the language has none with C's meaning or accuracy.
#pragma once

#include <set>
#include <string>

namespace loopscope::glsl {

/// The definition of `ls_NAME` for arguments of a GLSL type, or empty if there is none.
std::string definitionOf(const std::string& name, const std::string& type);

class Library {
public:
    /// Defines the function and those that it calls, and gives its identifier. Empty if there is none.
    std::string use(const std::string& name, const std::string& type);
    const std::string& text() const { return text_; }

private:
    std::set<std::pair<std::string, std::string>> defined_;
    std::string text_;
};

} // namespace loopscope::glsl
