#include "frontend/syntax.h"

#include <algorithm>

namespace loopscope::frontend {

void refuse(const Span& where, Message why) {
    fail({.message = std::move(why), .location = where.location()});
}

const Node& bare(const Node& node) {
    return node.kind == Node::Kind::Conversion ? bare(node[0]) : node;
}

const Declaration* variableOf(const Node& node) {
    return bare(node).kind == Node::Kind::Variable ? bare(node).variable : nullptr;
}

void walk(const Node& node, const std::function<void(const Node&)>& visitor) {
    visitor(node);
    for (const Node& child : node.children)
        walk(child, visitor);
}

void walkWithHelpers(const Node& node, const std::function<void(const Node&)>& visitor) {
    std::set<const Function*> seen;
    std::vector<const Node*> pending{&node};
    for (std::size_t next = 0; next < pending.size(); ++next) {
        walk(*pending[next], [&](const Node& each) {
            visitor(each);
            if (each.helper != nullptr && seen.insert(each.helper).second)
                pending.push_back(&each.helper->body);
        });
    }
}

bool contains(const Node& node, Node::Kind kind) {
    return node.kind == kind ||
           std::ranges::any_of(node.children, [&](const Node& child) { return contains(child, kind); });
}

bool isZero(const Node& node) {
    const Node& plain = bare(node);
    return (plain.kind == Node::Kind::Integer && plain.value == 0) ||
           (plain.kind == Node::Kind::Real && plain.text.find_first_not_of("0.fF") == std::string::npos);
}

Node blockOf(std::vector<Node> statements) {
    Node block{.kind = Node::Kind::Block};
    if (!statements.empty()) {
        block.span = statements.front().span;
        block.span.end = statements.back().span.end;
    }
    block.children = std::move(statements);
    return block;
}

} // namespace loopscope::frontend
