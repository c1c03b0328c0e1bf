#include "lower/panel_plan.h"

#include "analysis/ranges.h"
#include "lower/panels.h"

#include <algorithm>

namespace loopscope {
namespace {

using Names = std::vector<std::string>;

Names joined(Names names, const Names& more) {
    names.insert(names.end(), more.begin(), more.end());
    return names;
}

class Planner {
public:
    Planner(const Program& program, const Contraction& contraction)
        : program_(program), contraction_(contraction), summed_(namesOf(contraction.summed)),
          terms_(assumedSizes(program) & poly::setOf(contraction.leaf.domain)) {
        std::ranges::stable_partition(summed_, [&](const std::string& loop) { return loop != contraction.depth; });
        plan_.ofRows = plan_.ofColumns = namesOf(contraction.around);
        plan_.presence = {terms_, cellsOf(plan_.ofRows, true), cellsOf(plan_.ofColumns, false),
                          poly::without(terms_, summed_)};
        axes_ = depthAxes(plan_.ofRows, plan_.ofColumns);
    }

    /// Lets the operand's panels serve for all iterations of each loop that its subscripts do not name. Its
    /// conditions may, as a convolution's weights meet padding only in some rows; the other panel's zeros see to those.
    void loosen(bool rows, std::size_t from) {
        const Expr& cell = (rows ? contraction_.a : contraction_.b).cell;
        for (std::size_t at = from; at < contraction_.around.size(); ++at) {
            const std::string& loop = contraction_.around[at].name;
            if (mentions(cell, loop))
                continue;
            PanelPlan other = plan_;
            Names& kept = rows ? other.ofRows : other.ofColumns;
            std::erase(kept, loop);
            (rows ? other.presence.inRows : other.presence.inColumns) = cellsOf(kept, rows);
            if (!other.presence.isExact() ||
                (contraction_.a.zeroPoint && !contraction_.canPadWithZeroPoint() && other.presence.padsRows()))
                continue;
            // A loop that was tiled by hand picks its part of the depth through the bounds alone.
            std::vector<PanelAxis> axes = depthAxes(other.ofRows, other.ofColumns);
            if (std::ranges::equal(axes, axes_, [](const PanelAxis& a, const PanelAxis& b) {
                    return constantOf(a.room) == constantOf(b.room);
                })) {
                plan_ = std::move(other);
                axes_ = std::move(axes);
            }
        }
    }

    PanelPlan finish() && {
        plan_.offset = integer(0);
        plan_.depth = plan_.room = integer(1);
        for (std::size_t at = 0; at < axes_.size(); ++at) {
            plan_.offset = plan_.offset * axes_[at].extent + (named(summed_[at]) - axes_[at].begin);
            plan_.depth = plan_.depth * axes_[at].extent;
            plan_.room = plan_.room * axes_[at].room;
        }
        return std::move(plan_);
    }

private:
    poly::Set cellsOf(const Names& kept, bool rows) const {
        Names names = joined(joined(sizeNames(*program_.kernel), kept), summed_);
        if (!rows || contraction_.rows)
            names.push_back(rows ? contraction_.rows->name : contraction_.columns.name);
        return poly::keeping(terms_, names);
    }

    std::vector<PanelAxis> depthAxes(Names shared, const Names& others) const {
        std::erase_if(shared, [&](const std::string& loop) { return std::ranges::count(others, loop) == 0; });
        std::vector<PanelAxis> axes;
        axes.reserve(summed_.size());
        for (const std::string& loop : summed_)
            axes.push_back(panelAxisOf(program_, contraction_.leaf.domain, loop, shared));
        return axes;
    }

    const Program& program_;
    const Contraction& contraction_;
    Names summed_; ///< The depth loop comes last, so that its cells stay neighbours.
    poly::Set terms_;
    PanelPlan plan_;
    std::vector<PanelAxis> axes_;
};

} // namespace

PanelAxis panelAxisOf(const Program& program, const std::vector<Expr>& conditions, const std::string& loop,
                      const Names& kept) {
    const Names sizes = sizeNames(*program.kernel);
    const Names outer = joined(sizes, kept);
    const Names all = joined(outer, {loop});
    const poly::Set set = assumedSizes(program) & poly::setOf(conditions);
    const poly::Set known = poly::keeping(set, outer);

    // The loop's own bounds read better than a projection, and are seldom wider.
    std::vector<Expr> own = conditions;
    std::erase_if(own, [&](const Expr& condition) {
        bool isForeign = !mentions(condition, loop);
        visit(condition, [&](const Expr& part) {
            isForeign = isForeign || (part->op == Op::Name && std::ranges::count(all, part->text) == 0);
        });
        return isForeign;
    });
    std::optional<poly::Range> range = poly::rangeOf(poly::setOf(own), loop, known);
    if (!range || !range->begin || !range->end)
        range = poly::rangeOf(poly::keeping(set, all), loop, known);

    const Expr begin = poly::simplifyWithin(range.value().begin, known);
    const Expr extent = poly::simplifyWithin(range->end - begin, known);
    if (const auto most = poly::greatest(known, extent))
        return {begin, extent, integer(*most)};
    const poly::Set places = known & poly::setOf(isWithin({named(loop)}, {extent}));
    const auto widest = poly::rangeOf(poly::keeping(places, joined(sizes, {loop})), loop, assumedSizes(program));
    return {begin, extent, widest.value().end};
}

PanelPlan panelPlanOf(const Program& program, const Contraction& contraction, std::size_t rowsFrom,
                      std::size_t columnsFrom) {
    Planner planner(program, contraction);
    planner.loosen(false, columnsFrom);
    planner.loosen(true, rowsFrom);
    return std::move(planner).finish();
}

} // namespace loopscope
