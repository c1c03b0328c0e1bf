#include "transform/editing.h"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace loopscope {
namespace {

/// Edits that turn one word into the other, without regard to letter case. Swapping two neighbours counts once.
std::size_t editDistance(const std::string& a, const std::string& b) {
    const auto same = [&](std::size_t i, std::size_t j) {
        return std::tolower(static_cast<unsigned char>(a[i - 1])) == std::tolower(static_cast<unsigned char>(b[j - 1]));
    };
    std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    std::iota(cost[0].begin(), cost[0].end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        cost[i][0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost.back().back();
}

/// `missing` says that `name` does not exist.
[[noreturn]] void failAmong(const Message& missing, const std::string& name, const std::vector<std::string>& known) {
    if (const auto meant = closestWord(name, known))
        fail(Failure::Kind::Input, message("%1 Did you mean %2?", missing, *meant));
    fail(Failure::Kind::Input, known.empty() ? missing : message("%1 Choose from %2.", missing, joined(known, ", ")));
}

const Variable& variableNamed(const Program& program, const std::string& name, const Message& missing,
                              bool (*accepts)(const Variable&)) {
    if (const Variable* variable = program.find(name); variable != nullptr && accepts(*variable))
        return *variable;
    std::vector<std::string> known;
    for (const Variable& variable : program.kernel->variables)
        if (accepts(variable))
            known.push_back(variable.name);
    failAmong(missing, name, known);
}

/// Moves the peeled copies that stand beside the loop's one main item into copies of the loop, before and after it.
void hoistPeeled(Program& program, const std::string& name) {
    Node& loop = loopNamed(program, name);
    const auto main = std::ranges::find(loop.body, false, &Node::peeled);
    Node before = peeledCopy({.loop = loop.loop, .body = {loop.body.begin(), main}}, false);
    Node after = peeledCopy({.loop = loop.loop, .body = {main + 1, loop.body.end()}}, true);
    loop.body = {*main};
    std::vector<Node>& siblings = siblingsOf(program, loop);
    auto place = siblings.begin() + (&loop - siblings.data());
    if (!after.body.empty())
        place = siblings.insert(place + 1, std::move(after)) - 1;
    if (!before.body.empty())
        siblings.insert(place, std::move(before));
}

} // namespace

void refuse(Message why, const std::string& array) {
    fail({.kind = Failure::Kind::Refused, .message = std::move(why), .array = array});
}

std::optional<std::string> closestWord(const std::string& word, const std::vector<std::string>& candidates) {
    // Every one-letter name is one edit from every other.
    std::size_t limit = word.size() < 2 ? 0 : word.size() < 5 ? 1 : 2;
    std::optional<std::string> best;
    for (const std::string& candidate : candidates) {
        if (word.size() > candidate.size() + limit)
            continue;
        if (const std::size_t distance = editDistance(word, candidate);
            distance < limit || (distance == limit && !best)) {
            limit = distance;
            best = candidate;
        }
    }
    return best;
}

std::string joined(const std::vector<std::string>& words, const std::string& separator) {
    std::string text;
    for (const std::string& word : words)
        text += (text.empty() ? "" : separator) + word;
    return text;
}

Node& loopNamed(Program& program, const std::string& name) {
    if (Node* loop = loopNode(program.body, name))
        return *loop;
    std::vector<std::string> known;
    for (const Placed& placed : loopsOf(program.body))
        known.push_back(placed.node->loop->name);
    if (program.usedNames.contains(name))
        fail(Failure::Kind::Input,
             message("An earlier step replaced the loop %1. Choose from %2.", name, joined(known, ", ")));
    failAmong(message("There is no loop %1.", name), name, known);
}

const Variable& memoryNamed(const Program& program, const std::string& name) {
    return variableNamed(program, name, message("There is no array or temporary %1.", name),
                         [](const Variable& variable) { return variable.isMemory(); });
}

const Variable& sizeNamed(const Program& program, const std::string& name) {
    return variableNamed(program, name, message("There is no size %1.", name),
                         [](const Variable& variable) { return variable.role == Variable::Role::Size; });
}

std::vector<Node>& siblingsOf(Program& program, const Node& node) {
    std::vector<Node>* found = &program.body;
    forEachNode(program.body, [&](Node& parent) {
        if (std::ranges::any_of(parent.body, [&](const Node& child) { return &child == &node; }))
            found = &parent.body;
    });
    return *found;
}

std::vector<const Node*> mainItemsOf(const std::vector<Node>& body) {
    std::vector<const Node*> items;
    for (const Node& node : body)
        if (!node.peeled)
            items.push_back(&node);
    return items;
}

std::string takeName(Program& program, const std::string& stem) {
    std::string name = stem;
    for (int number = 2; program.find(name) != nullptr || !program.usedNames.insert(name).second; ++number)
        name = counterOf(stem) + "@" + std::to_string(number);
    return name;
}

void replaceCounter(const Program& program, Node& loop, const Expr& replacement) {
    substitute(loop, {{loop.loop->name, replacement}}, program.kernel->indexType);
}

void renameLoop(const Program& program, Node& loop, const std::string& name) {
    replaceCounter(program, loop, named(name));
    loop.loop->name = name;
}

void dropStride(Loop& loop) {
    loop.step = loop.step > 0 ? 1 : -1;
    loop.phase = integer(0);
}

Node peeledCopy(Node loop, bool trailing) {
    loop.peeled = true;
    loop.trailing = trailing;
    // A part of a contraction that is set apart runs as plain loops.
    const bool holdsContractions =
        !loop.loop->product && std::ranges::any_of(nodesOf(loop.body), [](const Placed& each) {
            return each.node->loop && each.node->loop->product &&
                   each.node->loop->product->role == ProductMark::Role::Columns;
        });
    loop.loop->product.reset();
    forEachNode(loop.body, [&](Node& node) {
        node.peeled = true;
        if (node.loop && !holdsContractions)
            node.loop->product.reset();
    });
    return loop;
}

std::vector<std::string> spanOf(Program& program, const std::vector<std::string>& names) {
    std::vector<std::string> path;
    for (const std::string& name : names) {
        loopNamed(program, name);
        if (std::ranges::count(names, name) > 1)
            fail(Failure::Kind::Input, message("The loop %1 is named twice.", name));
        if (const Placed placed = *findLoop(program.body, name); placed.around.size() >= path.size()) {
            path.clear();
            for (const Loop* outer : placed.around)
                path.push_back(outer->name);
            path.push_back(name);
        }
    }
    for (const std::string& name : names)
        if (std::ranges::count(path, name) == 0)
            refuse(message("the loops %1 and %2 are not nested in one another", name, path.back()));
    return {std::ranges::find_first_of(path, names), path.end()};
}

std::optional<std::string> imperfectLoopIn(Program& program, const std::vector<std::string>& span) {
    for (auto name = span.rbegin() + 1; name != span.rend(); ++name)
        if (mainItemsOf(loopNamed(program, *name).body).size() > 1)
            return *name;
    return std::nullopt;
}

void permute(Program& program, const std::vector<std::string>& order) {
    const std::vector<std::string> span = spanOf(program, order);
    if (const auto crowded = imperfectLoopIn(program, span))
        refuse(message("the loops must be perfectly nested, but %1 holds more than the loop %2; split %1 first, or "
                       "fuse the loops in it",
                       *crowded, *(std::ranges::find(span, *crowded) + 1)));
    std::for_each(span.rbegin() + 1, span.rend(), [&](const std::string& name) { hoistPeeled(program, name); });

    std::vector<Loop*> places;
    std::vector<Loop> loops;
    auto next = order.begin();
    for (const std::string& name : span) {
        places.push_back(&*loopNamed(program, name).loop);
        loops.push_back(*loopNamed(program, std::ranges::count(order, name) > 0 ? *next++ : name).loop);
    }
    for (std::size_t depth = 0; depth < loops.size(); ++depth) {
        for (std::size_t inner = depth + 1; inner < loops.size(); ++inner)
            if (mentions(loops[depth].phase, loops[inner].name))
                dropStride(loops[depth]);
        *places[depth] = loops[depth];
    }
}

void changeSubscripts(std::vector<Node>& body, const std::string& array,
                      const std::function<void(std::vector<Expr>&)>& change) {
    forEachNode(body, [&](Node& node) {
        if (node.loop)
            return;
        rewriteElements(node.leaf, array, [&](const Expr& cell) {
            std::vector<Expr> subscripts = cell->operands;
            change(subscripts);
            return withOperands(cell, subscripts);
        });
    });
}

Argument nameArgument(std::string name) {
    return {.names = {std::move(name)}};
}

Argument numberArgument(std::int64_t number) {
    return {.numbers = {number}};
}

} // namespace loopscope
