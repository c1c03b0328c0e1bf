#include "lower/skeleton.h"

#include "lower/bounds.h"
#include "lower/grid.h"

#include <algorithm>
#include <cstdlib>
#include <span>

namespace loopscope {
namespace {

/// A buffer this small is meant for registers.
constexpr std::int64_t registerFileBytes = 2048;

using Leaves = std::vector<ActiveLeaf>;

Scope assuming(Scope scope, const std::vector<Expr>& conditions) {
    scope.known = scope.known & poly::setOf(conditions);
    return scope;
}

/// Takes the side of a clamp or choice that always wins here, as inside peeled borders.
Expr decided(const Expr& expr, const poly::Set& known) {
    if ((expr->op == Op::FloorDiv || expr->op == Op::Min || expr->op == Op::Max) && isQuasiAffine(expr))
        return poly::simplifyWithin(expr, known);
    if (expr->op != Op::Select || !isQuasiAffine(expr[0]))
        return expr;
    const bool always = poly::implies(known, expr[0]);
    if (!always && poly::holdsSomewhere(known, expr[0]))
        return expr;
    // Without the other arm beside it, C would no longer convert this one.
    return explicitly(expr[always ? 1 : 2]);
}

class Skeleton {
public:
    explicit Skeleton(const Draft& draft) : draft_(draft) {}

    Block items(const std::vector<Node>& nodes, const Scope& scope) {
        Block block;
        for (const Node& node : nodes)
            append(block, guarded(node, scope));
        return block;
    }

    Block body(const std::vector<Node>& nodes, const std::string& owner, const Scope& scope) {
        const auto declared = [&](const Scope& inner) { return withDeclarations(items(nodes, inner), owner); };
        // One test around a register tile's copies and its use lets the compiler keep it out of memory.
        const bool isRegisterTile = std::ranges::any_of(draft_.memories, [&](const Draft::Memory& memory) {
            const auto bytes = constantBytes(memory.declaration.type, memory.declaration.extents);
            const bool isTemporaryTile = !draft_.onGrid && !memory.stagedAt && memory.owner == owner &&
                                         !owner.empty() && !memory.declaration.extents.empty();
            return (memory.stagedAt == owner || isTemporaryTile) && bytes && *bytes <= registerFileBytes;
        });
        if (isRegisterTile && std::ranges::all_of(nodes, [&](const Node& node) {
                return node.loop && !(draft_.onGrid && holdsItemLoop(node));
            }))
            return versioned(activeIn(nodes, scope), scope, declared);
        return declared(scope);
    }

    std::optional<std::pair<For, Scope>> header(const Node& node, const Scope& scope) {
        const Leaves leaves = activeIn({&node, 1}, scope);
        const std::vector<poly::Range> ranges = rangesOf(*node.loop, leaves, scope);
        if (ranges.empty())
            return std::nullopt;
        const Header made = headerFor(*node.loop, hull(ranges, scope), leaves, scope.known);
        Scope inner = scope;
        inner.known = made.inside;
        return std::pair(made.head, inner);
    }

private:
    Leaves activeIn(std::span<const Node> nodes, const Scope& scope) {
        Leaves leaves;
        for (const Node& node : nodes) {
            if (node.loop) {
                for (ActiveLeaf& inner : activeIn(node.body, scope)) {
                    inner.loops.insert(inner.loops.begin(), &*node.loop);
                    leaves.push_back(std::move(inner));
                }
                continue;
            }
            poly::Set& domain = domains_[&node.leaf];
            if (!domain)
                domain = poly::setOf(node.leaf.domain);
            if (!poly::isEmpty(domain & scope.known))
                leaves.push_back({&node.leaf, {}, domain});
        }
        return leaves;
    }

    Block withDeclarations(Block block, const std::string& owner) const {
        std::vector<Declare> declarations;
        for (const Draft::Memory& memory : draft_.memories)
            if (memory.owner == owner && !memory.isConverted)
                declarations.push_back(memory.declaration);
        return declaring(declarations, std::move(block));
    }

