#include "lower/boxes.h"

#include "analysis/ranges.h"

namespace loopscope {
namespace {

void collectOrigins(const Expr& bound, std::vector<Expr>& origins) {
    if (bound->op == Op::Min || bound->op == Op::Max)
        for (const Expr& operand : bound->operands)
            collectOrigins(operand, origins);
    origins.push_back(bound);
}

/// The shortest side of constant length if there is one, else one that depends on the sizes alone. Where that would be
/// a tangle of minima and maxima, it is the array's whole `extent`.
Side sideAround(const Program& program, const poly::Set& cells, const std::string& cell, const Expr& extent) {
    std::vector<Expr> origins;
    collectOrigins(poly::rangeOf(cells, cell)->begin, origins);
    std::optional<Side> best;
    for (const Expr& origin : origins) {
        const auto last = poly::implies(cells, compare(Op::Ge, named(cell), origin))
                              ? poly::greatest(cells, named(cell) - origin)
                              : std::nullopt;
        if (last && (!best || *last + 1 < best->extent->value))
            best = {origin, integer(*last + 1)};
    }
    if (best)
        return *best;
    std::vector<std::string> kept = sizeNames(*program.kernel);
    kept.push_back(cell);
    const poly::Range range = *poly::rangeOf(poly::keeping(cells, kept), cell);
    constexpr int mostExtremes = 2;
    int extremes = 0;
    for (const Expr& bound : {range.begin, range.end})
        visit(bound, [&](const Expr& node) { extremes += node->op == Op::Min || node->op == Op::Max ? 1 : 0; });
    return extremes > mostExtremes && isQuasiAffine(extent) ? Side{integer(0), simplify(extent)}
                                                            : Side{range.begin, range.end - range.begin};
}

} // namespace

std::vector<Side> boxAround(const Program& program, const poly::Set& cells, const std::vector<Expr>& extents) {
    const std::size_t rank = extents.size();
    std::vector<Side> box;
    for (std::size_t axis = 0; axis < rank; ++axis) {
        std::vector<std::string> others;
        for (std::size_t other = 0; other < rank; ++other)
            if (other != axis)
                others.push_back(cellName(other));
        box.push_back(
            sideAround(program, poly::without(cells & assumedSizes(program), others), cellName(axis), extents[axis]));
    }
    return box;
}

Walk walkOver(Draft& draft, const std::vector<Side>& box, const poly::Set& cells) {
    Walk walk;
    Substitution subscripts;
    for (std::size_t axis = 0; axis < box.size(); ++axis) {
        const Side& side = box[axis];
        walk.cell.push_back(side.origin);
        if (constantOf(side.extent) != 1) {
            walk.axes.push_back(axis);
            walk.counters.push_back(freshCounter(draft, box.size() - 1 - axis));
            walk.extents.push_back(side.extent);
            walk.cell.back() = side.origin + named(walk.counters.back()) * side.stride;
        }
        subscripts[cellName(axis)] = walk.cell.back();
    }
    walk.domain = conjunctsOf(substitute(poly::conditionOf(cells), subscripts));
    return walk;
}

std::set<std::string> storageOf(const Draft& draft, const std::vector<Node>& body, const std::string& variable) {
    std::set<std::string> names;
    if (uses(body, variable))
        names.insert(variable);
    for (const Draft::Memory& memory : draft.memories)
        if (memory.source == variable && uses(body, memory.declaration.name) &&
            !findLoop(body, memory.stagedAt.value_or(memory.owner)))
            names.insert(memory.declaration.name);
    return names;
}

std::vector<Loop> snapshotOfLoops(const Draft& draft) {
    std::vector<Loop> loops;
    for (const Placed& placed : loopsOf(draft.program.body))
        loops.push_back(*placed.node->loop);
    return loops;
}

} // namespace loopscope
