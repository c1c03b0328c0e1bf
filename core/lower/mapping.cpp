// Maps a program to a compute device.
//
// The outermost loops with independent iterations become the grid of a dispatch: tile loops go to work-groups and
// the loops within a tile to work-items. Sequential loops around such nests run on the host. Whatever is left runs in
// a single work-item. Work-items never wait for one another, so no barriers are needed.

#include "analysis/legality.h"
#include "analysis/ranges.h"
#include "lower/passes.h"
#include "lower/skeleton.h"

#include <algorithm>
#include <cstdlib>

namespace loopscope {
namespace {

const HomeOptions privateMemory{.privateBytes = 4096};
/// Each further host loop multiplies the launches, and their cost soon outweighs the work.
constexpr std::size_t mostHostLoops = 2;
constexpr std::size_t axes = 3;

/// The iterations that one work-item takes.
std::int64_t coarseness(const Loop& loop) {
    return std::int64_t{loop.unroll} * loop.jam * loop.lanes;
}

/// Leaves `parallel` set on exactly the loops that may be spread over the grid.
class Chooser {
public:
    Chooser(Program& program, std::vector<Message>& notes) : program_(program), notes_(notes) {}

    void run() {
        dropStagings(program_.stagings, [](const Staging&) { return true; });
        forEachNode(program_.body, [&](Node& node) {
            if (!node.loop)
                return;
            node.loop->parallel = false;
            node.loop->prefetches.clear();
            dropStagings(node.loop->stagings, [&](const Staging& staging) {
                return stagedBytes(program_, node.body, staging).value_or(*privateMemory.privateBytes + 1) >
                       *privateMemory.privateBytes;
            });
        });
        const bool anyShared = std::ranges::any_of(program_.kernel->variables, [&](const Variable& each) {
            return each.role == Variable::Role::Temporary && !program_.find(each.name)->extents.empty();
        });
        if (anyShared && !program_.forced && findViolation(program_, {privateMemory})) {
            notes_.push_back(
                message("Vector and jam marks are left out: a temporary is too large to have a copy for each lane."));
            forEachNode(program_.body, [](Node& node) {
                if (node.loop)
                    node.loop->lanes = node.loop->jam = 1;
            });
        }
        choose(program_.body, 0);
    }

private:
    void dropStagings(std::vector<Staging>& stagings, const std::function<bool(const Staging&)>& unfit) {
        std::erase_if(stagings, [&](const Staging& staging) {
            const bool dropped = unfit(staging);
            if (dropped)
                notes_.push_back(message("%1 is read in place, as its staging buffer would not be private to a "
                                         "work-item or would not fit there.",
                                         staging.array));
            return dropped;
        });
    }

    bool spread(Loop& loop) {
        loop.parallel = loop.unroll != Loop::wholly;
        loop.parallel = loop.parallel && isIndependent(program_, loop, privateMemory);
        return loop.parallel;
    }

    /// Whether any loop in the body is spread.
    bool choose(std::vector<Node>& body, std::size_t hostLoops) {
        bool any = false;
        for (Node& node : body) {
            if (!node.loop)
                continue;
            if (spread(*node.loop)) {
                Node* inner = &node;
                while (inner->loop->stagings.empty() && inner->body.size() == 1 && inner->body.front().loop &&
                       spread(*inner->body.front().loop))
                    inner = &inner->body.front();
                any = true;
            } else if (hostLoops < mostHostLoops && choose(node.body, hostLoops + 1)) {
                dropStagings(node.loop->stagings, [](const Staging&) { return true; });
                any = true;
            }
        }
        return any;
    }

    Program& program_;
    std::vector<Message>& notes_;
};

bool holdsSpreadLoop(const Node& node) {
    return node.loop && (node.loop->parallel || std::ranges::any_of(node.body, holdsSpreadLoop));
}

/// How many accesses go to neighbouring cells along the loop.
std::ptrdiff_t contiguousAccesses(const Node& loop) {
    std::ptrdiff_t count = 0;
    for (const Placed& placed : leavesOf(loop.body))
        count += std::ranges::count_if(accessesOf(placed.node->leaf.body), [&](const Access& access) {
            return access.isExact() && !access.element->operands.empty() &&
                   std::abs(LinearForm(access.element->operands.back()).coefficientOf(loop.loop->name).value_or(0)) ==
                       1;
        });
    return count;
}

class Planner {
public:
    Planner(Draft& draft, const DeviceTarget& limits, DeviceCode& result)
        : draft_(draft), limits_(limits), result_(result) {}

