// Which of C's identifiers GLSL can keep. Names that start with "ls_" are the generated code's own.
#pragma once

#include <set>
#include <string>

namespace loopscope::glsl {

/// GLSL's keywords, and the built-in functions that generated code calls.
std::set<std::string> reservedWords();

/// The name without what GLSL forbids: prefixes such as "gl_", double underscores, and letters beyond ASCII.
std::string legalName(const std::string& name);

} // namespace loopscope::glsl
