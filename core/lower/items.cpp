// Turns the loops of work-items into phases.
//
// The counter of such a loop becomes `begin + stride * (coarseness * (width * round + item) + lane)`: a work-item takes
// neighbouring iterations as the loop's marks ask, and strides over a loop that is longer than its group. The
// iterations are independent, so `item` and `lane` may then sink into the body until no barrier is needed inside them.

#include "analysis/ranges.h"
#include "lower/grid.h"
#include "lower/passes.h"
#include "lower/shares.h"

#include <algorithm>
#include <cstdlib>

namespace loopscope {
namespace {

Loop plainLoop(const std::string& name) {
    return {.name = name, .phase = integer(0)};
}

std::vector<Node> replaced(const Draft& draft, std::vector<Node> body, const std::string& counter, const Expr& value) {
    for (Node& node : body)
        substitute(node, {{counter, value}}, draft.program.kernel->indexType);
    return body;
}

/// A loop with a single iteration, for something to be declared or staged at.
Node once(Draft& draft, const std::string& stem, std::vector<Node> body) {
    Loop loop = plainLoop(draft.names.fresh(stem));
    loop.unroll = Loop::wholly;
    draft.loops[loop.name] = {};
    confine(body, loop.name, integer(1));
    return {.loop = loop, .body = std::move(body)};
}

/// Rewrites one loop of work-items, whose body is in phases already.
class Spreader {
public:
    Spreader(Draft& draft, Node node, const Share& share)
        : draft_(draft), loop_(*node.loop), facts_(draft.loops.at(loop_.name)), share_(share),
          body_(std::move(node.body)) {}

    std::vector<Node> run() {
        splitCounter();
        const bool isPhase = body_.size() == 1 && isItemLoop(body_.front()) && loop_.stagings.empty() &&
                             std::ranges::count(draft_.memories, loop_.name, &Draft::Memory::owner) == 0;
        std::vector<Node> before;
        std::vector<Node> after;
        const std::vector<Draft::Memory> sums = takeSums(before, after);
        std::vector<Node> nodes =
            isPhase || std::ranges::none_of(body_, holdsItemLoop) ? asOnePhase() : asSeveralPhases();
        if (sums.empty())
            return nodes;
        nodes.insert(nodes.begin(), before.begin(), before.end());
        nodes.insert(nodes.end(), after.begin(), after.end());
        const Node scope = once(draft_, "sum", std::move(nodes));
        for (Draft::Memory sum : sums) {
            sum.owner = scope.loop->name;
            draft_.declare(std::move(sum));
        }
        return {scope};
    }

private:
    void splitCounter() {
        const std::int64_t coarseness = coarsenessOf(loop_);
        const bool strides = !share_.count || *share_.count > share_.width;
        const bool isPlain = !strides && coarseness == 1 && constantOf(share_.begin) == 0 && std::abs(loop_.step) == 1;
        const auto part = [&](const char* role) { return draft_.names.fresh(counterOf(loop_.name) + role); };
        item_ = part(isPlain ? "" : "_item");
        Expr index = named(item_);
        confine(body_, item_, integer(share_.width));
        if (strides) {
            round_ = plainLoop(part("_round"));
            draft_.loops[round_->name] = {.loop = facts_.loop};
            index = named(round_->name) * share_.width + index;
            forEachNode(body_, [&](Node& node) {
                if (!node.loop)
                    node.leaf.domain.push_back(binary(Op::Ge, named(round_->name), integer(0)));
            });
        }
        if (coarseness > 1) {
            lane_ = Loop{.name = part("_lane"),
                         .phase = integer(0),
                         .blockSize = coarseness,
                         .unroll = loop_.unroll > 1 ? Loop::wholly : 1,
                         .jam = loop_.jam,
                         .lanes = loop_.lanes};
            index = index * coarseness + named(lane_->name);
            confine(body_, lane_->name, integer(coarseness));
        }
        body_ = replaced(draft_, std::move(body_), loop_.name, share_.begin + index * std::abs(loop_.step));
    }