    /// Each cell of a conversion has a work-item of its own.
    void convert(std::vector<Node> nests, const Scope& scope, std::vector<Launch>& planned) {
        forEachNode(nests, [](Node& node) {
            if (node.loop)
                node.loop = {.name = node.loop->name, .phase = node.loop->phase, .parallel = true};
        });
        for (Node& nest : nests)
            if (const auto grid = gridFor(nest, scope); grid && dispatch({nest}, *grid, scope, planned))
                planned.back().dispatch->converts = true;
    }

    std::vector<Launch> launches(std::vector<Node>& body, const Scope& scope) {
        std::vector<Launch> planned;
        for (auto node = body.begin(); node != body.end();) {
            const auto next = std::find_if(node, body.end(), holdsSpreadLoop);
            if (next != node) {
                const std::vector<Node> sequential(node, next);
                if (dispatch(sequential, {.groups = {integer(1), integer(1), integer(1)}}, scope, planned) &&
                    node->loop)
                    result_.notes.push_back(
                        message("The loop %1 runs in a single work-item, as none of its iterations are independent.",
                                draft_.loops.at(node->loop->name).loop));
                node = next;
                continue;
            }
            if (node->loop->parallel) {
                if (const auto grid = gridFor(*node, scope))
                    dispatch({*node}, *grid, scope, planned);
            } else if (const auto header = headerOf(draft_, *node, scope)) {
                const For& loop = header->first;
                hostCounters_.push_back(loop.counter);
                addScratch(loop.counter);
                planned.push_back({.loop = {{loop.counter, loop.begin, loop.end, loop.step}},
                                   .body = launches(node->body, header->second)});
                hostCounters_.pop_back();
            }
            ++node;
        }
        return planned;
    }

private:
public:
    void addScratch(const std::string& owner) {
        for (const Draft::Memory& memory : draft_.memories) {
            if (memory.owner != owner)
                continue;
            Expr elements = integer(1);
            for (const Expr& extent : memory.declaration.extents)
                elements = elements * maximum(extent, integer(1));
            result_.plan.scratch.push_back({memory.declaration.name, memory.declaration.type, elements});
            result_.scratch.push_back(memory.declaration);
        }
    }

    bool dispatch(const std::vector<Node>& items, Launch::Dispatch grid, const Scope& scope,
                  std::vector<Launch>& planned) {
        Block body = finish(skeletonOf(draft_, items, scope), {*draft_.program.kernel, draft_.vectors, draft_.names});
        if (body.empty())
            return false;
        grid.kernel = counterOf(draft_.program.kernel->name) + "_" + std::to_string(result_.entryPoints.size());
        using Kind = Launch::Parameter::Kind;
        const Kernel& kernel = *draft_.program.kernel;
        for (const Variable* argument : kernel.arguments())
            grid.parameters.push_back({argument->isMemory() ? Kind::Buffer : Kind::Value, argument->name,
                                       argument->type, true, kernel.writes(argument->name)});
        for (const Draft::Memory& memory : draft_.memories)
            if (memory.owner.empty() || std::ranges::count(hostCounters_, memory.owner) > 0)
                grid.parameters.push_back({Kind::Buffer, memory.declaration.name, memory.declaration.type, true, true});
        for (const std::string& counter : hostCounters_)
            grid.parameters.push_back({Kind::Value, counter, kernel.indexType});
        forEachCode(body, [](Code& code) {
            if (For* loop = code.as<For>(); loop != nullptr && loop->axis)
                loop->begin = loop->begin + named(loop->axis->name()) * loop->step;
        });
        result_.entryPoints.push_back({grid, {}, std::move(body)});
        planned.push_back({.dispatch = std::move(grid)});
        return true;
    }

