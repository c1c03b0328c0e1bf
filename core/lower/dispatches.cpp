// Cuts a mapped nest into host loops and entry points, and sizes their grids.

#include "analysis/access.h"
#include "analysis/ranges.h"
#include "lower/entry_points.h"
#include "lower/grid.h"
#include "lower/passes.h"
#include "lower/skeleton.h"

#include <algorithm>
#include <cstdlib>

namespace loopscope {
namespace {

struct Grid {
    Launch::Dispatch dispatch{.groups = {integer(1), integer(1), integer(1)}};
    /// For each loop of the grid from the outside in: which of its iterations the index along its axis stands for.
    std::vector<Expr> indices;
};

/// Leaves each loop on the grid with the one iteration that a work-item runs.
void takeIndices(Block& block, std::span<const Expr> indices) {
    for (Code& code : block) {
        For* loop = code.as<For>();
        const bool isOnGrid = loop != nullptr && loop->axis && loop->axis->level != GridAxis::Level::Item;
        if (isOnGrid)
            loop->begin = loop->begin + indices.front() * loop->step;
        if (loop != nullptr && loop->axis && loop->neverEmpty)
            loop->end = {};
        takeIndices(code.body, indices.subspan(isOnGrid ? 1 : 0));
        takeIndices(code.otherwise, indices);
    }
}

/// Takes the declarations of local memory out of the code, as a device wants them at the top.
Block withoutLocals(Block block, const std::vector<Declare>& locals) {
    Block result;
    for (Code& code : block) {
        code.body = withoutLocals(std::move(code.body), locals);
        code.otherwise = withoutLocals(std::move(code.otherwise), locals);
        if (code.as<Declare>() != nullptr && std::ranges::count(locals, code.as<Declare>()->name, &Declare::name) > 0)
            append(result, std::move(code.body));
        else
            result.push_back(std::move(code));
    }
    return result;
}

class Planner {
public:
    Planner(Draft& draft, const DeviceTarget& target, DeviceCode& result)
        : draft_(draft), kernel_(*draft.program.kernel), target_(target), result_(result) {
        addScratch("");
    }

    /// Each cell of a conversion has a work-item of its own.
    void convert(std::vector<Node> nests, const Scope& scope, const std::string& way, std::vector<Launch>& planned) {
        for (Node& nest : nests) {
            std::vector<Loop*> loops;
            const Node* node = &nest;
            for (Node* loop = &nest; loop->loop; node = loop = &loop->body.front())
                loops.insert(loops.begin(), &*loop->loop);
            for (int at = 0; at < std::ssize(loops); ++at)
                *loops[at] = {.name = loops[at]->name,
                              .phase = loops[at]->phase,
                              .axis = GridAxis{GridAxis::Level::Global, std::min(at, gridDimensions - 1)}};
            const std::string name = "convert_" + variableOf(node->leaf.body.target->text) + "_" + way;
            if (std::optional<Grid> grid = gridFor(nest, scope)) {
                grid->dispatch.converts = true;
                dispatch({nest}, *grid, scope, name, planned);
            }
        }
    }

    void plan(const std::vector<Node>& body, const Scope& scope, std::vector<Launch>& planned) {
        for (auto node = body.begin(); node != body.end();) {
            if (const auto next = std::find_if(node, body.end(), holdsGridLoop); next != node) {
                const std::vector<Node> sequential(node, next);
                if (dispatch(sequential, {}, scope, nameFor(sequential), planned))
                    noteSingleItem(sequential);
                node = next;
                continue;
            }
            if (isGridLoop(*node)) {
                if (const std::optional<Grid> grid = gridFor(*node, scope))
                    dispatch({*node}, *grid, scope, nameFor({*node}), planned);
            } else if (const auto header = headerOf(draft_, *node, scope)) {
                const For& loop = header->first;
                hostCounters_.push_back(loop.counter);
                addScratch(loop.counter);
                planned.push_back({.loop = {{loop.counter, loop.begin, loop.end, loop.step}}});
                plan(node->body, header->second, planned.back().body);
                hostCounters_.pop_back();
            }
            ++node;
        }
    }

private:
    std::string variableOf(const std::string& memory) const {
        return draft_.memory(memory) != nullptr ? draft_.memory(memory)->source : memory;
    }

