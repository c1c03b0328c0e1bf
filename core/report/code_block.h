// Code as numbered, coloured lines. Copying it from the page gives the code alone.
#pragma once

#include "report/html.h"

namespace loopscope::report {

/// Lines count from 1.
struct CodeBlock {
    std::string text;
    /// Long stretches before the first of these and after the last are folded away.
    std::set<int> marked;
    std::map<int, std::string> margins;
};

Html htmlOf(const CodeBlock& block);

std::vector<std::string> linesOf(const std::string& text);
/// Both ends are included.
std::set<int> linesFrom(int first, int last);

} // namespace loopscope::report