    /// Binds the loop to the axis, and gives the number of indices that it needs there.
    std::optional<Expr> bind(const Node& node, GridAxis axis, const Scope& scope) {
        const Loop& loop = *node.loop;
        std::vector<std::string> kept = sizeNames(*draft_.program.kernel);
        kept.insert(kept.end(), hostCounters_.begin(), hostCounters_.end());
        kept.push_back(loop.name);
        Draft::LoopFacts& facts = draft_.loops.at(loop.name);
        facts.axis = axis;
        facts.launched = axis.level == GridAxis::Level::Item
                             ? poly::Range{integer(0), integer(loop.blockSize)}
                             : poly::rangeOf(poly::keeping(activeSet(node), kept), loop.name, scope.known);
        if (!facts.launched)
            return std::nullopt;
        const std::int64_t stride = std::abs(loop.step) * coarseness(loop);
        return floorQuotient(facts.launched->end - facts.launched->begin + (stride - 1), stride);
    }

    /// The loops within a tile that fit in one work-group, innermost first.
    std::vector<const Node*> itemLoops(const std::vector<Node*>& withinTile) const {
        std::vector<const Node*> items;
        std::int64_t size = 1;
        for (auto node = withinTile.rbegin(); node != withinTile.rend() && items.size() < axes; ++node) {
            const Loop& loop = *(*node)->loop;
            const std::int64_t count = (loop.blockSize + coarseness(loop) - 1) / coarseness(loop);
            if (loop.blockSize > 0 && count <= limits_.maxGroupExtents.at(items.size()) &&
                size * count <= limits_.maxGroupSize) {
                items.push_back(*node);
                size *= count;
            }
        }
        return items;
    }

    std::optional<Launch::Dispatch> gridFor(Node& outermost, const Scope& scope) {
        std::vector<Node*> band;
        for (Node* node = &outermost; node->loop && node->loop->parallel; node = &node->body.front()) {
            node->loop->parallel = false;
            band.push_back(node);
        }
        const auto firstInTile =
            std::find_if(band.begin() + 1, band.end(), [](const Node* node) { return node->loop->blockSize > 0; });
        const std::vector<const Node*> items = itemLoops({firstInTile, band.end()});
        std::vector<const Node*> outer(band.begin(), items.empty() ? band.end() : firstInTile);
        outer.resize(std::min(outer.size(), axes));
        std::ranges::reverse(outer);
        if (items.empty())
            std::ranges::stable_sort(outer, std::greater(), [](const Node* node) { return contiguousAccesses(*node); });

        Launch::Dispatch grid{.groups = {integer(1), integer(1), integer(1)}};
        for (std::size_t axis = 0; axis < items.size(); ++axis)
            grid.groupSize.at(axis) =
                (*bind(*items[axis], {GridAxis::Level::Item, static_cast<int>(axis)}, scope))->value;
        if (items.empty()) {
            grid.groupSize[0] =
                std::min({std::int64_t{outer.size() == 1 ? 64 : 32}, limits_.maxGroupExtents[0], limits_.maxGroupSize});
            grid.groupSize[1] = std::min({std::int64_t{outer.size() == 1 ? 1 : 4}, limits_.maxGroupExtents[1],
                                          limits_.maxGroupSize / grid.groupSize[0]});
        }
        for (std::size_t axis = 0; axis < outer.size(); ++axis) {
            const auto count =
                bind(*outer[axis],
                     {items.empty() ? GridAxis::Level::Global : GridAxis::Level::Group, static_cast<int>(axis)}, scope);
            if (!count)
                return std::nullopt;
            const std::int64_t perGroup = items.empty() ? grid.groupSize.at(axis) : 1;
            grid.groups.at(axis) = floorQuotient(*count + (perGroup - 1), perGroup);
        }
        return grid;
    }

    Draft& draft_;
    const DeviceTarget& limits_;
    DeviceCode& result_;
    std::vector<std::string> hostCounters_;
};

} // namespace

DeviceCode lowerForDevice(const Program& program, const DeviceTarget& limits, const VectorUnit& vectors) {
    const poly::Budget budget;
    DeviceCode result;
    Program mapped = program;
    Chooser(mapped, result.notes).run();
    Draft draft = draftOf(mapped, vectors, privateMemory);
    const Conversions conversions = addConversions(draft);
    addStaging(draft);
    padVectorLoops(draft);
    result.plan.counterType = program.kernel->indexType;
    Planner planner(draft, limits, result);
    const Scope scope{assumedSizes(program)};
    planner.addScratch("");
    planner.convert(conversions.in, scope, result.plan.launches);
    std::ranges::move(planner.launches(draft.program.body, scope), std::back_inserter(result.plan.launches));
    planner.convert(conversions.out, scope, result.plan.launches);
    return result;
}

} // namespace loopscope
