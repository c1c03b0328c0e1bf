// The pieces from which the nests of a block product are built.

#include "analysis/ranges.h"
#include "lower/panels.h"

#include <algorithm>
#include <utility>

namespace loopscope {

std::vector<std::string> namesOf(const std::vector<Loop>& loops) {
    std::vector<std::string> names(loops.size());
    std::ranges::transform(loops, names.begin(), &Loop::name);
    return names;
}

std::vector<Expr> blockedConditions(const Draft& draft, const poly::Set& set, const Blocking& blocking,
                                    const std::vector<Expr>& bounds) {
    std::vector<Expr> conditions =
        conjunctsOf(substitute(poly::conditionOf(set, assumedSizes(draft.program)), blocking.counters));
    conditions.insert(conditions.end(), bounds.begin(), bounds.end());
    return conditions;
}

std::vector<Expr> conditionsWithout(const Draft& draft, const std::vector<Expr>& conditions,
                                    const std::vector<std::string>& loops) {
    return conjunctsOf(poly::conditionOf(poly::without(poly::setOf(conditions), loops), assumedSizes(draft.program)));
}

Node invocation(Draft& draft, Invoke call, std::vector<Expr> domain) {
    // The leaf holds the arguments, so that they follow when its loops are renamed.
    const Stmt body{integer(std::ssize(draft.invocations)),
                    ExprNode{.op = Op::Call, .type = Type::I32, .operands = std::exchange(call.arguments, {})}};
    draft.invocations.push_back(std::move(call));
    return {.leaf = {.statement = invokeLeaf, .domain = std::move(domain), .body = body}};
}

std::vector<Node> copiesAround(Draft& draft, const std::vector<Loop>& loops, std::vector<Node> body) {
    for (auto loop = loops.rbegin(); loop != loops.rend(); ++loop) {
        Node node{.loop = *loop, .body = std::move(body)};
        node.loop->name = draft.names.fresh(loop->name);
        substitute(node, {{loop->name, named(node.loop->name)}}, draft.program.kernel->indexType);
        draft.loops[node.loop->name] = {};
        body = {std::move(node)};
    }
    return body;
}

void surround(Draft& draft, const std::vector<Loop>& path, std::size_t at, std::vector<Node> before,
              std::vector<Node> after) {
    std::vector<Node>& body = draft.bodyOf(at == 0 ? "" : path[at - 1].name);
    const auto isNext = [&](const Node& node) { return node.loop && node.loop->name == path[at].name; };
    const auto first = at == path.size() ? 0 : std::ranges::find_if(body, isNext) - body.begin();
    body.insert(at == path.size() ? body.end() : body.begin() + first + 1, after.begin(), after.end());
    body.insert(body.begin() + first, before.begin(), before.end());
}

} // namespace loopscope
