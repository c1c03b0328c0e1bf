// Assembly has no nesting to show its loops, so a margin does: a stripe in the colour of each line's loop, and an arrow
// at each spill. Remainder code gets a tinted ground.
#pragma once

#include "ir/listing.h"
#include "ir/program.h"

namespace loopscope::views {

class CodeEditor;

/// `spills` are lines, from 0. Without a program, the margin is emptied and hidden.
void showLoopMargin(CodeEditor& editor, const Program* program, const Listing& listing, const std::vector<int>& spills);

/// The lines that have the arrow.
std::vector<int> markedSpills(const CodeEditor& editor);

} // namespace loopscope::views
