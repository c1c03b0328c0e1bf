// The steps that might speed up one statement. They are generous: the cost model and the legality check weed them out.
#pragma once

#include "tune/rehearsal.h"
#include "tune/suggest_cost.h"
#include "tune/suggest_sketch.h"

namespace loopscope::tune::suggesting {

enum class Idea { Reorder, Vectorize, Jam, Tile, Stage, RegisterTile, Fuse, Parallel, Product, Constant };

struct Proposal {
    Idea idea = Idea::Reorder;
    int statement = 0;
    Sketch sketch;
    std::string loop; ///< The one that the idea is about, by its name after the steps.
    std::string array;
    /// A `vectorize` that the steps make way for. It counts for their rank.
    std::optional<Sketch> sequel;
};

/// `rehearsal` starts at the program.
std::vector<Proposal> proposalsFor(const Program& program, int statement, const Estimate& estimate,
                                   const Setting& setting, Rehearsal& rehearsal);

} // namespace loopscope::tune::suggesting
