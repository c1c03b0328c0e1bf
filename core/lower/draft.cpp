#include "lower/draft.h"

#include "analysis/legality.h"
#include "analysis/ranges.h"
#include "ir/result.h"
#include "lower/passes.h"

#include <algorithm>

namespace loopscope {
namespace {

/// Threads' stacks can be small.
constexpr std::int64_t mostStackBytes = std::int64_t{128} * 1024;
constexpr std::int64_t mostStagedBytes = std::int64_t{1} << 30;

void fitLanes(Draft& draft, Node& node) {
    Loop& loop = *node.loop;
    const int wanted = std::min(lanesOf(node, draft.vectors.bytes), draft.vectors.mostLanes);
    loop.lanes = wanted;
    if (wanted == 1 || !draft.vectors.splitsWideVectors)
        return;
    loop.lanes = Loop::deviceWidth;
    loop.lanes = std::min(wanted, lanesOf(node, draft.vectors.bytes));
    if (loop.lanes == wanted || loop.unroll == Loop::wholly)
        return;
    loop.unroll *= wanted / loop.lanes;
    draft.loops[loop.name].comment = std::to_string(wanted) + " lanes, in vectors of " + std::to_string(loop.lanes);
}

/// Jamming brings other iterations of the loops around into the body, so those count too.
bool sumsStandApartIn(const Draft& draft, const std::string& loop) {
    const Placed placed = *findLoop(draft.program.body, loop);
    Node scope = *placed.node;
    for (const Loop* outer : placed.around)
        if (outer->jam != 1)
            scope = {.loop = *outer, .body = {scope}};
    return std::ranges::all_of(draft.loops.at(loop).reductions,
                               [&](const std::string& array) { return updatesStandApart({scope}, array); });
}

} // namespace

void nameLoops(Draft& draft) {
    std::set<const Node*> withinPeeled;
    forEachNode(draft.program.body, [&](Node& node) {
        if (!node.loop)
            return;
        Loop& loop = *node.loop;
        const std::string name = node.peeled ? draft.names.fresh(loop.name) : loop.name;
        draft.loops[name] = {.loop = loop.name,
                             .comment = node.peeled && !withinPeeled.contains(&node) ? "peeled" : "",
                             .peeled = node.peeled};
        for (const Node& inner : node.body)
            if (node.peeled)
                withinPeeled.insert(&inner);
        if (node.peeled)
            substitute(node, {{loop.name, named(name)}}, draft.program.kernel->indexType);
        loop.name = name;
        node.peeled = false;
    });
}

const Draft::Memory* Draft::memory(const std::string& name) const {
    const auto found =
        std::ranges::find_if(memories, [&](const Memory& each) { return each.declaration.name == name; });
    return found == memories.end() ? nullptr : &*found;
}

const std::vector<Expr>& Draft::extentsOf(const std::string& name) const {
    const Memory* own = memory(name);
    if (own != nullptr)
        return own->declaration.extents;
    // After `layout`, only the conversions still name the caller's array.
    return (program.layouts.contains(name) ? program.kernel->find(name) : program.find(name))->extents;
}

std::vector<Node>& Draft::bodyOf(const std::string& loop) {
    return loop.empty() ? program.body : loopNode(program.body, loop)->body;
}

void Draft::declare(Memory memory) {
    Declare& declaration = memory.declaration;
    declaration.source = memory.source;
    const std::optional<std::int64_t> bytes = constantBytes(declaration.type, declaration.extents);
    if (memory.stagedAt && bytes > mostStagedBytes)
        fail(Failure::Kind::Refused,
             message("The buffer that stages %1 would take more than %2 MiB. Use smaller tiles.", memory.source,
                     mostStagedBytes >> 20));
    declaration.onHeap = !bytes || *bytes > mostStackBytes;
    if (declaration.onHeap && !memory.owner.empty() && !onGrid) {
        const Placed placed = *findLoop(program.body, memory.owner);
        std::vector<const Loop*> path = placed.around;
        path.push_back(&*placed.node->loop);
        const auto needsCopies = std::find_if(path.rbegin(), path.rend(), [](const Loop* loop) {
            return loop->parallel || loop->jam != 1 || loop->lanes != 1;
        });
        memory.owner = needsCopies == path.rend() ? "" : (*needsCopies)->name;
    }
    memories.push_back(std::move(memory));
}

Draft draftOf(const Program& program, const VectorUnit& vectors, const HomeOptions& homeOptions) {
    Draft draft{program, vectors};
    nameLoops(draft);
    boundInterleavedLoops(draft);
    const std::vector<LeafModel> leaves = modelsOf(draft.program);
    const std::vector<Home> homes = homesOf(draft.program, leaves, homeOptions);
    forEachNode(draft.program.body, [&](Node& node) {
        const bool hasBlocks = node.loop && node.loop->product && node.loop->product->role != ProductMark::Role::Depth;
        if (node.loop && (node.loop->parallel || node.loop->lanes != 1 || hasBlocks))
            draft.loops[node.loop->name].reductions = reductionsIn(draft.program, leaves, homes, *node.loop);
    });
    forEachNode(draft.program.body, [&](Node& node) {
        if (!node.loop)
            return;
        fitLanes(draft, node);
        const std::set<std::string>& reductions = draft.loops[node.loop->name].reductions;
        if (reductions.empty())
            return;
        forEachNode(node.body, [&](Node& inner) {
            if (!inner.loop)
                inner.leaf.body = withPlainUpdates(inner.leaf.body, reductions);
        });
        draft.loops[node.loop->name].sumsStandApart = node.loop->lanes != 1 && sumsStandApartIn(draft, node.loop->name);
    });

    for (const Home& home : homes) {
        const Variable& temporary = *program.find(home.temporary);
        const std::string name = draft.names.fresh(temporary.name);
        draft.declare(
            {{name, temporary.type, temporary.extents}, temporary.name, home.loop != nullptr ? home.loop->name : ""});
        forEachNode(draft.program.body, [&](Node& node) {
            if (std::ranges::count(home.leaves, &node) > 0)
                rewriteElements(node.leaf, temporary.name,
                                [&](const Expr& cell) { return element(name, cell->type, cell->operands); });
        });
    }
    return draft;
}

void confine(std::vector<Node>& body, const std::string& counter, const Expr& end) {
    forEachNode(body, [&](Node& node) {
        if (!node.loop)
            node.leaf.domain.insert(node.leaf.domain.end(),
                                    {binary(Op::Ge, named(counter), integer(0)), binary(Op::Lt, named(counter), end)});
    });
}

std::string freshCounter(Draft& draft, std::size_t axesAfter) {
    return draft.names.fresh(axesAfter == 0 ? "col" : axesAfter == 1 ? "row" : "plane");
}

Node nestOver(Draft& draft, const std::vector<std::string>& counters, const std::vector<Expr>& extents, Leaf leaf,
              const std::string& comment) {
    for (std::size_t axis = 0; axis < counters.size(); ++axis) {
        leaf.domain.push_back(binary(Op::Ge, named(counters[axis]), integer(0)));
        if (isQuasiAffine(extents[axis]))
            leaf.domain.push_back(binary(Op::Lt, named(counters[axis]), extents[axis]));
    }
    Node nest{.leaf = std::move(leaf)};
    for (std::size_t axis = counters.size(); axis-- > 0;) {
        draft.loops[counters[axis]] = {.comment = axis == 0 ? comment : ""};
        nest = {
            .loop =
                Loop{.name = counters[axis], .phase = integer(0), .blockSize = constantOf(extents[axis]).value_or(0)},
            .body = {nest}};
    }
    return nest;
}

} // namespace loopscope
