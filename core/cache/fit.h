// "Fit to cache": tile sizes for one level, or nested tiles for all, as ordinary steps.
#pragma once

#include "cache/misses.h"

namespace loopscope {

struct CacheFit {
    struct Tile {
        std::size_t level = 0;
        std::string step;
        std::int64_t bytes = 0; ///< Its footprint.
    };
    /// They go after the program's, less the last `replaces` of those: tiles whose sizes they choose anew. There are
    /// none if tiling would not help.
    std::vector<std::string> steps;
    std::size_t replaces = 0;
    std::vector<Tile> tiles; ///< Nest by nest, and outermost first.
    Simulation before;       ///< Of the program as it was given.
    Simulation after;
    std::vector<Message> sentences;
};

/// It is told the innermost loop of each nest that is tried.
using FitProgress = std::function<void(const std::string& loop)>;

/// Without a level, for each that the data does not fit. Safe to call from any thread; it can take seconds.
Result<CacheFit> fitToCache(const Program& program, const Values& sizes, const CacheHierarchy& caches,
                            std::optional<std::size_t> level, SimulationOptions options,
                            const FitProgress& onNest = {});

} // namespace loopscope
