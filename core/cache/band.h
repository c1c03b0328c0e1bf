// The loops that "Fit to cache" tiles, and the footprint of a tile of them.
#pragma once

#include "cache/footprint.h"
#include "transform/step.h"

namespace loopscope::cache {

struct Band {
    struct Member {
        std::string loop;
        std::int64_t trips = 1;
        /// The iterations that cross one line of an array whose rows it walks; otherwise 1.
        std::int64_t grain = 1;
    };
    using Tile = std::vector<std::int64_t>;

    std::vector<std::string> preparation; ///< The steps that make it tilable, such as a `split` or a `skew`.
    Program program;                      ///< After those.
    std::vector<Member> members;          ///< Outermost first.
    Message obstacle;                     ///< Why it lacks some loops of its nest, if it does.

    /// "tile i=32 j=64"
    std::string stepFor(const Tile& tile) const;
    Footprint footprintOf(const Tile& tile, const Values& sizes, const CacheHierarchy& caches) const;
};

/// The few innermost loops that have most of the iterations, the busiest first.
std::vector<std::string> busyLoopsOf(const Program& program, const Values& sizes);

/// The most loops of that nest that can be tiled together. Where it has tiles already, they are those around the tiles
/// if a tile fits in `bytes`, and else those within. Fails with Kind::Refused if there are no two.
Band bandOf(const Program& program, const Placed& innermost, const Values& sizes, const CacheHierarchy& caches,
            std::int64_t bytes);

/// "i_i@2" for "i@2".
std::string innerPartOf(const std::string& loop);

} // namespace loopscope::cache
