// Builds the original so that loading and calling it can run nothing but the loop nest. The front end has looked at the
// same text, but through another compiler, and macros can show each compiler different code. So these checks are on
// what this compiler makes of it: its preprocessor's output, and the symbols that the built library needs.
#pragma once

#include "runner/compiler.h"

namespace loopscope::runner {

/// As `compile`. Fails with Kind::Input if the text after `ownTextMark` could run other code. A source without that
/// mark is all Loopscope's own.
Descriptor compileScreened(const std::string& source, const Toolchain& tools, Worker& worker);

/// Lines to put before OpenCL C for a driver that runs it in this process. They make assembly and the like errors.
std::string openClScreen();

} // namespace loopscope::runner
