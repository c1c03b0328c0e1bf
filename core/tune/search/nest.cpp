#include "tune/search/nest.h"

#include "poly/sets.h"

#include <algorithm>
#include <cstdlib>

namespace loopscope::tune {
namespace {

std::size_t mainItemsIn(const Node& loop) {
    return std::ranges::count(loop.body, false, &Node::peeled);
}

void addStatement(Nest& nest, const Leaf& leaf) {
    nest.statements.push_back(leaf.statement);
    for (const Access& access : accessesOf(leaf.body)) {
        if (access.isWrite && access.update)
            nest.sums.push_back(access.element);
        const auto known = std::ranges::find(nest.accesses, access.element, &Access::element);
        if (known != nest.accesses.end())
            known->isWrite = known->isWrite || access.isWrite;
        else if (!access.element->operands.empty())
            nest.accesses.push_back(access);
    }
    visit(leaf.body, [&](const Expr& expr) {
        if (isIndex(expr))
            return;
        nest.cellBytes = std::max(nest.cellBytes, bytesOf(expr->type));
        nest.operations += expr->op >= Op::Add && expr->op <= Op::Select ? 1 : 0;
    });
}

} // namespace

Nest::Move Nest::moveOf(const Expr& cell, std::size_t level) const {
    const Loop& loop = levels[level].loop;
    if (!mentions(cell, loop.name))
        return Move::None;
    const bool inLastOnly = std::ranges::count_if(cell->operands, [&](const Expr& subscript) {
                                return mentions(subscript, loop.name);
                            }) == 1;
    const Expr& column = cell->operands.back();
    return inLastOnly && isIndex(column) &&
                   std::abs(LinearForm(column).coefficientOf(loop.name).value_or(0) * loop.step) == 1
               ? Move::Next
               : Move::Far;
}

int Nest::count(Move move, std::size_t level) const {
    return static_cast<int>(
        std::ranges::count_if(accesses, [&](const Access& access) { return moveOf(access.element, level) == move; }));
}

std::size_t Nest::firstOfBand() const {
    std::size_t level = last();
    while (level > 0 && !levels[level - 1].isCrowded)
        --level;
    return level;
}

bool Nest::isPlainFrom(std::size_t level) const {
    return std::all_of(levels.begin() + static_cast<std::ptrdiff_t>(level), levels.end(),
                       [](const Level& each) { return marksOf(each.loop).empty(); });
}

std::optional<Nest> nestOf(const Program& program, int statement, const Values& sizes) {
    const std::vector<Placed> leaves = leavesOf(program.body);
    const auto placed = std::ranges::find_if(
        leaves, [&](const Placed& each) { return !each.node->peeled && each.node->leaf.statement == statement; });
    if (placed == leaves.end() || placed->around.empty())
        return std::nullopt;
    const poly::Budget budget;
    Substitution values;
    for (const auto& [size, value] : sizes)
        values[size] = integer(value);
    const poly::Set runs = poly::setOf(substitute(allOf(placed->node->leaf.domain), values));

    Nest nest;
    for (const Loop* loop : placed->around) {
        const Node& node = *findLoop(program.body, loop->name)->node;
        const std::int64_t span =
            poly::greatest(runs, named(loop->name)).value_or(0) - poly::least(runs, named(loop->name)).value_or(0);
        nest.levels.push_back({*loop, (span / std::abs(loop->step)) + 1, mainItemsIn(node) > 1});
        for (const Node& item : loop == placed->around.back() ? node.body : std::vector<Node>())
            if (!item.loop && !item.peeled)
                addStatement(nest, item.leaf);
    }
    return nest;
}

} // namespace loopscope::tune
