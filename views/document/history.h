// The list of steps as the user edits it, and as a .sched file. Comments stay with their steps, and a disabled step is
// saved as the comment `# off: STEP`, so the command line reads the same file.
#pragma once

#include "transform/step.h"

namespace loopscope::views {

struct Entry {
    Step step;
    bool enabled = true;
    int id = 0;         ///< Stays the same through edits and moves. Given by the document, from 1.
    std::string before; ///< Whole comment lines and blank lines.
    std::string after;  ///< The comment at the end of its line.
};

struct History {
    std::vector<Entry> entries;
    std::string footer;

    std::string text() const;
};

struct ParsedHistory {
    /// What is no step is kept in it as the comment `# not a step: TEXT`.
    History history;
    std::vector<Failure> unread; ///< Why, for each of those. All have a location.
};

ParsedHistory parseHistory(const std::string& text);

} // namespace loopscope::views
