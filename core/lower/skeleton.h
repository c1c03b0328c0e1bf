// Finds the loops' bounds and the statements' guards, and sets full tiles and the ends of fused loops apart.
//
// A bound may admit too many iterations but never too few. Whatever the bounds and tests around a leaf do not imply
// of its domain becomes a guard, so the code is right however well the bounds turn out.
#pragma once

#include "lower/draft.h"

namespace loopscope {

/// What holds at a place in the code.
struct Scope {
    poly::Set known;
    std::vector<Expr> settled; ///< Conditions of domains that `known` is already seen to imply.
    bool mayVersion = true;
    bool maySeparate = true;
    bool inPartialTile = false;
};

/// The code for these items, without the declarations of the loop that holds them.
Block skeletonOf(const Draft& draft, const std::vector<Node>& items, const Scope& scope);
/// The code for the whole nest.
Block skeletonOf(const Draft& draft, const Scope& scope);

/// The loop's header by itself, and the scope inside it; nothing if it never runs.
std::optional<std::pair<For, Scope>> headerOf(const Draft& draft, const Node& loop, const Scope& scope);

} // namespace loopscope
