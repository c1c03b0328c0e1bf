#include "transform/bindings.h"

#include "analysis/legality.h"
#include "transform/editing.h"

#include <algorithm>

namespace loopscope {
namespace {

bool isOn(const Loop& loop, GridAxis::Level level) {
    return loop.axis && loop.axis->level == level;
}

/// `sizes` has the number of items in each loop's body.
void checkPlace(const Placed& placed, const std::map<const Loop*, std::size_t>& sizes) {
    const Loop& loop = *placed.node->loop;
    if (loop.unroll == Loop::wholly)
        refuse(message("the loop %1 cannot both be bound and be unrolled wholly", loop.name));
    const bool isGroup = isOn(loop, GridAxis::Level::Group);
    for (auto around = placed.around.begin(); around != placed.around.end(); ++around) {
        const Loop& outer = **around;
        if (isGroup && isOn(outer, GridAxis::Level::Item))
            refuse(message("the work-groups of %1 cannot lie inside the work-items of %2", loop.name, outer.name));
        if (outer.axis != loop.axis && !(isGroup && outer.axis))
            continue;
        const bool isTight = std::all_of(around, placed.around.end(), [&](const Loop* between) {
            return sizes.at(between) == 1 && (isGroup ? between->axis.has_value() : between->axis == loop.axis);
        });
        if (!isTight && isGroup)
            refuse(message("work-groups cannot wait for one another, so %1 can hold nothing but %2 and other loops of "
                           "groups; reorder or split first",
                           outer.name, loop.name));
        if (!isTight)
            refuse(message("%1 and %2 can share the axis %3 only if one holds nothing but the other", outer.name,
                           loop.name, loop.axis->name()));
    }
}

/// The work-items of a group can add up one cell, each with a partial sum of its own.
void checkSharedUpdates(const std::vector<LeafModel>& leaves, const Placed& placed, const std::string& array) {
    const Loop& loop = *placed.node->loop;
    if (isOn(loop, GridAxis::Level::Group))
        refuse(message("several work-groups of %1 would update the same cell of %2; only the work-items of one group "
                       "can share a sum",
                       loop.name, array),
               array);
    std::vector<Touch> touches;
    for (const LeafModel& leaf : leaves)
        for (const Access& access : leaf.accesses())
            if (leaf.isInside(&loop) && access.array() == array)
                touches.push_back({&leaf, &access});
    const Touch sum = *std::ranges::find_if(touches, [](const Touch& each) { return each.access->isWrite; });
    const Expr& cell = sum.access->element;
    const auto moves = [&](const Placed& inner) { return mentions(cell, inner.node->loop->name); };
    const auto isPartOfSum = [&](const Touch& each) {
        return each.access->element == cell && each.access->update && each.access->update == sum.access->update;
    };
    const auto isApart = [&](Touch other) {
        other.role = 1;
        return !other.access->isWrite && other.access->element != cell &&
               std::ranges::none_of(touches, [&](const Touch& each) {
                   return isPartOfSum(each) &&
                          poly::holdsSomewhere(
                              each.leaf->runs(0) & other.leaf->runs(1),
                              allOf({sameCell(each, other), sameIteration(each, other, placed.around.size())}));
               });
    };
    if (!sum.access->isExact() || moves(placed) || std::ranges::any_of(loopsOf(placed.node->body), moves) ||
        !std::ranges::all_of(touches, [&](const Touch& each) { return isPartOfSum(each) || isApart(each); }))
        refuse(
            message("the work-items of %1 would update the same cells of %2; they can share a sum only if it goes to "
                    "one cell",
                    loop.name, array),
            array);
}

} // namespace

void checkBindings(const Program& program) {
    std::vector<Placed> bound = nodesOf(program.body);
    std::map<const Loop*, std::size_t> sizes;
    for (const Placed& placed : bound)
        if (placed.node->loop)
            sizes[&*placed.node->loop] = placed.node->body.size();
    std::erase_if(bound, [](const Placed& placed) { return !placed.node->loop || !placed.node->loop->axis; });
    if (bound.empty())
        return;
    for (const Placed& placed : bound)
        checkPlace(placed, sizes);
    const std::vector<LeafModel> leaves = modelsOf(program);
    const std::vector<Home> homes = homesOf(program, leaves);
    for (const Placed& placed : bound)
        for (const std::string& array : reductionsIn(program, leaves, homes, *placed.node->loop))
            checkSharedUpdates(leaves, placed, array);
}

} // namespace loopscope
