// A temporary that is too large for a work-item or group goes to a buffer, with cells of its own for each iteration
// that may run at the same time.

#include "analysis/ranges.h"
#include "lower/grid.h"

#include <algorithm>

namespace loopscope {
namespace {

/// What every device has.
constexpr std::int64_t mostLocalBytes = std::int64_t{16} * 1024;

bool fits(const Draft::Memory& memory, const Node& owner, const std::vector<const Loop*>& path) {
    const auto isOn = [&](GridAxis::Level level) {
        return std::ranges::any_of(path, [&](const Loop* loop) { return loop->axis && loop->axis->level == level; });
    };
    const bool servesGroup =
        isOn(GridAxis::Level::Group) && !isOn(GridAxis::Level::Item) && std::ranges::none_of(owner.body, holdsGridLoop);
    const std::optional<std::int64_t> bytes = constantBytes(memory.declaration.type, memory.declaration.extents);
    return bytes && *bytes <= (servesGroup ? mostLocalBytes : mostPrivateBytes);
}

} // namespace

void moveLargeTemporaries(Draft& draft) {
    for (Draft::Memory& memory : draft.memories) {
        if (memory.owner.empty())
            continue;
        const Placed owner = *findLoop(draft.program.body, memory.owner);
        std::vector<const Loop*> path = owner.around;
        path.push_back(&*owner.node->loop);
        if (fits(memory, *owner.node, path))
            continue;
        std::vector<Expr> subscripts;
        std::vector<Expr> extents;
        for (const Loop* loop : path) {
            if (!loop->axis && loop->jam == 1 && loop->lanes == 1)
                continue;
            std::vector<std::string> kept = sizeNames(*draft.program.kernel);
            kept.push_back(loop->name);
            const poly::Set active = activeSet(*findLoop(draft.program.body, loop->name)->node);
            if (const auto range =
                    poly::rangeOf(poly::keeping(active, kept), loop->name, assumedSizes(draft.program))) {
                subscripts.push_back(named(loop->name) - range->begin);
                extents.push_back(range->end - range->begin);
            }
        }
        addOuterAxes(draft.bodyOf(memory.owner), memory.declaration, subscripts, extents);
        memory.owner.clear();
    }
}

void addOuterAxes(std::vector<Node>& body, Declare& declaration, const std::vector<Expr>& subscripts,
                  const std::vector<Expr>& extents) {
    declaration.extents.insert(declaration.extents.begin(), extents.begin(), extents.end());
    forEachNode(body, [&](Node& node) {
        if (!node.loop)
            rewriteElements(node.leaf, declaration.name, [&](const Expr& cell) {
                std::vector<Expr> all = subscripts;
                all.insert(all.end(), cell->operands.begin(), cell->operands.end());
                return withOperands(cell, all);
            });
    });
}

} // namespace loopscope
