// What a dispatch does to the device's buffers: the least that it moves, and how far apart neighbours reach.

#include "analysis/access.h"
#include "analysis/ranges.h"
#include "ir/result.h"
#include "lower/grid.h"

#include <algorithm>

namespace loopscope {
namespace {

/// An access to a buffer.
struct Site {
    const Placed* leaf = nullptr;
    Access access;
    std::string variable;
    std::int64_t cellBytes = 0;
};

/// The number of cells that the access is sure to touch, if they form a box. Otherwise null.
Expr cellsOf(const Site& site, const poly::Set& known) {
    if (!site.access.isExact() || site.access.conditional)
        return {};
    const std::vector<Expr>& subscripts = site.access.element->operands;
    std::vector<Expr> conditions = site.leaf->node->leaf.domain;
    conditions.push_back(allOf(site.access.conditions));
    std::vector<std::string> cell;
    for (const Expr& subscript : subscripts)
        conditions.push_back(binary(Op::Eq, named(cell.emplace_back(cellName(cell.size()))), subscript));
    std::vector<std::string> counters(site.leaf->around.size());
    std::ranges::transform(site.leaf->around, counters.begin(), &Loop::name);
    const poly::Set cells = poly::without(poly::setOf(conditions), counters) & known;
    const poly::Set runs = poly::without(cells, cell);

    Expr count = integer(1);
    poly::Set box = runs;
    for (const std::string& axis : cell) {
        std::vector<std::string> others = cell;
        std::erase(others, axis);
        const std::optional<poly::Range> range = poly::rangeOf(poly::without(cells, others), axis, runs);
        if (!range || !range->begin || !range->end)
            return range ? Expr() : integer(0);
        box = box & poly::setOf({binary(Op::Ge, named(axis), range->begin), binary(Op::Lt, named(axis), range->end)});
        count = count * (range->end - range->begin);
    }
    return poly::isSubset(box, cells) ? select(poly::conditionOf(runs, known), count, integer(0)) : Expr();
}

/// Each buffer counts with its largest access each way, as accesses may overlap.
Expr trafficOf(const std::vector<Site>& sites, const poly::Set& known) {
    std::map<std::pair<std::string, bool>, std::vector<Expr>> sizes;
    for (const Site& site : sites) {
        if (site.access.covered)
            continue;
        std::vector<Expr>& own = sizes[{site.access.array(), site.access.isWrite}];
        // A few accesses tell as much as the dozens of a large stencil.
        constexpr std::size_t mostAccesses = 3;
        if (const Expr cells = own.size() < mostAccesses ? cellsOf(site, known) : Expr())
            own.push_back(binary(Op::Mul, cells, integer(site.cellBytes)));
    }
    Expr total = integer(0);
    for (const auto& [use, own] : sizes) {
        // A triangle or a gather would make the bound so low as to mislead.
        if (own.empty())
            return {};
        Expr largest = own.front();
        std::for_each(own.begin() + 1, own.end(), [&](const Expr& size) { largest = binary(Op::Max, largest, size); });
        total = binary(Op::Add, total, largest);
    }
    return total;
}

/// Nothing where the access has no neighbours along x.
std::optional<Launch::ItemStride> strideOf(const Draft& draft, const Site& site) {
    const std::vector<const Loop*>& around = site.leaf->around;
    const auto found = std::find_if(around.rbegin(), around.rend(), [](const Loop* loop) {
        return loop->axis && loop->axis->level != GridAxis::Level::Group && loop->axis->dimension == 0;
    });
    if (found == around.rend())
        return std::nullopt;
    const Loop& loop = **found;
    Launch::ItemStride stride{site.variable, site.access.isWrite};
    const std::vector<Expr>& extents = draft.extentsOf(site.access.array());
    Expr cells = integer(0);
    for (std::size_t axis = 0; axis < extents.size(); ++axis) {
        const Expr& subscript = site.access.element[axis];
        const auto step = isQuasiAffine(subscript) ? LinearForm(subscript).coefficientOf(loop.name) : std::nullopt;
        if (!step)
            return stride;
        cells = cells * extents[axis] + *step;
    }
    stride.bytes = cells * (site.cellBytes * loop.step * coarsenessOf(loop));
    return stride;
}

std::vector<Site> sitesOf(const Draft& draft, const std::vector<Placed>& leaves, const Launch::Dispatch& dispatch) {
    std::vector<Site> sites;
    for (const Placed& leaf : leaves) {
        for (const Access& access : accessesOf(leaf.node->leaf.body)) {
            if (std::ranges::count(dispatch.parameters, access.array(), &Launch::Parameter::name) == 0)
                continue;
            const Draft::Memory* memory = draft.memory(access.array());
            const std::string& variable = memory != nullptr ? memory->source : access.array();
            const auto narrowed = draft.program.precisions.find(variable);
            const bool isNarrow = narrowed != draft.program.precisions.end() &&
                                  (memory != nullptr || draft.program.find(variable)->storedAs);
            sites.push_back({&leaf, access, variable, bytesOf(isNarrow ? narrowed->second : access.element->type)});
        }
    }
    return sites;
}

} // namespace

void describeAccesses(const Draft& draft, std::span<const Node> nests, const poly::Set& known,
                      Launch::Dispatch& dispatch) {
    const std::vector<Node> body(nests.begin(), nests.end());
    const std::vector<Placed> leaves = leavesOf(body);
    const std::vector<Site> sites = sitesOf(draft, leaves, dispatch);
    for (const Site& site : sites) {
        const std::optional<Launch::ItemStride> stride = strideOf(draft, site);
        if (stride && std::ranges::none_of(dispatch.strides, [&](const Launch::ItemStride& each) {
                return each.array == stride->array && each.written == stride->written && each.bytes == stride->bytes;
            }))
            dispatch.strides.push_back(*stride);
    }
    // The code does not depend on this figure, so a nest that is too tangled for isl merely goes without.
    if (const Result<Expr> traffic = attempt([&] { return trafficOf(sites, known); }))
        dispatch.trafficBytes = *traffic;
}

} // namespace loopscope
