// reorder:  for i { for j {A} }  =>  for j { for i {A} }

#include "transform/steps/steps.h"

namespace loopscope::steps {
namespace {

/// One place outwards, and one inwards.
std::vector<Arguments> suggestSwaps(const Program& /*program*/, const Placed& placed) {
    const std::string& name = placed.node->loop->name;
    std::vector<Arguments> swaps;
    if (!placed.around.empty())
        swaps.push_back({{.names = {name, placed.around.back()->name}}});
    for (const Node* item : mainItemsOf(placed.node->body))
        if (item->loop)
            swaps.push_back({{.names = {item->loop->name, name}}});
    return swaps;
}

} // namespace

StepDescription reorder() {
    return {.name = "reorder",
            .title = message("Reorder"),
            .help = message("Puts perfectly nested loops in this order, outermost first, in the places they held."),
            .example = "reorder i k j",
            .parameters = {{.kind = Kind::Loops, .label = message("Loops")}},
            .reshape = [](Program& program, const Arguments& arguments) { permute(program, arguments[0].names); },
            .suggest = suggestSwaps,
            .otherNames = {"interchange", "permute", "swap", "exchange"}};
}

} // namespace loopscope::steps