    /// Tests the conditions that all leaves of the node share as soon as their counters have values.
    Block guarded(const Node& node, Scope scope) {
        const Leaves leaves = activeIn({&node, 1}, scope);
        if (leaves.empty())
            return {};
        std::vector<Expr> shared = leaves.front().leaf->domain;
        std::erase_if(shared, [&](const Expr& condition) {
            return std::ranges::count(scope.settled, condition) > 0 ||
                   std::ranges::any_of(leaves, [&](const ActiveLeaf& active) {
                       return active.dependsOnLoops(condition) ||
                              std::ranges::count(active.leaf->domain, condition) == 0;
                   });
        });
        scope.settled.insert(scope.settled.end(), shared.begin(), shared.end());
        std::vector<Expr> guards = withoutImplied(shared, scope.known);
        const Scope inner = assuming(scope, guards);
        Block block = !node.loop ? Block{action(leaves.front(), inner)}
                      : node.loop->blockSize > 0
                          ? versioned(leaves, inner, [&](const Scope& version) { return segments(node, version); })
                          : segments(node, inner);
        if (guards.empty() || block.empty())
            return block;
        return {Code{If{poly::simplifyWithin(allOf(guards), scope.known)}, std::move(block)}};
    }

    Block versioned(const Leaves& leaves, const Scope& scope, const std::function<Block(const Scope&)>& generate) {
        const std::vector<Expr> conditions =
            scope.mayVersion ? fullTileConditions(leaves, scope.known) : std::vector<Expr>();
        if (conditions.empty())
            return generate(scope);
        // The negation of several conditions is a union, which would slow down every question asked inside.
        Scope partial = conditions.size() == 1 ? assuming(scope, {negation(conditions.front())}) : scope;
        partial.mayVersion = false;
        partial.inPartialTile = true;
        return {Code{If{poly::simplifyWithin(allOf(conditions), scope.known), true},
                     generate(assuming(scope, conditions)), generate(partial)}};
    }

    /// One for each leaf. Copies run only when a statement does, so statements alone decide where there are any.
    std::vector<poly::Range> rangesOf(const Loop& loop, const Leaves& leaves, const Scope& scope) const {
        const bool isProgramLoop = !draft_.loops.at(loop.name).loop.empty();
        std::vector<poly::Range> ranges;
        for (const ActiveLeaf& active : leaves)
            if (active.leaf->statement >= 0 || !isProgramLoop)
                if (const auto range = rangeFor(active, scope.known, loop.unroll == Loop::wholly))
                    ranges.push_back(*range);
        return ranges;
    }

    static poly::Range hull(const std::vector<poly::Range>& ranges, const Scope& scope) {
        poly::Range whole = ranges.front();
        for (const poly::Range& range : ranges)
            whole = {minimum(whole.begin, range.begin), maximum(whole.end, range.end)};
        return ranges.size() == 1 ? whole : pruned(whole, scope);
    }

    static poly::Range pruned(const poly::Range& range, const Scope& scope) {
        return {poly::withoutIdleExtremes(range.begin, scope.known), poly::withoutIdleExtremes(range.end, scope.known)};
    }

    /// The loop, with the ends where only some of its leaves run set apart if it is fused or in vectors.
    Block segments(const Node& node, const Scope& scope) {
        const Loop& loop = *node.loop;
        if (draft_.loops.at(loop.name).pin)
            return pinned(node, scope);
        const Leaves leaves = activeIn({&node, 1}, scope);
        const std::vector<poly::Range> ranges = rangesOf(loop, leaves, scope);
        if (ranges.empty())
            return {};
        const poly::Range whole = hull(ranges, scope);
        // Only a leaf with a bound of its own on this loop would need a guard.
        const bool anyOwnBound = std::ranges::any_of(leaves, [&](const ActiveLeaf& active) {
            return active.leaf->statement >= 0 && std::ranges::any_of(active.leaf->domain, [&](const Expr& condition) {
                       return mentions(condition, loop.name) && !active.dependsOnLoops(condition, 1);
                   });
        });
        if (!scope.maySeparate || !anyOwnBound || ranges.size() == 1 || (loop.origins.size() < 2 && loop.lanes == 1))
            return segment(node, whole, leaves, scope, false);

        poly::Range common = ranges.front();
        for (const poly::Range& range : ranges)
            common = {maximum(common.begin, range.begin), minimum(common.end, range.end)};
        common = pruned(common, scope);
        std::vector<poly::Range> parts{pruned({whole.begin, minimum(common.begin, whole.end)}, scope), common,
                                       pruned({maximum(common.begin, common.end), whole.end}, scope)};
        if (loop.step < 0)
            std::ranges::reverse(parts);
        Block block;
        for (std::size_t index = 0; index < parts.size(); ++index)
            append(block, segment(node, parts[index], leaves, scope, index != 1));
        return block;
    }

