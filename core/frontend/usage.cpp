#include "frontend/usage.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;

/// Each partial jump copies the statements after it.
constexpr int mostCopies = 2000;

Variables collect(const Node& node, const std::function<void(const Node&, Variables&)>& add) {
    Variables found;
    walkWithHelpers(node, [&](const Node& each) { add(each, found); });
    return found;
}

FirstUse unlessSkipped(FirstUse use) {
    return use == FirstUse::Overwritten ? FirstUse::None : use;
}

bool holdsJump(const Node& node, Kind jump) {
    if (jump == Kind::Continue && node.isLoop())
        return false;
    return node.kind == jump ||
           std::ranges::any_of(node.children, [&](const Node& child) { return holdsJump(child, jump); });
}

/// `pending` is what remains to run, last first.
Node sequenced(std::vector<const Node*> pending, Kind jump, int& copies) {
    std::vector<Node> result;
    while (!pending.empty()) {
        const Node& next = *pending.back();
        pending.pop_back();
        if (++copies > mostCopies)
            refuse(next.span, message("There are too many paths through the jumps around this statement."));
        if (next.kind == Kind::Block && holdsJump(next, jump)) {
            for (auto child = next.children.rbegin(); child != next.children.rend(); ++child)
                pending.push_back(&*child);
            continue;
        }
        if (next.kind != Kind::Continue || jump != Kind::Continue)
            result.push_back(next);
        if (next.kind == jump)
            break;
        if (!holdsJump(next, jump))
            continue;
        if (next.kind != Kind::If)
            refuse(next.span, message("A jump out of this statement cannot be followed."));
        for (const int branch : {1, 2}) {
            std::vector<const Node*> rest = pending;
            rest.push_back(&next[branch]);
            result.back().children[branch] = sequenced(std::move(rest), jump, copies);
            result.back().span.end = std::max(result.back().span.end, result.back()[branch].span.end);
        }
        break;
    }
    return blockOf(std::move(result));
}

} // namespace

Variables mentionedIn(const Node& node) {
    return collect(node, [](const Node& each, Variables& found) {
        if (each.kind == Kind::Variable)
            found.insert(each.variable);
    });
}

Variables declaredIn(const Node& node) {
    return collect(node, [](const Node& each, Variables& found) {
        if (each.kind == Kind::Declare)
            found.insert(each.variable);
        if (each.helper != nullptr)
            found.insert(each.helper->parameters.begin(), each.helper->parameters.end());
    });
}

Variables escapingIn(const Node& node) {
    return collect(node, [](const Node& each, Variables& found) {
        const bool bindsReferences = each.kind == Kind::Call || each.kind == Kind::LibraryCall ||
                                     each.kind == Kind::Unsupported ||
                                     (each.kind == Kind::Declare && each.variable->type.base == CType::Base::Other);
        // An operand that is only read stands under a conversion.
        if (each.kind == Kind::Address || bindsReferences)
            for (const Node& child : each.children)
                if (child.kind == Kind::Variable && !(child.type.isConst && child.type.levels == 0))
                    found.insert(child.variable);
    });
}

Variables changedIn(const Node& node) {
    Variables changed = collect(node, [](const Node& each, Variables& found) {
        if (each.isAssignment() && variableOf(each[0]) != nullptr)
            found.insert(variableOf(each[0]));
    });
    changed.merge(escapingIn(node));
    return changed;
}

FirstUse firstUse(std::span<const Node> statements, const Declaration* variable) {
    for (auto statement = statements.begin(); statement != statements.end(); ++statement) {
        const FirstUse use = firstUse(*statement, variable);
        if (use == FirstUse::None)
            continue;
        const bool mayBeSkipped = std::any_of(statements.begin(), statement,
                                              [](const Node& earlier) { return jumpOutOf(earlier, true) != nullptr; });
        return mayBeSkipped ? unlessSkipped(use) : use;
    }
    return FirstUse::None;
}

