// A bare loop nest, as on a slide, gets a function around it and declarations for the names that it uses.
#pragma once

#include "frontend/unit.h"

namespace loopscope::frontend {

struct Completion {
    std::string text;
    int firstLine = 0;  ///< The user's line before which the function's head went.
    int addedLines = 0; ///< The lines of that head.

    /// From places in `text` to places in the user's file.
    void restore(SourceRange& range) const;
    void restore(Failure& failure, const std::string& path) const;
};

/// Nothing unless the file has a loop outside any function. If what it has does not compile, nor does the result.
std::optional<Completion> completionOf(const Unit& unit, const ReadOptions& options);

} // namespace loopscope::frontend
