// The ranges of a draft's loops, and the test for a full tile.
#pragma once

#include "lower/draft.h"

namespace loopscope {

/// A leaf that can run in the current scope, with the loops between the scope and it.
struct ActiveLeaf {
    const Leaf* leaf = nullptr;
    std::vector<const Loop*> loops;
    poly::Set domain;

    bool dependsOnLoops(const Expr& expr, std::size_t from = 0) const;
};

/// The range of the outermost of the leaf's loops. It keeps to the source's bounds where there are any, unless `tight`.
std::optional<poly::Range> rangeFor(const ActiveLeaf& leaf, const poly::Set& known, bool tight);

/// A header that takes the loop's values in the range, and what holds inside it.
struct Header {
    For head;
    poly::Set inside;
};
Header headerFor(const Loop& loop, const poly::Range& range, const std::vector<ActiveLeaf>& leaves,
                 const poly::Set& known);

/// Conditions under which the tile loops of these leaves run their whole length. Empty if nothing is to be gained.
std::vector<Expr> fullTileConditions(const std::vector<ActiveLeaf>& leaves, const poly::Set& known);

/// The conditions without those that `known` and the others imply.
std::vector<Expr> withoutImplied(std::vector<Expr> conditions, const poly::Set& known);

} // namespace loopscope
