#include "analysis/instance.h"

#include "analysis/dataflow.h"
#include "analysis/ranges.h"

#include <algorithm>
#include <cstdlib>

namespace loopscope {
namespace {

Expr sourceCounter(std::size_t depth, int role) {
    return named(sourceCounterName(depth, role));
}

/// Builds `mayNotPrecede`, from the outermost shared loop inwards.
class Disorder {
public:
    Disorder(const Touch& a, const Touch& b) : a_(a), b_(b), depth_(sharedDepth(*a.leaf, *b.leaf)) {}

    /// `inEarlierCopy`: an outer loop has put `a` in an earlier copy of the same jammed group.
    Expr from(std::size_t depth, bool inEarlierCopy) const {
        if (depth == depth_)
            return integer(!(a_.leaf->position() < b_.leaf->position() || (inEarlierCopy && inOneBlock())));
        const Loop& loop = *a_.leaf->loops()[depth];
        const Expr lead = leadAt(depth);
        // Jammed copies fill and empty their staging buffers together, so they cannot see each other's writes.
        const bool staged = std::ranges::count(loop.stagings, a_.access->array(), &Staging::array) > 0;
        std::vector<Expr> cases{binary(Op::Lt, lead, integer(0)),
                                allOf({binary(Op::Eq, lead, integer(0)),
                                       staged && inEarlierCopy ? integer(1) : from(depth + 1, inEarlierCopy)})};
        const auto within = [&](std::int64_t iterations, const Expr& risk) {
            cases.push_back(allOf({binary(Op::Gt, lead, integer(0)),
                                   binary(Op::Lt, lead, integer(iterations * std::abs(loop.step))), risk}));
        };
        // The cells of a block of sums are worked on together, and the blocks are tiles of the two loops.
        if (runsAtOnce(loop) || (loop.product && loop.product->role != ProductMark::Role::Depth))
            cases.push_back(binary(Op::Gt, lead, integer(0)));
        else if (loop.lanes != 1)
            within(lanes(loop), inEarlierCopy ? from(depth + 1, true) : inLockstep(depth + 1));
        else if (loop.jam != 1)
            within(loop.jam, staged ? integer(1) : from(depth + 1, true));
        return anyOf(cases);
    }

private:
    /// How far `b` is ahead of `a` in the shared loop at this depth.
    Expr leadAt(std::size_t depth) const {
        return (b_.leaf->counter(depth, b_.role) - a_.leaf->counter(depth, a_.role)) *
               (a_.leaf->loops()[depth]->step > 0 ? 1 : -1);
    }

    /// For two lanes of one vector, which go through the unrolled loops inside together.
    Expr inLockstep(std::size_t depth) const {
        if (depth == depth_)
            return integer(!lanesKeepOrder());
        return anyOf({binary(Op::Lt, leadAt(depth), integer(0)),
                      allOf({binary(Op::Eq, leadAt(depth), integer(0)), inLockstep(depth + 1)})});
    }

    std::int64_t lanes(const Loop& loop) const {
        // The device's width counts lanes of the loop's widest type, which is at least as wide as this one.
        return loop.lanes == Loop::deviceWidth ? widestVectorBytes / bytesOf(a_.access->element->type) : loop.lanes;
    }

    /// A vector loop runs one statement at a time, and an assignment reads all its lanes before it writes any.
    bool lanesKeepOrder() const {
        if (a_.leaf != b_.leaf)
            return a_.leaf->position() < b_.leaf->position();
        return a_.leaf->leaf().body.isAssignment() && !a_.access->isWrite && b_.access->isWrite;
    }

    /// Jamming copies neighbouring statements as one block. Siblings lie side by side in memory.
    bool inOneBlock() const {
        if (a_.leaf->loops().size() != depth_ || b_.leaf->loops().size() != depth_)
            return false;
        const auto [first, last] = std::minmax({a_.leaf->node(), b_.leaf->node()});
        return std::none_of(first, last, [](const Node& between) { return between.loop.has_value(); });
    }