FirstUse firstUse(const Node& node, const Declaration* variable) {
    const auto of = [&](std::size_t child) { return firstUse(node[child], variable); };
    const auto then = [](FirstUse first, FirstUse second) { return first == FirstUse::None ? second : first; };
    switch (node.kind) {
    case Kind::Variable: return node.variable == variable ? FirstUse::Read : FirstUse::None;
    case Kind::Assign:
        if (variableOf(node[0]) == variable)
            return then(of(1), FirstUse::Overwritten);
        break;
    case Kind::Declare:
        if (node.variable == variable && variable->isAutomatic())
            return FirstUse::Overwritten;
        break;
    case Kind::If:
    case Kind::Choice: {
        const FirstUse yes = of(1);
        const FirstUse no = of(2);
        return then(of(0), yes == no ? yes : then(unlessSkipped(yes), unlessSkipped(no)));
    }
    case Kind::For: return then(then(of(0), of(1)), unlessSkipped(then(of(3), of(2))));
    case Kind::While: return then(of(0), unlessSkipped(of(1)));
    case Kind::Block:
    case Kind::Declarations:
    case Kind::Comma:
    case Kind::Conversion: return firstUse(node.children, variable);
    case Kind::Switch:
    case Kind::Case:
    case Kind::Unsupported: return mentionedIn(node).contains(variable) ? FirstUse::Read : FirstUse::None;
    default: break;
    }
    const bool reads = std::ranges::any_of(
        node.children, [&](const Node& child) { return firstUse(child, variable) == FirstUse::Read; });
    return reads ? FirstUse::Read : FirstUse::None;
}

Variables steeringIn(const Node& node, bool conditionsToo) {
    Variables found;
    std::vector<std::pair<const Declaration*, const Node*>> flows;
    walkWithHelpers(node, [&](const Node& each) {
        const auto add = [&](const Node& part) { found.merge(mentionedIn(part)); };
        if (each.kind == Kind::For) {
            add(each[1]);
            add(each[2]);
        } else if (each.kind == Kind::While ||
                   (conditionsToo && (each.kind == Kind::If || each.kind == Kind::Choice))) {
            add(each[0]);
        } else if (each.type.levels > 0 && each.kind != Kind::Conversion) {
            add(each);
        } else if (each.kind == Kind::Subscript) {
            add(each[1]);
        }
        if (each.isAssignment() && variableOf(each[0]) != nullptr)
            flows.emplace_back(variableOf(each[0]), &each[1]);
        if (each.kind == Kind::Declare)
            flows.emplace_back(each.variable, &each);
        if (each.kind == Kind::Variable)
            for (const Declaration::Level& level : each.variable->levels)
                add(level.extent);
        if (each.helper != nullptr)
            for (std::size_t index = 0; index < each.children.size(); ++index)
                flows.emplace_back(each.helper->parameters[index], &each[index]);
    });
    for (std::size_t before = 0; before != found.size();) {
        before = found.size();
        for (auto& [target, source] : flows)
            if (source != nullptr && found.contains(target))
                found.merge(mentionedIn(*std::exchange(source, nullptr)));
    }
    return found;
}

const Node* jumpOutOf(const Node& statement, bool continueToo) {
    const Kind kind = statement.kind;
    if (kind == Kind::Break || kind == Kind::Return || kind == Kind::Goto || (continueToo && kind == Kind::Continue))
        return &statement;
    if (statement.isLoop() || kind == Kind::Switch) {
        const Node* found = nullptr;
        walk(statement, [&](const Node& each) {
            const bool continues = continueToo && kind == Kind::Switch && each.kind == Kind::Continue;
            if (found == nullptr && (each.kind == Kind::Return || each.kind == Kind::Goto || continues))
                found = &each;
        });
        return found;
    }
    for (const Node& child : statement.children)
        if (const Node* jump = jumpOutOf(child, continueToo))
            return jump;
    return nullptr;
}

Node withJumpsLast(const Node& statement, Kind jump) {
    int copies = 0;
    return sequenced({&statement}, jump, copies);
}

} // namespace loopscope::frontend