    /// The body inside copies of `item` and `lane`, and of `round` if that is given, as a phase.
    Node phase(std::vector<Node> body, const std::optional<Loop>& round, std::string* innermost = nullptr) {
        Node* phase = body.size() == 1 && isItemLoop(body.front()) ? &body.front() : nullptr;
        while (phase != nullptr && phase->body.size() == 1 && isItemLoop(phase->body.front()))
            phase = &phase->body.front();
        // What the inner loop declares and stages is for each of its iterations.
        std::vector<Node>& work = phase != nullptr ? phase->body : body;
        if (phase != nullptr && (lane_ || round)) {
            const Node scope = once(draft_, "scope", std::move(work));
            work = {scope};
            work.front().loop->stagings = std::exchange(phase->loop->stagings, {});
            handOver(phase->loop->name, scope.loop->name);
        }
        std::string inner;
        if (lane_) {
            Loop lane = *lane_;
            inner = lane.name = draft_.names.fresh(lane_->name);
            draft_.loops[lane.name] = {.loop = facts_.loop, .reductions = facts_.reductions};
            work = {Node{.loop = lane, .body = replaced(draft_, std::move(work), lane_->name, named(lane.name))}};
        }
        if (round) {
            inner = inner.empty() ? round->name : inner;
            work = {Node{.loop = round, .body = std::move(work)}};
        }
        Node nest = inItems(std::move(body), facts_.loop, facts_.comment);
        if (innermost != nullptr)
            *innermost = inner.empty() ? nest.loop->name : inner;
        return nest;
    }

    Node inItems(std::vector<Node> body, const std::string& loop, const std::string& comment) {
        return itemLoop(draft_, item_, *loop_.axis, {.loop = loop, .comment = comment, .pin = share_.pin},
                        std::move(body));
    }

    void handOver(const std::string& from, const std::string& to) {
        for (Draft::Memory& memory : draft_.memories)
            if (memory.owner == from)
                memory.owner = to;
    }

    std::vector<Node> asOnePhase() {
        std::string innermost;
        std::vector<Node> nodes{phase(std::move(body_), round_, &innermost)};
        loopNode(nodes, innermost)->loop->stagings = loop_.stagings;
        handOver(loop_.name, innermost);
        return nodes;
    }

    /// What passes from one phase to another needs a cell for each of the iterations that run side by side.
    std::vector<Node> asSeveralPhases() {
        std::vector<Expr> subscripts{named(item_)};
        std::vector<Expr> extents{integer(share_.width)};
        if (lane_) {
            subscripts.push_back(named(lane_->name));
            extents.push_back(integer(lane_->blockSize));
        }
        for (Draft::Memory& memory : draft_.memories) {
            const Node* owner = loopNode(body_, memory.owner);
            if (memory.owner == loop_.name || (owner != nullptr && !isItemLoop(*owner) && holdsItemLoop(*owner)))
                addOuterAxes(body_, memory.declaration, subscripts, extents);
        }
        std::vector<Node> phases = sunkInto(std::move(body_));
        Node around =
            round_ ? Node{.loop = round_, .body = std::move(phases)} : once(draft_, "scope", std::move(phases));
        around.loop->stagings = loop_.stagings;
        handOver(loop_.name, around.loop->name);
        return {around};
    }

    std::vector<Node> sunkInto(std::vector<Node> body) {
        std::vector<Node> result;
        for (auto node = body.begin(); node != body.end();) {
            if (holdsItemLoop(*node) && !isItemLoop(*node)) {
                Loop& loop = *node->loop;
                if (mentions(loop.phase, item_) || (lane_ && mentions(loop.phase, lane_->name))) {
                    loop.step = loop.step > 0 ? 1 : -1;
                    loop.phase = integer(0);
                }
                result.push_back({.loop = loop, .body = sunkInto(std::move(node->body))});
                ++node;
                continue;
            }
            const auto next = isItemLoop(*node) ? node + 1 : std::find_if(node, body.end(), holdsItemLoop);
            result.push_back(phase({node, next}, std::nullopt));
            node = next;
        }
        return result;
    }