    /// Every work-item enters, so that its index is its counter; the leaves' guards turn the surplus ones away.
    Block pinned(const Node& node, const Scope& scope) {
        const std::string& name = node.loop->name;
        const Draft::LoopFacts& facts = draft_.loops.at(name);
        const For head{.counter = name,
                       .begin = facts.pin->value,
                       .end = facts.pin->value + 1,
                       .loop = facts.loop,
                       .axis = node.loop->axis,
                       .neverEmpty = true};
        const Scope inner = assuming(scope, conjunctsOf(isWithin({named(name)}, {integer(facts.pin->end)})));
        return {Code{head, body(node.body, name, inner), {}, facts.comment}};
    }

    Block segment(const Node& node, poly::Range range, const Leaves& leaves, const Scope& scope, bool isEnd) {
        const Loop& loop = *node.loop;
        const Draft::LoopFacts& facts = draft_.loops.at(loop.name);
        if (facts.launched)
            range =
                pruned({maximum(range.begin, facts.launched->begin), minimum(range.end, facts.launched->end)}, scope);
        auto [head, inside] = headerFor(loop, range, leaves, scope.known);
        if (poly::isEmpty(inside))
            return {};
        Scope inner = scope;
        inner.known = inside;
        inner.maySeparate = scope.maySeparate && !isEnd;
        Block block = body(node.body, loop.name, inner);
        if (block.empty())
            return {};

        head.loop = facts.loop;
        head.axis = facts.launched ? loop.axis : std::nullopt;
        head.parallel = loop.parallel;
        head.unroll = loop.unroll;
        head.jam = loop.jam;
        head.lanes = loop.lanes;
        head.reductions = storageOf(facts.reductions);
        head.sumsStandApart = facts.sumsStandApart;
        const bool isApart = isEnd || facts.peeled;
        if (isApart || loop.unroll != 1 || loop.jam != 1 || loop.lanes != 1)
            head.mostTrips = mostTrips(loop, range, leaves, inside);
        if (isApart && head.mostTrips == 1 && !head.axis)
            return {onlyIteration(head, inside, std::move(block), scope, facts.comment)};
        if (facts.staysUnrolled && scope.inPartialTile && head.mostTrips) {
            head.unroll = Loop::wholly;
            head.lanes = 1;
        } else if (loop.unroll == Loop::wholly &&
                   (!head.mostTrips || (scope.inPartialTile && !paysInPartialTile(head, facts, block)))) {
            head.unroll = 1;
        }
        head.neverEmpty = head.unroll == Loop::wholly && poly::implies(scope.known, isBeforeEnd(head, head.begin));
        // Then each of the groups has an iteration.
        if (head.axis && head.axis->level == GridAxis::Level::Group && std::abs(loop.step) == 1)
            head.neverEmpty = poly::implies(scope.known, allOf({compare(Op::Le, range.begin, facts.launched->begin),
                                                                compare(Op::Ge, range.end, facts.launched->end)}));
        if (facts.onlyIf)
            return {Code{*facts.onlyIf, {Code{std::move(head), std::move(block)}}, {}, facts.comment}};
        return {Code{std::move(head), std::move(block), {}, facts.comment}};
    }

    /// A test and a loop that unrolling will remove, for a part of a loop that has one iteration at most.
    static Code onlyIteration(const For& head, const poly::Set& inside, Block body, const Scope& scope,
                              const std::string& comment) {
        const Expr value = poly::simplifyWithin(head.begin, inside);
        const For once{.counter = head.counter,
                       .begin = value,
                       .end = value + head.step,
                       .step = head.step,
                       .loop = head.loop,
                       .unroll = Loop::wholly,
                       .mostTrips = 1,
                       .neverEmpty = true};
        return {If{allOf(withoutImplied(conjunctsOf(isBeforeEnd(head, head.begin)), scope.known))},
                {Code{once, std::move(body)}},
                {},
                comment};
    }

