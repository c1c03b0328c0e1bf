#include "transform/marks.h"

#include "analysis/contraction.h"
#include "analysis/instance.h"
#include "analysis/ranges.h"
#include "transform/editing.h"

#include <algorithm>

namespace loopscope {
namespace {

constexpr std::int64_t mostStatementCopies = 8192;
constexpr std::size_t deepestNesting = 24;

void checkExact(const std::vector<Node>& body, const std::string& array) {
    for (const Placed& placed : leavesOf(body))
        for (const Access& access : accessesOf(placed.node->leaf.body))
            if (access.array() == array && !access.isExact())
                refuse(message("it cannot be proven which cells of %1 are used, as a subscript depends on data", array),
                       array);
}

void checkStagings(const Program& program, const std::vector<Staging>& stagings, const std::vector<Node>& body) {
    for (const Staging& staging : stagings) {
        checkExact(body, staging.array);
        checkCellsExist(*program.find(staging.array), body);
    }
}

std::int64_t copiesOfBody(const Program& program, const Node& node) {
    const Loop& loop = *node.loop;
    if (loop.unroll != Loop::wholly)
        return std::int64_t{loop.unroll} * loop.jam;
    if (loop.parallel)
        refuse(message("the loop %1 cannot both run on threads and be unrolled wholly", loop.name));
    const poly::Set known = assumedSizes(program);
    const std::optional<poly::Range> range = rangeOf(node, known);
    const std::optional<std::int64_t> trips = range ? mostTrips(node, *range, known) : 0;
    if (!trips)
        refuse(message("no constant bounds the trip count of %1, so it cannot be unrolled wholly; give a factor, or "
                       "strip or specialize it first",
                       loop.name));
    return loop.lanes == 1 ? *trips : *trips / lanesOf(node, 16) + 1;
}

void checkVectorLoop(const Node& node) {
    const Loop& loop = *node.loop;
    if (!loop.stagings.empty() || !loop.prefetches.empty())
        refuse(message("the vector loop %1 cannot also stage or prefetch; do that at a loop around it", loop.name));
    for (const Placed& placed : nodesOf(node.body)) {
        const std::optional<Loop>& inner = placed.node->loop;
        // A loop that is only unrolled wholly leaves no loop in the code.
        if (inner && (inner->unroll != Loop::wholly || marksOf(*inner).size() > 1))
            refuse(message("only an innermost loop can be vectorized, but %1 would hold the loop %2", loop.name,
                           inner->name));
        if (inner && loop.jam != 1)
            refuse(message("the vector loop %1 cannot also be jammed; unroll it instead", loop.name));
    }
}

/// Gives the number of statements in the generated code's main path.
std::int64_t checkBody(const Program& program, const std::vector<Node>& body, std::size_t depth) {
    std::int64_t statements = 0;
    for (const Node& node : body) {
        if (!node.loop) {
            ++statements;
            continue;
        }
        const Loop& loop = *node.loop;
        if (depth == deepestNesting)
            refuse(message("loops cannot be nested more than %1 deep", deepestNesting));
        if (loop.lanes != 1)
            checkVectorLoop(node);
        checkStagings(program, loop.stagings, node.body);
        for (const Prefetch& prefetch : loop.prefetches)
            checkExact(node.body, prefetch.array);
        const std::int64_t copies = std::min(copiesOfBody(program, node), mostStatementCopies + 1);
        statements += copies * checkBody(program, node.body, depth + 1);
        if (statements > mostStatementCopies)
            refuse(message("the code would hold more than %1 copies of statements", mostStatementCopies));
    }
    return statements;
}

} // namespace

void checkCellsExist(const Variable& array, const std::vector<Node>& body) {
    if (!array.extentInferred && std::ranges::all_of(array.extents, isQuasiAffine))
        return;
    // With no declared extent to stay within, only cells that the source is sure to touch may be copied.
    checkExact(body, array.name);
    const TouchedCells cells = touchedCells(body, array.name);
    if (!poly::isSubset(cells.read | cells.written, cells.certain))
        refuse(message("it cannot be proven that %1 has all the cells that are used only under a condition on data",
                       array.name),
               array.name);
}

void checkMarks(const Program& program) {
    checkStagings(program, program.stagings, program.body);
    contractionsOf(program, program.precisions);
    checkBody(program, program.body, 0);
}

} // namespace loopscope