    bool isBuffer(const std::string& memory) const {
        return draft_.memory(memory) == nullptr || std::ranges::count(result_.scratch, memory, &Declare::name) > 0;
    }

    void noteSingleItem(const std::vector<Node>& nodes) {
        for (const Node& node : nodes)
            if (node.loop)
                draft_.notes.push_back(
                    message("The loop %1 runs in a single work-item, as none of its iterations are independent.",
                            draft_.loops.at(node.loop->name).loop));
    }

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

    /// The kernel's name, and those of the first arrays that the nests write.
    std::string nameFor(const std::vector<Node>& nests) const {
        constexpr std::size_t mostArrays = 2;
        std::vector<std::string> written;
        for (const Placed& placed : leavesOf(nests))
            for (const Access& access : accessesOf(placed.node->leaf.body))
                if (access.isWrite && isBuffer(access.array()) && written.size() < mostArrays &&
                    std::ranges::count(written, variableOf(access.array())) == 0)
                    written.push_back(variableOf(access.array()));
        std::string name = counterOf(kernel_.name);
        for (const std::string& array : written)
            name += "_" + array;
        return written.empty() ? name + "_part" : name;
    }

    std::string unusedName(const std::string& stem) const {
        const auto isTaken = [&](const std::string& name) {
            return kernel_.find(name) != nullptr ||
                   std::ranges::any_of(result_.entryPoints, [&](const DeviceCode::EntryPoint& entry) {
                       return entry.dispatch.kernel == name;
                   });
        };
        std::string name = stem;
        for (int number = 2; isTaken(name); ++number)
            name = stem + "_" + std::to_string(number);
        return name;
    }

    /// The sizes and scalars, and the host's counters.
    std::vector<Launch::Parameter> values() const {
        std::vector<Launch::Parameter> parameters;
        for (const Variable* argument : kernel_.arguments())
            if (!argument->isMemory())
                parameters.push_back({.name = argument->name, .type = argument->type});
        for (const std::string& counter : hostCounters_)
            parameters.push_back({.name = counter, .type = kernel_.indexType});
        return parameters;
    }

    /// What the work-items of a group share, and what a lone one cannot keep in its registers.
    std::vector<Declare> localsOf(const std::vector<Node>& nests) const {
        std::vector<Declare> locals;
        for (const Draft::Memory& memory : draft_.memories) {
            const std::optional<Placed> owner = findLoop(nests, memory.owner);
            if (!owner || memory.isPerItem || isItemLoop(*owner->node) || !uses(nests, memory.declaration.name))
                continue;
            if (holdsItemLoop(*owner->node) ||
                constantBytes(memory.declaration.type, memory.declaration.extents) > mostPrivateBytes)
                locals.push_back(memory.declaration);
        }
        return locals;
    }

    /// The written buffers in which the work-items of a group keep to cells of their own.
    std::set<std::string> ownedBuffers(const Node& root, const Launch::Dispatch& dispatch) const {
        const Node* group = &root;
        while (group->body.size() == 1 && isGridLoop(group->body.front()))
            group = &group->body.front();
        std::set<std::string> owned;
        const bool isOnePhase = group->body.size() == 1 && isItemLoop(group->body.front());
        for (const Launch::Parameter& parameter : dispatch.parameters)
            if (parameter.written && (isOnePhase || ownersViewOf(draft_, group->body, parameter.name, true)))
                owned.insert(parameter.name);
        return owned;
    }

    bool dispatch(const std::vector<Node>& nests, const Grid& grid, const Scope& scope, const std::string& name,
                  std::vector<Launch>& planned) {
        DeviceCode::EntryPoint entry{grid.dispatch, localsOf(nests)};
        Block& body = entry.body;
        body = withoutLocals(skeletonOf(draft_, nests, scope), entry.locals);
        body = finish(std::move(body), {kernel_, draft_.vectors, draft_.names});
        if (body.empty())
            return false;
        entry.dispatch.kernel = unusedName(name);
        entry.dispatch.parameters = values();
        updateParameters(kernel_, result_, entry);
        for (const Declare& local : entry.locals)
            entry.dispatch.localBytes += *constantBytes(local.type, local.extents);
        if (holdsItemLoop(nests.front()))
            body = tidy(synchronize(std::move(body), entry, ownedBuffers(nests.front(), entry.dispatch)));
        describeAccesses(draft_, nests, scope.known, entry.dispatch);
        takeIndices(body, grid.indices);
        useVectorMemory(body);
        planned.push_back({.dispatch = entry.dispatch});
        result_.entryPoints.push_back(std::move(entry));
        return true;
    }

