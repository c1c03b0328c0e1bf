// How much memory each loop touches, and which cache holds that. These figures are modelled, not measured.
#pragma once

#include "cache/hierarchy.h"
#include "ir/program.h"

namespace loopscope {

struct Footprint {
    struct Share {
        std::string array;
        std::int64_t bytes = 0; ///< In whole cache lines.
        bool exact = true;
    };
    std::vector<Share> arrays; ///< In the kernel's order.
    std::int64_t bytes = 0;
    /// The nearest level that holds it, as an index of the hierarchy; none if only memory does.
    std::optional<std::size_t> fits;
    /// False where the figure is an upper bound, as for indirect subscripts.
    bool exact = true;
    /// The values of the loops that stand still meanwhile. Empty if the loop never runs.
    Values position;
};

struct LoopFootprint {
    std::string loop;
    int depth = 0;
    std::int64_t trips = 0;
    Footprint whole;     ///< One run of the loop, from its first iteration to its last.
    Footprint iteration; ///< One iteration.
};

/// One entry for each of `loopsOf(program.body)`. Safe to call from any thread.
Result<std::vector<LoopFootprint>> footprints(const Program& program, const Values& sizes,
                                              const CacheHierarchy& caches);
/// Likewise for one loop, which the program has.
Result<LoopFootprint> footprintOf(const Program& program, const std::string& loop, const Values& sizes,
                                  const CacheHierarchy& caches);
/// Of one call, in the arrays themselves even where they are staged.
Result<Footprint> wholeFootprint(const Program& program, const Values& sizes, const CacheHierarchy& caches);

} // namespace loopscope
