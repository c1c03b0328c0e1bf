// The most promising next steps, from the dependences and the cache model alone. Nothing is built or run.
#pragma once

#include "cache/hierarchy.h"
#include "ir/program.h"
#include "runner/report.h"

namespace loopscope::tune {

struct Suggestion {
    /// One step, after any that it needs first, such as a `split`. They have passed the legality check.
    std::vector<std::string> steps;
    Message reason; ///< A sentence or two, with modelled figures.
};

/// Up to three, the best first. None changes the rounding unless the program already allows that. `threads` is as in
/// MeasureOptions. Safe to call from any thread.
Result<std::vector<Suggestion>> suggest(const Program& program, const Values& sizes, const Device& device, int threads,
                                        const CacheHierarchy& caches);

} // namespace loopscope::tune
