// The array accesses of a leaf at given sizes, gathered by the iterations in which they happen.
#pragma once

#include "cache/region.h"
#include "ir/program.h"

namespace loopscope::cache {

struct Access {
    const Variable* array = nullptr;
    /// The subscripts that counters decide. Pitches are in cells.
    std::vector<Axis> axes;
    /// The dimensions whose subscript comes from data, in their whole extent.
    std::vector<Run> unknown;
    /// The loops with which those subscripts can change.
    std::set<std::string> unknownVariesWith;
    /// False under a condition on data.
    bool certain = true;
};

/// Accesses that share their conditions on the counters.
struct Site {
    std::vector<const Loop*> loops; ///< Those around the leaf, outermost first.
    std::vector<Expr> conditions;
    std::vector<Expr> ties; ///< As Region wants them.
    std::vector<Access> accesses;
};

/// The first site has the leaf's own domain. Others stand for guarded operands, as in `i > 0 ? A[i - 1] : 0`.
std::vector<Site> sitesOf(const Placed& leaf, const Program& program, const Values& sizes);

Substitution substitutionOf(const Values& values);
/// A value for each size of the kernel, and for nothing else.
Values completeSizes(const Program& program, const Values& given);

} // namespace loopscope::cache
