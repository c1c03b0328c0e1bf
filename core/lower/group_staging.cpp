// Staging around the phases of a work-group. Cells that are one work-item's alone stay in its registers. Others go to
// local memory, which the work-items fill together, neighbours taking neighbouring cells.

#include "analysis/ranges.h"
#include "lower/grid.h"

#include <algorithm>

namespace loopscope {
namespace {

/// Leaves the loops of work-items out, and what does not use the array.
class Viewer {
public:
    Viewer(const Draft& draft, const std::string& array) : draft_(draft), array_(array) {}

    std::optional<ItemView> run(const std::vector<Node>& body) {
        std::vector<Node> seen = view(body);
        if (!isAlike_ || loops_.empty())
            return std::nullopt;
        return ItemView{std::move(seen), loops_};
    }

private:
    std::vector<Node> view(const std::vector<Node>& body) {
        std::vector<Node> seen;
        for (const Node& node : body) {
            if (!uses({node}, array_))
                continue;
            if (isItemLoop(node))
                std::ranges::move(insideOf(node), std::back_inserter(seen));
            else if (holdsItemLoop(node))
                seen.push_back({.loop = node.loop, .body = view(node.body)});
            else
                isAlike_ = false;
        }
        return seen;
    }

    std::vector<Node> insideOf(Node phase) {
        std::vector<Loop> loops{*phase.loop};
        while (phase.body.size() == 1 && isItemLoop(phase.body.front())) {
            phase = Node(phase.body.front());
            loops.push_back(*phase.loop);
        }
        if (loops_.empty())
            loops_ = loops;
        const auto pinOf = [&](const Loop& loop) { return draft_.loops.at(loop.name).pin; };
        isAlike_ = isAlike_ && std::ranges::equal(loops, loops_, {}, pinOf, pinOf);
        if (isAlike_)
            substitute(phase, renaming(loops, loops_), draft_.program.kernel->indexType);
        return phase.body;
    }

    static Substitution renaming(const std::vector<Loop>& from, const std::vector<Loop>& to) {
        Substitution names;
        for (std::size_t at = 0; at < from.size(); ++at)
            names[from[at].name] = named(to[at].name);
        return names;
    }

    const Draft& draft_;
    const std::string& array_;
    std::vector<Loop> loops_;
    bool isAlike_ = true; ///< Each use lies in a phase, and these deal their iterations out in the same way.
};

bool isCopy(const Node& node) {
    return node.loop && !holdsItemLoop(node) && std::ranges::all_of(leavesOf(node.body), [](const Placed& placed) {
               return placed.node->leaf.statement == copyLeaf;
           });
}

/// The nest's cells are numbered row by row, and dealt out to the work-items in rounds.
Node shared(Draft& draft, Node nest, const GroupSize& size) {
    const std::int64_t items = size[0] * size[1] * size[2];
    Expr flat = integer(0);
    for (int dimension = gridDimensions; dimension-- > 0;)
        if (size.at(dimension) > 1)
            flat = flat * size.at(dimension) + named(GridAxis{GridAxis::Level::Item, dimension}.name());
    std::vector<Loop*> loops;
    std::int64_t cells = 1;
    for (Node* node = &nest; node->loop; node = &node->body.front()) {
        loops.insert(loops.begin(), &*node->loop);
        cells *= node->loop->blockSize;
    }
    const std::int64_t rounds = (cells + items - 1) / items;
    const std::string item = draft.names.fresh("item");
    const std::string round = draft.names.fresh("turn");
    Expr index = rounds > 1 ? named(round) * items + named(item) : named(item);
    std::int64_t reach = rounds * items;
    const GridAxis axis{GridAxis::Level::Item, 0};
    for (Loop* loop : loops) {
        const std::int64_t extent = loop->blockSize;
        draft.loops.at(loop->name).pin =
            loop == loops.back() ? Draft::Pin{index, reach} : Draft::Pin{remainder(index, extent), extent};
        index = quotient(index, extent);
        reach = (reach + extent - 1) / extent;
        // One test for a full tile then frees all turns of their guards, and a GPU has their loads under way together.
        *loop = {.name = loop->name, .phase = integer(0), .blockSize = rounds > 1 ? extent : 0, .axis = axis};
    }
    draft.loops[item] = {.comment = std::exchange(draft.loops.at(nest.loop->name).comment, ""),
                         .pin = Draft::Pin{flat, items}};
    std::vector<Node> body{std::move(nest)};
    if (rounds > 1) {
        draft.loops[round] = {};
        confine(body, round, integer(rounds));
        body = {Node{.loop = Loop{.name = round, .phase = integer(0), .blockSize = rounds}, .body = std::move(body)}};
    }
    return {.loop = Loop{.name = item, .phase = integer(0), .axis = axis}, .body = std::move(body)};
}

void shareCopiesIn(Draft& draft, std::vector<Node>& body, std::optional<GroupSize> size) {
    for (Node& node : body) {
        if (size && isCopy(node))
            node = shared(draft, node, *size);
        else if (holdsItemLoop(node) && !isItemLoop(node))
            shareCopiesIn(draft, node.body,
                          !size && isGridLoop(node) ? draft.loops.at(node.loop->name).groupSize : size);
    }
}

} // namespace

std::optional<ItemView> ownersViewOf(const Draft& draft, const std::vector<Node>& body, const std::string& array,
                                     bool mayShareReads) {
    std::optional<ItemView> view = Viewer(draft, array).run(body);
    if (!view)
        return view;
    std::vector<Node> other = view->body;
    std::vector<Expr> differences;
    for (const Loop& loop : view->loops) {
        const Expr twin = named(loop.name + "#other");
        differences.push_back(binary(Op::Ne, named(loop.name), twin));
        for (Node& node : other)
            substitute(node, {{loop.name, twin}}, draft.program.kernel->indexType);
    }
    const TouchedCells mine = touchedCells(view->body, array);
    const TouchedCells theirs = touchedCells(other, array);
    const poly::Set common = (mayShareReads ? mine.written : mine.read | mine.written) & (theirs.read | theirs.written);
    return poly::holdsSomewhere(common & assumedSizes(draft.program), anyOf(differences)) ? std::nullopt : view;
}

void shareCopies(Draft& draft) {
    shareCopiesIn(draft, draft.program.body, std::nullopt);
}

} // namespace loopscope