    /// Each work-item gets a partial sum. Halves are then folded onto each other, and the first work-item adds the
    /// rest.
    std::vector<Draft::Memory> takeSums(std::vector<Node>& before, std::vector<Node>& after) {
        std::vector<Draft::Memory> sums;
        if (facts_.reductions.empty())
            return sums;
        std::vector<std::string> own{item_};
        for (const std::optional<Loop>& loop : {round_, lane_})
            if (loop)
                own.push_back(loop->name);
        const std::vector<Expr> runs = conjunctsOf(
            poly::conditionOf(poly::without(activeSet({.body = body_}), own), assumedSizes(draft_.program)));
        const auto step = [&](Stmt stmt, std::int64_t items, const std::string& comment) {
            std::vector<Node> body{{.leaf = {.statement = copyLeaf, .domain = runs, .body = std::move(stmt)}}};
            confine(body, item_, integer(items));
            return inItems(std::move(body), "", comment);
        };
        for (const auto& [cell, op] : sharedCells()) {
            const Draft::Memory* memory = draft_.memory(cell->text);
            const std::string source = memory != nullptr ? memory->source : cell->text;
            const std::string name = draft_.names.fresh(source + "_part");
            sums.push_back({{name, cell->type, {integer(share_.width)}}, source});
            const auto partAt = [&, type = cell->type](const Expr& index) { return element(name, type, {index}); };
            const Expr mine = partAt(named(item_));
            forEachNode(body_, [&, &shared = cell](Node& node) {
                if (!node.loop)
                    rewriteElements(node.leaf, shared->text,
                                    [&](const Expr& each) { return each == shared ? mine : each; });
            });
            before.push_back(step({mine, identityOf(op, cell->type)}, share_.width, ""));
            for (std::int64_t left = share_.width; left > 1; left = ceilQuotient(left, 2))
                after.push_back(step(updateWith(op, mine, partAt(named(item_) + ceilQuotient(left, 2))), left / 2,
                                     left == share_.width ? "combine the parts of " + source : ""));
            after.push_back(step(foldInto(op, cell, mine), 1, ""));
        }
        return sums;
    }

    /// The cells that several iterations update, with their operators.
    std::vector<std::pair<Expr, Op>> sharedCells() {
        std::vector<std::pair<Expr, Op>> cells;
        for (const Placed& placed : leavesOf(body_)) {
            for (const Access& access : accessesOf(placed.node->leaf.body)) {
                const Draft::Memory* memory = draft_.memory(access.array());
                if (!access.isWrite || !access.update ||
                    !facts_.reductions.contains(memory != nullptr ? memory->source : access.array()) ||
                    (memory != nullptr && (memory->owner == loop_.name || loopNode(body_, memory->owner) != nullptr)))
                    continue;
                if (const std::pair cell(access.element, *access.update); std::ranges::count(cells, cell) == 0)
                    cells.push_back(cell);
            }
        }
        return cells;
    }

    Draft& draft_;
    Loop loop_;
    Draft::LoopFacts facts_;
    const Share& share_;
    std::vector<Node> body_;
    std::string item_; ///< Each phase gets a counter of its own in place of this and of the lane's.
    std::optional<Loop> round_;
    std::optional<Loop> lane_;
};

std::vector<Node> inPhases(Draft& draft, std::vector<Node> body, const Shares& shares) {
    std::vector<Node> result;
    for (Node& node : body) {
        node.body = inPhases(draft, std::move(node.body), shares);
        if (isItemLoop(node)) {
            const Share& share = shares.at(node.loop->name);
            std::ranges::move(Spreader(draft, std::move(node), share).run(), std::back_inserter(result));
        } else {
            result.push_back(std::move(node));
        }
    }
    return result;
}

void formPhasesIn(Draft& draft, std::vector<Node>& body, const DeviceTarget& target) {
    for (Node& node : body) {
        if (!isGridLoop(node) && holdsGridLoop(node)) {
            formPhasesIn(draft, node.body, target);
            continue;
        }
        if (!holdsItemLoop(node))
            continue;
        if (!isGridLoop(node)) {
            node = once(draft, "group", {node});
            node.loop->unroll = 1;
            node.loop->axis = {GridAxis::Level::Group, 0};
        }
        const Shares shares = shareOut(draft, node, target);
        node.body = inPhases(draft, std::move(node.body), shares);
    }
}

} // namespace

Node itemLoop(Draft& draft, const std::string& counter, GridAxis axis, Draft::LoopFacts facts, std::vector<Node> body) {
    Loop loop = plainLoop(draft.names.fresh(counter));
    loop.axis = axis;
    draft.loops[loop.name] = std::move(facts);
    return {.loop = loop, .body = replaced(draft, std::move(body), counter, named(loop.name))};
}

void formPhases(Draft& draft, const DeviceTarget& target) {
    formPhasesIn(draft, draft.program.body, target);
}

} // namespace loopscope
