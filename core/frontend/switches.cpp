#include "frontend/switches.h"

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;

struct Label {
    const Node* value = nullptr; ///< Empty for `default`.
    std::size_t start = 0;       ///< The first of its statements.
};

/// Takes the labels off the statements, and opens the braces around a `break`.
void flatten(const Node& node, std::vector<Label>& labels, std::vector<Node>& statements) {
    if (node.kind == Kind::Case) {
        labels.push_back({&node[0], statements.size()});
        flatten(node[1], labels, statements);
    } else if (node.kind == Kind::Block && contains(node, Kind::Break)) {
        for (const Node& child : node.children)
            flatten(child, labels, statements);
    } else {
        statements.push_back(node);
    }
}

Node branchFrom(const Label& label, const std::vector<Node>& statements) {
    std::vector<Node> branch;
    for (const Node& statement : std::span(statements).subspan(label.start)) {
        if (statement.kind == Kind::Break)
            break;
        branch.push_back(statement);
        if (statement.kind == Kind::Return || statement.kind == Kind::Continue)
            break;
    }
    return blockOf(std::move(branch));
}

} // namespace

std::optional<Node> ifChainOf(const Node& statement) {
    if (statement.children.size() != 2 || statement[1].kind != Kind::Block)
        return std::nullopt;
    const Node& operand = statement[0];
    std::vector<Label> labels;
    std::vector<Node> statements;
    for (const Node& child : statement[1].children)
        flatten(child, labels, statements);
    bool isPlain = !labels.empty() && labels.front().start == 0;
    walk(operand, [&](const Node& each) { isPlain = isPlain && !each.isAssignment() && each.kind != Kind::Call; });
    for (const Node& inner : statements)
        walk(inner, [&](const Node& each) {
            isPlain =
                isPlain && !each.isLoop() && each.kind != Kind::Case && (each.kind != Kind::Break || &each == &inner);
        });
    if (!isPlain)
        return std::nullopt;

    Node chain;
    for (const Label& label : labels)
        if (label.value->kind == Kind::Empty)
            chain = branchFrom(label, statements);
    for (auto label = labels.rbegin(); label != labels.rend(); ++label) {
        if (label->value->kind == Kind::Empty)
            continue;
        const Node test{.kind = Kind::Binary,
                        .span = operand.span,
                        .type = {.base = CType::Base::Number},
                        .op = Op::Eq,
                        .children = {operand, *label->value}};
        chain = {.kind = Kind::If, .span = statement.span, .children = {test, branchFrom(*label, statements), chain}};
    }
    chain.span = statement.span;
    return chain;
}

} // namespace loopscope::frontend
