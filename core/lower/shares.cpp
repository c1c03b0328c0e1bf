#include "lower/shares.h"

#include "analysis/ranges.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace loopscope {
namespace {

using Count = std::optional<std::int64_t>;

Share shareOf(const Node& node, const poly::Set& known) {
    const Loop& loop = *node.loop;
    const std::int64_t stride = std::abs(loop.step);
    if (loop.blockSize > 0 && stride == 1)
        return {integer(0), ceilQuotient(loop.blockSize, coarsenessOf(loop))};
    const std::optional<poly::Range> range = rangeOf(node, known);
    if (!range)
        return {integer(0), 1};
    const Count trips = mostTrips(node, *range, known);
    return {range->begin + floorRemainder(loop.phase - range->begin, stride),
            trips ? Count(std::max<std::int64_t>(1, ceilQuotient(*trips, coarsenessOf(loop)))) : std::nullopt};
}

/// The loops of a dispatch that are collapsed onto one axis of work-items, innermost first.
std::vector<std::vector<const Loop*>> chainsIn(const Node& root) {
    std::vector<std::vector<const Loop*>> chains;
    for (const Placed& placed : loopsOf(root.body)) {
        const Loop& loop = *placed.node->loop;
        if (!isItemLoop(*placed.node))
            continue;
        if (placed.around.empty() || placed.around.back()->axis != loop.axis)
            chains.emplace_back();
        chains.back().insert(chains.back().begin(), &loop);
    }
    return chains;
}

/// As wide as the longest loop of constant length on each axis, as far as the device allows.
GroupSize groupSizeFor(const std::vector<std::vector<const Loop*>>& chains, const Shares& shares,
                       const DeviceTarget& target) {
    constexpr std::int64_t beyondAnyGroup = 1 << 20;
    GroupSize size{};
    std::set<int> used;
    for (const std::vector<const Loop*>& chain : chains) {
        std::int64_t count = 1;
        for (const Loop* loop : chain)
            count = std::min(count * std::min(shares.at(loop->name).count.value_or(0), beyondAnyGroup), beyondAnyGroup);
        const int dimension = chain.front()->axis->dimension;
        size.at(dimension) = std::max(size.at(dimension), count);
        used.insert(dimension);
    }
    const GroupSize usual = used.size() == 1 ? GroupSize{64, 64, 64} : GroupSize{32, 4, 2};
    for (int dimension = 0; dimension < gridDimensions; ++dimension) {
        std::int64_t& extent = size.at(dimension);
        extent = extent > 0 ? extent : used.contains(dimension) ? usual.at(dimension) : 1;
        extent = std::min(extent, target.maxGroupExtents.at(dimension));
    }
    while (size[0] * size[1] * size[2] > target.maxGroupSize) {
        std::int64_t& largest = *std::max_element(size.rbegin(), size.rend());
        largest = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(largest - 1)));
    }
    return size;
}

/// Deals the indices of an axis out to the loops that are collapsed onto it.
void deal(const std::vector<const Loop*>& chain, std::int64_t extent, Shares& shares) {
    Expr index = named(chain.front()->axis->name());
    std::int64_t reach = extent;
    std::int64_t room = extent;
    for (const Loop* loop : chain) {
        Share& share = shares.at(loop->name);
        share.width = std::min(share.count.value_or(room), room);
        share.pin =
            loop == chain.back() ? Draft::Pin{index, reach} : Draft::Pin{remainder(index, share.width), share.width};
        index = quotient(index, share.width);
        reach = ceilQuotient(reach, share.width);
        room /= share.width;
    }
}

} // namespace

Shares shareOut(Draft& draft, const Node& root, const DeviceTarget& target) {
    Shares shares;
    for (const Placed& placed : loopsOf(root.body))
        if (isItemLoop(*placed.node))
            shares[placed.node->loop->name] = shareOf(*placed.node, assumedSizes(draft.program));
    const std::vector<std::vector<const Loop*>> chains = chainsIn(root);
    const GroupSize size = draft.loops.at(root.loop->name).groupSize = groupSizeFor(chains, shares, target);
    for (const std::vector<const Loop*>& chain : chains) {
        deal(chain, size.at(chain.front()->axis->dimension), shares);
        for (const Loop* loop : chain)
            if (const Share& share = shares.at(loop->name); share.count > share.width)
                draft.notes.push_back(message("%1 would fill %2 work-items, but the device's groups leave it %3, so "
                                              "each takes several iterations.",
                                              draft.loops.at(loop->name).loop, *share.count, share.width));
    }
    return shares;
}

} // namespace loopscope
