// Chooses the loops that run on a compute device's grid.
//
// The outermost loops with independent iterations become the grid of a dispatch: tile loops go to work-groups and
// the loops within a tile to work-items. Sequential loops around such nests run on the host. Whatever is left runs in
// a single work-item. A nest with `bind` gets just what it asks for, and groups if it only names work-items.

#include "analysis/legality.h"
#include "analysis/ranges.h"
#include "lower/grid.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace loopscope {
namespace {

using Level = GridAxis::Level;
using Band = std::vector<Node*>;

const HomeOptions privateMemory{.privateBytes = mostPrivateBytes};
/// Each further host loop multiplies the launches, and their cost soon outweighs the work.
constexpr std::size_t mostHostLoops = 2;
/// Larger groups leave each work-item few registers.
constexpr std::int64_t largestChosenGroup = 256;

/// How many accesses go to neighbouring cells along the loop, and how many at least stay within their row.
std::pair<int, int> contiguousAccesses(const Node* loop) {
    std::pair<int, int> counts;
    for (const Placed& placed : leavesOf(loop->body)) {
        for (const Access& access : accessesOf(placed.node->leaf.body)) {
            if (!access.isExact() || access.element->operands.empty())
                continue;
            const auto stride = LinearForm(access.element->operands.back()).coefficientOf(loop->loop->name);
            counts.first += std::abs(stride.value_or(0)) == 1 ? 1 : 0;
            counts.second += stride != 0 ? 1 : 0;
        }
    }
    return counts;
}

/// The first two get x and y, and the others share z.
void assign(const Band& loops, Level level) {
    for (int at = 0; at < std::ssize(loops); ++at)
        loops[at]->loop->axis = {level, std::min(at, gridDimensions - 1)};
}

class Chooser {
public:
    Chooser(Program& program, const DeviceTarget& target) : program_(program), target_(target) {}

    /// Whether any loop in the body is on the grid.
    bool choose(std::vector<Node>& body, std::size_t hostLoops) {
        bool any = false;
        for (Node& node : body)
            any = (node.loop && chooseIn(node, hostLoops)) || any;
        return any;
    }

private:
    bool chooseIn(Node& node, std::size_t hostLoops) {
        if (node.loop->axis)
            return true;
        if (holdsGridLoop(node))
            return choose(node.body, hostLoops + 1);
        Band band = bandFrom(node);
        if (band.empty() && holdsItemLoop(node)) {
            // A single group can run the loop itself, with barriers.
            if (hostLoops < mostHostLoops &&
                std::ranges::any_of(node.body, [&](Node& inner) { return canBeGroups(inner); }))
                choose(node.body, hostLoops + 1);
            return true;
        }
        if (band.empty())
            return hostLoops < mostHostLoops && choose(node.body, hostLoops + 1);
        if (holdsItemLoop(node)) {
            stopAtStaging(band, std::numeric_limits<std::int64_t>::max());
            assign({band.rbegin(), band.rend()}, Level::Group);
        } else if (!mapTiles(band)) {
            stopAtStaging(band, mostPrivateBytes);
            std::ranges::reverse(band);
            std::ranges::stable_sort(band, std::greater(), contiguousAccesses);
            assign(band, Level::Global);
        }
        return true;
    }

    bool isFree(Node& node) {
        if (!node.loop || node.loop->axis || node.loop->unroll == Loop::wholly)
            return false;
        node.loop->parallel = true;
        const bool independent = isIndependent(program_, *node.loop, privateMemory);
        node.loop->parallel = false;
        return independent;
    }

    bool canBeGroups(Node& node) { return holdsItemLoop(node) && isFree(node); }

    /// Perfectly nested loops with independent iterations.
    Band bandFrom(Node& outermost) {
        Band band;
        for (Node* node = &outermost; node != nullptr && isFree(*node);
             node = node->body.size() == 1 ? &node->body.front() : nullptr)
            band.push_back(node);
        return band;
    }

    /// Whether the loop has a staging buffer of at most that size.
    bool stages(const Node& node, std::int64_t mostBytes) const {
        return std::ranges::any_of(node.loop->stagings, [&](const Staging& staging) {
            const std::optional<std::int64_t> bytes = stagedBytes(program_, node.body, staging);
            return bytes && *bytes <= mostBytes;
        });
    }

