// Single runs of a program's leaves, and the orders between them.
//
// Questions about two or three runs at once are sets over renamed loops: each run has a role, and its own copy of
// every loop's name.
#pragma once

#include "analysis/access.h"
#include "ir/program.h"
#include "poly/sets.h"

#include <array>

namespace loopscope {

class LeafModel {
public:
    LeafModel(const Program& program, Placed placed, std::size_t position);

    const Node* node() const { return placed_.node; }
    const Leaf& leaf() const { return placed_.node->leaf; }
    const std::vector<const Loop*>& loops() const { return placed_.around; }
    /// Its place among the program's leaves, from top to bottom.
    std::size_t position() const { return position_; }
    /// With the subscripts of the program's storage, in terms of its loops.
    const std::vector<Access>& accesses() const { return accesses_; }
    bool uses(const std::string& array) const;
    bool isInside(const Loop* loop) const;

    Expr rename(const Expr& expr, int role) const;
    Expr counter(std::size_t depth, int role) const;
    /// The runs of this leaf, over the program's loops and the source's counters together.
    const poly::Set& runs(int role) const;

private:
    static constexpr int roles = 3;

    const Program& program_;
    Placed placed_;
    std::size_t position_;
    std::vector<Access> accesses_;
    std::array<Substitution, roles> renamings_;
    mutable std::array<poly::Set, roles> runs_;
};

std::vector<LeafModel> modelsOf(const Program& program);

/// One access in one run of a leaf.
struct Touch {
    const LeafModel* leaf = nullptr;
    const Access* access = nullptr;
    int role = 0;
};

/// Whether threads, work-groups or work-items run its iterations, in no order.
inline bool runsAtOnce(const Loop& loop) {
    return loop.parallel || loop.axis;
}

/// How many loops surround both.
std::size_t sharedDepth(const LeafModel& a, const LeafModel& b);

/// Both are in the same iteration of their outermost `depth` loops.
Expr sameIteration(const Touch& a, const Touch& b, std::size_t depth);
/// Both are the same run of one leaf.
Expr sameRun(const Touch& a, const Touch& b);
/// Both happen, and their subscripts may be equal.
Expr sameCell(const Touch& a, const Touch& b);
/// `a` comes before `b` in the source.
Expr precedesInSource(const Kernel& kernel, const Touch& a, const Touch& b);
/// The program does not make sure that `a` comes before `b`. Nothing is assumed about where the groups of a jammed or
/// vector loop start, which leaves lowering free to peel, version and finish such loops as it likes.
Expr mayNotPrecede(const Touch& a, const Touch& b);

/// The most lanes that a vector loop is ever given.
constexpr int widestVectorBytes = 64;
/// The lanes of a vector loop on a device with vectors of that many bytes.
int lanesOf(const Node& loop, int vectorBytes);

} // namespace loopscope