    /// In a partial tile, each copy of a loop with a varying length needs a test. That pays for statements that then
    /// keep their operands in registers, not for copies and further varying loops.
    static bool paysInPartialTile(const For& head, const Draft::LoopFacts& facts, const Block& body) {
        const auto isConstant = [](const For& loop) { return constantOf(loop.end - loop.begin).has_value(); };
        bool regular = !facts.loop.empty() && head.lanes == 1;
        forEachCode(body, [&](const Code& code) {
            regular = regular && (code.as<For>() == nullptr || isConstant(*code.as<For>()));
        });
        return isConstant(head) || regular;
    }

    static std::optional<std::int64_t> mostTrips(const Loop& loop, const poly::Range& range, const Leaves& leaves,
                                                 const poly::Set& inside) {
        std::optional<std::int64_t> span = poly::greatest(inside, range.end - range.begin);
        if (!span && loop.unroll == Loop::wholly) {
            // Conditions that are tested further in may be what bounds it; where they fail, nothing runs.
            poly::Set reached = poly::nothing();
            for (const ActiveLeaf& active : leaves)
                reached = reached | (active.domain & inside);
            span = poly::greatest(reached, range.end - range.begin);
        }
        const std::int64_t stride = std::abs(loop.step);
        return span ? std::optional((*span + stride - 1) / stride) : std::nullopt;
    }

    std::set<std::string> storageOf(std::set<std::string> variables) const {
        for (const Draft::Memory& memory : draft_.memories)
            if (variables.contains(memory.source))
                variables.insert(memory.declaration.name);
        return variables;
    }

    Code action(const ActiveLeaf& active, const Scope& scope) const {
        const Leaf& leaf = *active.leaf;
        const Stmt stmt = mapExprs(leaf.body, [&](const Expr& whole) {
            return rewrite(whole, [&](const Expr& expr) { return decided(expr, scope.known); });
        });
        if (leaf.statement == prefetchLeaf)
            return {PrefetchLine{stmt.target}};
        if (leaf.statement == invokeLeaf) {
            Invoke call = draft_.invocations.at(stmt.target->value);
            call.arguments = stmt.value->operands;
            return {std::move(call)};
        }
        return {Do{stmt, leaf.statement, canSpeculate(active)}};
    }

    bool canSpeculate(const ActiveLeaf& active) const {
        bool divides = false;
        visit(active.leaf->body, [&](const Expr& expr) {
            divides = divides || ((expr->op == Op::Div || expr->op == Op::Mod) && !isFloating(expr->type) &&
                                  constantOf(expr[1]).value_or(0) <= 0);
        });
        const std::vector<Access> accesses = accessesOf(active.leaf->body);
        const auto isCertain = [](const Access& access) { return !access.conditional && access.conditions.empty(); };
        return !divides && std::ranges::all_of(accesses, [&](const Access& access) {
            // The legality check knows of no write outside its conditions on counters.
            if (access.isWrite && !access.conditions.empty())
                return false;
            const bool touchedAnyway = std::ranges::any_of(
                accesses, [&](const Access& other) { return isCertain(other) && other.element == access.element; });
            return isCertain(access) ||
                   (access.isExact() && (touchedAnyway || staysWithinExtents(access, active.domain)));
        });
    }

    bool staysWithinExtents(const Access& access, const poly::Set& domain) const {
        const std::vector<Expr>& extents = draft_.extentsOf(access.array());
        if (draft_.memory(access.array()) == nullptr && draft_.program.find(access.array())->extentInferred)
            return false;
        return std::ranges::all_of(extents, isQuasiAffine) &&
               poly::implies(domain, isWithin(access.element->operands, extents));
    }

    const Draft& draft_;
    std::map<const Leaf*, poly::Set> domains_;
};

} // namespace

Block skeletonOf(const Draft& draft, const std::vector<Node>& items, const Scope& scope) {
    return Skeleton(draft).items(items, scope);
}

Block skeletonOf(const Draft& draft, const Scope& scope) {
    return Skeleton(draft).body(draft.program.body, "", scope);
}

std::optional<std::pair<For, Scope>> headerOf(const Draft& draft, const Node& loop, const Scope& scope) {
    return Skeleton(draft).header(loop, scope);
}

} // namespace loopscope
