// split, or fission:  for i {A; B}  =>  for i {A}; for i@2 {B}

#include "transform/steps/steps.h"

#include <algorithm>

namespace loopscope::steps {
namespace {

bool holds(const Node& node, int statement) {
    return node.loop ? std::ranges::any_of(node.body,
                                           [&](const Node& inner) { return !inner.peeled && holds(inner, statement); })
                     : node.leaf.statement == statement;
}

void dropUnusedMarks(Node& loop) {
    const auto unused = [&](const auto& mark) { return !uses(loop.body, mark.array); };
    std::erase_if(loop.loop->stagings, unused);
    std::erase_if(loop.loop->prefetches, unused);
}

/// Ends the loop after one of its items, and gives the name of the loop that takes the rest, if there is any.
std::optional<std::string> cutAfter(Program& program, const std::string& name, const Node* item) {
    Node& loop = loopNamed(program, name);
    const auto cut = std::find_if(loop.body.begin() + (item - loop.body.data()) + 1, loop.body.end(),
                                  [](const Node& node) { return !node.peeled || !node.trailing; });
    if (std::all_of(cut, loop.body.end(), [](const Node& node) { return node.peeled; }))
        return std::nullopt;
    Node rest{.loop = loop.loop, .body = {cut, loop.body.end()}};
    loop.body.erase(cut, loop.body.end());
    renameLoop(program, rest, takeName(program, counterOf(name)));
    dropUnusedMarks(loop);
    dropUnusedMarks(rest);
    std::vector<Node>& siblings = siblingsOf(program, loop);
    return siblings.insert(siblings.begin() + (&loop - siblings.data()) + 1, rest)->loop->name;
}

/// Cuts the inner loops too, where the statement is not the last in them.
void cutAfterStatement(Program& program, const std::string& name, int statement) {
    const auto holder = [&] {
        const std::vector<const Node*> items = mainItemsOf(loopNamed(program, name).body);
        return *std::ranges::find_if(items, [&](const Node* item) { return holds(*item, statement); });
    };
    if (const Node* item = holder(); item->loop)
        cutAfterStatement(program, std::string(item->loop->name), statement);
    cutAfter(program, name, holder());
}

void splitLoop(Program& program, const Arguments& arguments) {
    const std::string& name = arguments[0].names[0];
    const Node& loop = loopNamed(program, name);
    if (!arguments[1].given()) {
        for (std::optional rest = name; rest;)
            rest = cutAfter(program, std::string(*rest), mainItemsOf(loopNamed(program, *rest).body).front());
        return;
    }
    std::vector<std::string> inside;
    for (int statement = 0; statement < std::ssize(program.kernel->statements); ++statement) {
        if (!holds(loop, statement))
            continue;
        inside.push_back(statementName(statement));
        if (inside.back() == arguments[1].names[0]) {
            cutAfterStatement(program, name, statement);
            return;
        }
    }
    fail(Failure::Kind::Input, message("The loop %1 holds no statement %2. Choose from %3.", name,
                                       arguments[1].names[0], joined(inside, ", ")));
}

std::vector<Arguments> suggestCuts(const Program& /*program*/, const Placed& placed) {
    const Argument loop = nameArgument(placed.node->loop->name);
    std::vector<Arguments> cuts;
    if (mainItemsOf(placed.node->body).size() > 1)
        cuts.push_back({loop, {}});
    std::vector<Placed> leaves = leavesOf(placed.node->body);
    std::erase_if(leaves, [](const Placed& leaf) { return leaf.node->peeled; });
    constexpr std::size_t mostOffered = 6;
    if (leaves.size() > (cuts.empty() ? 1 : 2))
        for (std::size_t index = 0; index + 1 < leaves.size() && index < mostOffered; ++index)
            cuts.push_back({loop, nameArgument(statementName(leaves[index].node->leaf.statement))});
    return cuts;
}

} // namespace

StepDescription split() {
    return {
        .name = "split",
        .title = message("Split"),
        .help = message(
            "Gives each item of the loop's body a loop of its own, or makes two loops that part after a statement."),
        .example = "split i after S0",
        .parameters = {loopParameter(),
                       {.kind = Kind::Statement, .label = message("Statement"), .keyword = "after", .optional = true}},
        .reshape = splitLoop,
        .suggest = suggestCuts,
        .surplusNumberHint =
            message("split parts the statements of a body. To cut a loop's range into blocks, use strip."),
        .otherNames = {"fission", "distribute"}};
}

} // namespace loopscope::steps
