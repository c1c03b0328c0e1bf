// sink:  for k in [a, b) {A}; B  =>  for k in [a, b] {if (k == b) B; if (k < b) A}

#include "analysis/ranges.h"
#include "transform/steps/steps.h"

#include <algorithm>
#include <cstdlib>

namespace loopscope::steps {
namespace {

/// The counter's value one iteration outside the loop. Sunk statements do not count, so they all get the same one.
Expr valueBeyond(const Program& program, Node loop, bool last) {
    const std::string& name = loop.loop->name;
    std::erase_if(loop.body, [&](const Node& item) { return isSunkInto(item, name); });
    const std::optional<poly::Range> range = rangeOf(loop, assumedSizes(program));
    if (!range)
        refuse(message("the loop %1 never runs", name));
    return last == (loop.loop->step > 0) ? range->end : range->begin - 1;
}

std::vector<const Node*> statementsIn(const std::vector<Node>& body) {
    std::vector<const Node*> items = mainItemsOf(body);
    std::erase_if(items, [](const Node* item) { return item->loop.has_value(); });
    return items;
}

void sinkStatement(Program& program, const Arguments& arguments) {
    const std::string& wanted = arguments[0].names[0];
    Node& host = loopNamed(program, arguments[1].names[0]);
    Loop& loop = *host.loop;
    std::vector<Node>& siblings = siblingsOf(program, host);
    const std::vector<const Node*> beside = statementsIn(siblings);
    const auto found =
        std::ranges::find(beside, wanted, [](const Node* item) { return statementName(item->leaf.statement); });
    if (found == beside.end())
        refuse(message("no statement %1 stands beside the loop %2, in the same body", wanted, loop.name));
    const std::ptrdiff_t place = *found - siblings.data();
    const bool last = arguments[2].given() ? arguments[2].names[0] == "last" : *found > &host;

    Node sunk = **found;
    sunk.leaf.domain.push_back(binary(Op::Eq, named(loop.name), valueBeyond(program, host, last)));
    if (std::abs(loop.step) != 1)
        dropStride(loop);
    loop.blockSize = 0;
    // In front, its result is ready for the other cells of that iteration once the loop has moved outwards.
    const auto isLater = [&](const Node& item) {
        return !isSunkInto(item, loop.name) || item.leaf.statement > sunk.leaf.statement;
    };
    host.body.insert(std::ranges::find_if(host.body, isLater), sunk);
    siblings.erase(siblings.begin() + place);
}

std::vector<Arguments> suggestNeighbours(const Program& program, const Placed& placed) {
    const std::vector<Node>& siblings =
        placed.around.empty() ? program.body : findLoop(program.body, placed.around.back()->name)->node->body;
    std::vector<Arguments> offers;
    for (const Node* item : statementsIn(siblings))
        if (std::abs(item - placed.node) == 1)
            offers.push_back(
                {nameArgument(statementName(item->leaf.statement)), nameArgument(placed.node->loop->name), {}});
    return offers;
}

} // namespace

StepDescription sink() {
    return {
        .name = "sink",
        .title = message("Sink"),
        .help = message("Moves a statement into the loop beside it, as an extra first or last iteration. That "
                        "nests loops perfectly where they cannot be split, as in a triangular solver."),
        .example = "sink S1 into k",
        .parameters = {{.kind = Kind::Statement, .label = message("Statement")},
                       {.kind = Kind::Loop, .label = message("Loop"), .keyword = "into"},
                       {.kind = Kind::Choice, .label = message("End"), .optional = true, .choices = {"first", "last"}}},
        .reshape = sinkStatement,
        .suggest = suggestNeighbours,
        .otherNames = {"embed"}};
}

} // namespace loopscope::steps
