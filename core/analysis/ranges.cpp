#include "analysis/ranges.h"

#include "analysis/access.h"

#include <cstdlib>

namespace loopscope {
namespace {

std::vector<std::string> namesOf(const std::vector<const Loop*>& loops) {
    std::vector<std::string> names;
    names.reserve(loops.size());
    for (const Loop* loop : loops)
        names.push_back(loop->name);
    return names;
}

poly::Set cellsOf(const Access& access, const Placed& placed) {
    std::vector<Expr> conditions = placed.node->leaf.domain;
    conditions.push_back(allOf(access.conditions));
    for (std::size_t axis = 0; axis < access.element->operands.size(); ++axis)
        if (isQuasiAffine(access.element[axis]))
            conditions.push_back(binary(Op::Eq, named(cellName(axis)), access.element[axis]));
    return poly::without(poly::setOf(conditions), namesOf(placed.around));
}

} // namespace

std::vector<Expr> assumptionsOf(const Program& program) {
    std::vector<Expr> assumptions = program.kernel->preconditions;
    for (const auto& [size, value] : program.fixedSizes)
        assumptions.push_back(binary(Op::Eq, named(size), integer(value)));
    return assumptions;
}

poly::Set assumedSizes(const Program& program) {
    std::vector<Expr> conditions = assumptionsOf(program);
    std::erase_if(conditions, [](const Expr& condition) { return !isQuasiAffine(condition); });
    return poly::setOf(conditions);
}

std::vector<std::string> sizeNames(const Kernel& kernel) {
    std::vector<std::string> names;
    for (const Variable& variable : kernel.variables)
        if (variable.role == Variable::Role::Size)
            names.push_back(variable.name);
    return names;
}

poly::Set activeSet(const Node& loop) {
    poly::Set active = poly::nothing();
    for (const Placed& placed : leavesOf(loop.body))
        active = active | poly::without(poly::setOf(placed.node->leaf.domain), namesOf(placed.around));
    return active;
}

std::optional<poly::Range> rangeOf(const Node& loop, const poly::Set& known) {
    return poly::rangeOf(activeSet(loop), loop.loop->name, known);
}

std::optional<std::int64_t> mostTrips(const Node& loop, const poly::Range& range, const poly::Set& known) {
    const poly::Set reached = known & poly::without(activeSet(loop), {loop.loop->name});
    const std::optional<std::int64_t> span = poly::greatest(reached, range.end - range.begin);
    const std::int64_t stride = std::abs(loop.loop->step);
    return span ? std::optional((*span + stride - 1) / stride) : std::nullopt;
}

TouchedCells touchedCells(const std::vector<Node>& body, const std::string& array) {
    TouchedCells cells;
    for (const Placed& placed : leavesOf(body)) {
        for (const Access& access : accessesOf(placed.node->leaf.body)) {
            if (access.array() != array)
                continue;
            const bool certain = !access.conditional && access.isExact();
            const poly::Set touched = cellsOf(access, placed);
            if (access.isWrite)
                cells.written = poly::coalesced(cells.written | touched);
            if (access.isWrite ? !certain : !access.covered)
                cells.read = poly::coalesced(cells.read | touched);
            if (certain)
                cells.certain = poly::coalesced(cells.certain | touched);
        }
    }
    return cells;
}

TouchedCells cellsToCopy(const std::vector<Node>& body, const std::string& array, const std::vector<Expr>& extents) {
    TouchedCells cells = touchedCells(body, array);
    if (!poly::isSubset(cells.read | cells.written, cells.certain)) {
        const poly::Set inside = poly::setOf(cellIsWithin(extents));
        cells.read = cells.read & inside;
        cells.written = cells.written & inside;
    }
    return cells;
}

bool updatesStandApart(const std::vector<Node>& body, const std::string& array) {
    std::set<Op> operators;
    poly::Set updated = poly::nothing();
    poly::Set others = poly::nothing();
    for (const Placed& placed : leavesOf(body)) {
        for (const Access& access : accessesOf(placed.node->leaf.body)) {
            if (access.array() != array)
                continue;
            poly::Set& cells = access.update ? updated : others;
            cells = cells | cellsOf(access, placed);
            if (access.update)
                operators.insert(*access.update);
        }
    }
    return operators.size() == 1 && poly::isEmpty(updated & others);
}

std::string cellName(std::size_t axis) {
    return "#cell" + std::to_string(axis);
}

Expr cellIsWithin(const std::vector<Expr>& extents) {
    std::vector<Expr> cell;
    while (cell.size() < extents.size())
        cell.push_back(named(cellName(cell.size())));
    return isWithin(cell, extents);
}

} // namespace loopscope