    /// The number of indices that the loop needs on its axis; null if it never runs.
    Expr launch(const Node& node, const Scope& scope) {
        const Loop& loop = *node.loop;
        std::vector<std::string> kept = sizeNames(kernel_);
        kept.insert(kept.end(), hostCounters_.begin(), hostCounters_.end());
        kept.push_back(loop.name);
        std::optional<poly::Range>& range = draft_.loops.at(loop.name).launched;
        range = poly::rangeOf(poly::keeping(activeSet(node), kept), loop.name, scope.known);
        const std::int64_t stride = std::abs(loop.step) * coarsenessOf(loop);
        return range ? floorQuotient(range->end - range->begin + (stride - 1), stride) : Expr();
    }

    std::optional<Grid> gridFor(const Node& root, const Scope& scope) {
        Grid grid;
        std::vector<const Node*> band;
        std::map<GridAxis, std::vector<std::size_t>> axes; // The depths of their loops, innermost first.
        for (const Node* node = &root; isGridLoop(*node); node = &node->body.front()) {
            axes[*node->loop->axis].insert(axes[*node->loop->axis].begin(), band.size());
            band.push_back(node);
        }
        grid.indices.resize(band.size());
        GroupSize& size = grid.dispatch.groupSize;
        const bool isGlobal = !axes.empty() && root.loop->axis->level == GridAxis::Level::Global;
        if (isGlobal) {
            const GroupSize usual = axes.size() == 1 ? GroupSize{64, 1, 1} : GroupSize{32, 4, 1};
            size[0] = std::min({usual[0], target_.maxGroupExtents[0], target_.maxGroupSize});
            size[1] = std::min({usual[1], target_.maxGroupExtents[1], target_.maxGroupSize / size[0]});
        } else if (!axes.empty()) {
            size = draft_.loops.at(root.loop->name).groupSize;
        }
        for (const auto& [axis, loops] : axes) {
            Expr index = named(axis.name());
            Expr total = integer(1);
            for (const std::size_t depth : loops) {
                const Expr count = launch(*band[depth], scope);
                if (!count)
                    return std::nullopt;
                grid.indices[depth] = depth == loops.back() ? index : binary(Op::Mod, index, count);
                index = binary(Op::Div, index, count);
                total = total * (loops.size() > 1 ? maximum(count, integer(0)) : count);
            }
            // A short loop of constant length needs no more work-items than it has iterations.
            std::int64_t& extent = size.at(axis.dimension);
            if (isGlobal && constantOf(total) > 0)
                extent = std::min(extent, total->value);
            grid.dispatch.groups.at(axis.dimension) = isGlobal ? floorQuotient(total + (extent - 1), extent) : total;
        }
        return grid;
    }

    Draft& draft_;
    const Kernel& kernel_;
    const DeviceTarget& target_;
    DeviceCode& result_;
    std::vector<std::string> hostCounters_;
};

} // namespace

DeviceCode lowerForDevice(const Program& program, const DeviceTarget& target, const VectorUnit& vectors) {
    const poly::Budget budget;
    Program mapped = program;
    std::vector<Message> notes;
    const HomeOptions homes = mapLoops(mapped, target, notes);
    Draft draft = draftOf(mapped, vectors, homes);
    draft.onGrid = true;
    draft.notes = std::move(notes);
    forEachNode(draft.program.body, [](Node& node) {
        if (node.loop)
            node.loop->parallel = false;
    });
    moveLargeTemporaries(draft);
    const Conversions conversions = addConversions(draft);
    formPhases(draft, target);
    addStaging(draft);
    padVectorLoops(draft);
    shareCopies(draft);

    DeviceCode result;
    result.plan.counterType = program.kernel->indexType;
    Planner planner(draft, target, result);
    const Scope scope{assumedSizes(program)};
    planner.convert(conversions.in, scope, "in", result.plan.launches);
    planner.plan(draft.program.body, scope, result.plan.launches);
    planner.convert(conversions.out, scope, "out", result.plan.launches);
    result.notes = std::move(draft.notes);
    return result;
}

} // namespace loopscope
