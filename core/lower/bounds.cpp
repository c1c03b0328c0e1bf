#include "lower/bounds.h"

#include <algorithm>
#include <cstdlib>

namespace loopscope {
namespace {

/// Gives the bound's terms the spelling that they have in the source.
Expr respelled(const Expr& bound, const std::string& counter, const std::vector<ActiveLeaf>& leaves) {
    if (bound->op == Op::Min || bound->op == Op::Max)
        return binary(bound->op, respelled(bound[0], counter, leaves), respelled(bound[1], counter, leaves));
    for (const ActiveLeaf& active : leaves)
        for (const Expr& condition : active.leaf->domain)
            if (isComparison(condition->op) && condition[0] == named(counter) && constantOf(condition[1] - bound) == 0)
                return condition[1];
    return bound;
}

/// For the end of a loop that starts at zero or above: below zero, either rounding leaves the loop empty.
Expr truncating(const Expr& end) {
    if (end->op == Op::Min || end->op == Op::Max)
        return binary(end->op, truncating(end[0]), truncating(end[1]));
    return end->op == Op::FloorDiv ? binary(Op::Div, end[0], end[1]) : end;
}

bool hasMarks(const Loop& loop) {
    return loop.unroll != 1 || loop.jam != 1 || loop.lanes != 1;
}

/// The inequality at the corner of the leaf's tile where it is hardest to meet, if it speaks of a wanted loop and of
/// no inner loop but tile loops.
std::optional<Expr> atHardestCorner(const Expr& condition, const ActiveLeaf& active, bool onlyMarked) {
    const Op op = condition->op;
    if (op != Op::Lt && op != Op::Le && op != Op::Gt && op != Op::Ge)
        return std::nullopt;
    const LinearForm slack(op == Op::Lt || op == Op::Le ? condition[1] - condition[0] : condition[0] - condition[1]);
    Substitution corner;
    bool wanted = false;
    for (const Loop* loop : active.loops) {
        const std::optional<std::int64_t> coefficient = slack.coefficientOf(loop->name);
        if (!mentions(condition, loop->name))
            continue;
        if (!coefficient || loop->blockSize == 0)
            return std::nullopt;
        corner[loop->name] = integer(*coefficient > 0 ? 0 : loop->blockSize - 1);
        wanted = wanted || !onlyMarked || hasMarks(*loop);
    }
    return wanted ? std::optional(substitute(condition, corner)) : std::nullopt;
}

} // namespace

bool ActiveLeaf::dependsOnLoops(const Expr& expr, std::size_t from) const {
    return std::any_of(loops.begin() + static_cast<std::ptrdiff_t>(from), loops.end(),
                       [&](const Loop* loop) { return mentions(expr, loop->name); });
}

std::optional<poly::Range> rangeFor(const ActiveLeaf& active, const poly::Set& known, bool tight) {
    const std::string& counter = active.loops.front()->name;
    if (!tight) {
        std::vector<Expr> own = active.leaf->domain;
        std::erase_if(own, [&](const Expr& condition) {
            return !mentions(condition, counter) || active.dependsOnLoops(condition, 1);
        });
        const auto range = poly::rangeOf(poly::setOf(own), counter, known);
        if (!range || (range->begin && range->end))
            return range;
    }
    std::vector<std::string> inner;
    std::for_each(active.loops.begin() + 1, active.loops.end(), [&](const Loop* loop) { inner.push_back(loop->name); });
    return poly::rangeOf(poly::without(active.domain, inner), counter, known);
}

Header headerFor(const Loop& loop, const poly::Range& range, const std::vector<ActiveLeaf>& leaves,
                 const poly::Set& known) {
    const Expr counter = named(loop.name);
    const std::int64_t stride = std::abs(loop.step);
    const auto isInPhase = [&](const Expr& value) {
        return compare(Op::Eq, remainder(value - loop.phase, stride), integer(0));
    };
    const poly::Set inside = known & poly::setOf({binary(Op::Ge, counter, range.begin),
                                                  binary(Op::Lt, counter, range.end), isInPhase(counter)});

    const bool upwards = loop.step > 0;
    Expr first = upwards ? range.begin : range.end - 1;
    if (stride > 1 && !poly::implies(known, isInPhase(first)))
        first = upwards ? first + floorRemainder(loop.phase - first, stride)
                        : first - floorRemainder(first - loop.phase, stride);
    Expr end = poly::simplifyWithin(upwards ? range.end : range.begin - 1, known);
    if (upwards && poly::implies(known, compare(Op::Ge, range.begin, integer(0))))
        end = truncating(end);
    return {{.counter = loop.name,
             .begin = respelled(poly::simplifyWithin(first, known), loop.name, leaves),
             .end = respelled(end, loop.name, leaves),
             .step = loop.step},
            poly::coalesced(inside)};
}

std::vector<Expr> fullTileConditions(const std::vector<ActiveLeaf>& leaves, const poly::Set& known) {
    // Where some tile loops are unrolled or in vectors, the others' lengths do not matter, and should not send a tile
    // down the slow path.
    const bool onlyMarked = std::ranges::any_of(leaves, [](const ActiveLeaf& active) {
        return std::ranges::any_of(active.loops,
                                   [](const Loop* loop) { return loop->blockSize > 0 && hasMarks(*loop); });
    });
    std::vector<Expr> conditions;
    for (const ActiveLeaf& active : leaves) {
        for (const Expr& condition : active.leaf->domain) {
            const std::optional<Expr> corner =
                active.leaf->statement == prefetchLeaf ? std::nullopt : atHardestCorner(condition, active, onlyMarked);
            if (corner && !constantOf(*corner) && std::ranges::count(conditions, *corner) == 0 &&
                poly::holdsSomewhere(known, *corner))
                conditions.push_back(*corner);
        }
    }
    return poly::holdsSomewhere(known, allOf(conditions)) ? withoutImplied(conditions, known) : std::vector<Expr>();
}

std::vector<Expr> withoutImplied(std::vector<Expr> conditions, const poly::Set& known) {
    std::erase_if(conditions, [&](const Expr& condition) { return poly::implies(known, condition); });
    for (auto index = std::ssize(conditions); index-- > 0 && conditions.size() > 1;) {
        std::vector<Expr> others = conditions;
        others.erase(others.begin() + index);
        if (poly::implies(known & poly::setOf(others), conditions[index]))
            conditions = others;
    }
    return conditions;
}

} // namespace loopscope
