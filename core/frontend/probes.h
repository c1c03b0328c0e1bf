// Questions that only a compiler can answer about a kernel's file, or about C that was made from it.
#pragma once

#include "frontend/frontend.h"

namespace loopscope {

/// The first error that clang finds in a C file, if any. A call of an undeclared function is one.
std::optional<Failure> firstErrorIn(const std::string& source);

/// Whether these static assertions hold where the kernel's nest stands.
bool assertionsHoldAtNest(const std::string& assertions, const Kernel& kernel, const ReadOptions& options);

/// The kernel's file, and the headers that it includes but for the system's.
std::vector<std::string> filesOf(const Kernel& kernel, const ReadOptions& options);

} // namespace loopscope