    const Touch& a_;
    const Touch& b_;
    std::size_t depth_;
};

} // namespace

LeafModel::LeafModel(const Program& program, Placed placed, std::size_t position)
    : program_(program), placed_(std::move(placed)), position_(position), accesses_(accessesOf(leaf().body)) {
    for (int role = 0; role < roles; ++role)
        for (const Loop* loop : loops())
            renamings_[role][loop->name] = named(loop->name + "#" + std::to_string(role));
}

bool LeafModel::uses(const std::string& array) const {
    return std::ranges::count(accesses_, array, &Access::array) > 0;
}

bool LeafModel::isInside(const Loop* loop) const {
    return std::ranges::count(loops(), loop) > 0;
}

Expr LeafModel::rename(const Expr& expr, int role) const {
    return substitute(expr, renamings_[role]);
}

Expr LeafModel::counter(std::size_t depth, int role) const {
    return renamings_[role].at(loops()[depth]->name);
}

const poly::Set& LeafModel::runs(int role) const {
    if (!runs_[role]) {
        std::vector<Expr> conditions;
        for (const Expr& condition : leaf().domain)
            conditions.push_back(rename(condition, role));
        for (std::size_t depth = 0; depth < leaf().counters.size(); ++depth)
            conditions.push_back(binary(Op::Eq, sourceCounter(depth, role), rename(leaf().counters[depth], role)));
        runs_[role] = assumedSizes(program_) & poly::setOf(conditions);
    }
    return runs_[role];
}

std::vector<LeafModel> modelsOf(const Program& program) {
    std::vector<LeafModel> models;
    for (const Placed& placed : leavesOf(program.body))
        models.emplace_back(program, placed, models.size());
    return models;
}

std::size_t sharedDepth(const LeafModel& a, const LeafModel& b) {
    return std::ranges::mismatch(a.loops(), b.loops()).in1 - a.loops().begin();
}

Expr sameIteration(const Touch& a, const Touch& b, std::size_t depth) {
    std::vector<Expr> equations;
    equations.reserve(depth);
    for (std::size_t level = 0; level < depth; ++level)
        equations.push_back(binary(Op::Eq, a.leaf->counter(level, a.role), b.leaf->counter(level, b.role)));
    return allOf(equations);
}

Expr sameRun(const Touch& a, const Touch& b) {
    return a.leaf == b.leaf ? sameIteration(a, b, a.leaf->loops().size()) : integer(0);
}

Expr sameCell(const Touch& a, const Touch& b) {
    std::vector<Expr> conditions;
    for (const Touch* touch : {&a, &b})
        conditions.push_back(touch->leaf->rename(allOf(touch->access->conditions), touch->role));
    for (std::size_t axis = 0; axis < a.access->element->operands.size(); ++axis) {
        const Expr& first = a.access->element[axis];
        const Expr& second = b.access->element[axis];
        if (isQuasiAffine(first) && isQuasiAffine(second))
            conditions.push_back(compare(Op::Eq, a.leaf->rename(first, a.role), b.leaf->rename(second, b.role)));
    }
    return allOf(conditions);
}

Expr precedesInSource(const Kernel& kernel, const Touch& a, const Touch& b) {
    const int first = a.leaf->leaf().statement;
    const int second = b.leaf->leaf().statement;
    const std::vector<int>& loops = kernel.statements[first].loops;
    Expr order = integer(first < second);
    for (auto depth = std::ranges::mismatch(loops, kernel.statements[second].loops).in1 - loops.begin(); depth-- > 0;) {
        const Expr x = sourceCounter(depth, a.role);
        const Expr y = sourceCounter(depth, b.role);
        order = anyOf({binary(kernel.loops[loops[depth]].step > 0 ? Op::Lt : Op::Gt, x, y),
                       allOf({binary(Op::Eq, x, y), order})});
    }
    return order;
}

Expr mayNotPrecede(const Touch& a, const Touch& b) {
    return Disorder(a, b).from(0, false);
}

int lanesOf(const Node& loop, int vectorBytes) {
    if (loop.loop->lanes != Loop::deviceWidth)
        return loop.loop->lanes;
    int widest = 1;
    for (const Placed& placed : leavesOf(loop.body))
        visit(placed.node->leaf.body, [&](const Expr& node) {
            if (node->type != Type::Index)
                widest = std::max(widest, bytesOf(node->type));
        });
    return std::max(2, std::min(vectorBytes, widestVectorBytes) / widest);
}

} // namespace loopscope