    /// What a staging buffer serves has to stay in one work-item or group.
    void stopAtStaging(Band& band, std::int64_t mostBytes) const {
        const auto last = std::ranges::find_if(band, [&](const Node* node) { return stages(*node, mostBytes); });
        if (last != band.end())
            band.erase(last + 1, band.end());
    }

    /// Gives work-items the innermost loops within a tile that fit in one group.
    bool mapTiles(const Band& band) const {
        const auto inTile =
            std::find_if(band.begin() + 1, band.end(), [](const Node* node) { return node->loop->blockSize > 0; });
        if (std::any_of(band.begin(), inTile - 1, [&](const Node* node) { return stages(*node, mostPrivateBytes); }))
            return false;
        Band items;
        std::int64_t size = 1;
        for (auto node = band.end(); node-- != inTile && items.size() < gridDimensions;) {
            const Loop& loop = *(*node)->loop;
            const std::int64_t count = (loop.blockSize + coarsenessOf(loop) - 1) / coarsenessOf(loop);
            if (loop.blockSize > 0 && count <= target_.maxGroupExtents.at(items.size()) &&
                size * count <= std::min(target_.maxGroupSize, largestChosenGroup)) {
                items.push_back(*node);
                size *= count;
            }
        }
        if (items.empty())
            return false;
        assign(items, Level::Item);
        assign({std::make_reverse_iterator(inTile), band.rend()}, Level::Group);
        return true;
    }

    Program& program_;
    const DeviceTarget& target_;
};

/// Where all work-items share a large temporary, its lanes and jammed copies do so too.
void dropMarksThatNeedCopies(Program& program, std::vector<Message>& notes) {
    const bool anyArray = std::ranges::any_of(program.kernel->variables, [&](const Variable& each) {
        return each.role == Variable::Role::Temporary && !program.find(each.name)->extents.empty();
    });
    if (!anyArray || program.forced || !findViolation(program, {privateMemory}))
        return;
    notes.push_back(
        message("Vector and jam marks are left out: a temporary is too large to have a copy for each lane."));
    forEachNode(program.body, [](Node& node) {
        if (node.loop)
            node.loop->lanes = node.loop->jam = 1;
    });
}

} // namespace

bool holdsItemLoop(const Node& node) {
    return isItemLoop(node) || std::ranges::any_of(node.body, holdsItemLoop);
}

bool holdsGridLoop(const Node& node) {
    return isGridLoop(node) || std::ranges::any_of(node.body, holdsGridLoop);
}

std::int64_t coarsenessOf(const Loop& loop) {
    // Until the draft is made, the device's width is unknown.
    return std::int64_t{loop.unroll} * loop.jam * std::max(loop.lanes, 1);
}

HomeOptions mapLoops(Program& program, const DeviceTarget& target, std::vector<Message>& notes) {
    bool isBound = false;
    forEachNode(program.body, [&](Node& node) {
        if (!node.loop)
            return;
        node.loop->parallel = false;
        node.loop->prefetches.clear();
        isBound = isBound || node.loop->axis;
    });
    if (!isBound)
        dropMarksThatNeedCopies(program, notes);
    Chooser(program, target).choose(program.body, 0);
    forEachNode(program.body, [](Node& node) {
        if (!node.loop)
            return;
        Loop& loop = *node.loop;
        loop.parallel = loop.axis.has_value();
        // The copies of a phase or dispatch cannot be merged. The legality check has accepted the plain order too.
        if (!isItemLoop(node) && (holdsItemLoop(node) || (!loop.axis && holdsGridLoop(node)))) {
            loop.unroll = loop.unroll == Loop::wholly ? Loop::wholly : loop.unroll * loop.jam;
            loop.jam = 1;
        }
    });
    return isBound ? HomeOptions() : privateMemory;
}

Program mappedForDevice(const Program& program, const DeviceTarget& target) {
    const poly::Budget budget;
    Program mapped = program;
    std::vector<Message> notes;
    mapLoops(mapped, target, notes);
    return mapped;
}

} // namespace loopscope
