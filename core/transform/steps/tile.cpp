// strip and tile:  for i  =>  for i_o { for i_i }  with  i = stride * (size * i_o + i_i) + offset

#include "transform/steps/steps.h"

#include <cstdlib>

namespace loopscope::steps {
namespace {

struct Stripped {
    std::string outer;
    std::string inner;
};

/// Strips of strips multiply, and the generated code counts in `int`.
void requireCountableBlocks(const Node& node, const std::string& blocks) {
    constexpr std::int64_t longest = 1 << 30;
    for (const Placed& placed : leavesOf(node.body))
        for (const Expr& counter : placed.node->leaf.counters)
            if (std::abs(LinearForm(counter).coefficientOf(blocks).value_or(0)) > longest)
                refuse(message("a block would span more than %1 iterations", longest));
}

Stripped stripLoop(Program& program, const std::string& name, std::int64_t size) {
    Node& node = loopNamed(program, name);
    const std::string counter = counterOf(name);
    const std::string number = name.substr(counter.size());
    const Stripped names{takeName(program, counter + "_o" + number), takeName(program, counter + "_i" + number)};
    const std::int64_t stride = std::abs(node.loop->step);
    const Expr within = named(names.inner);
    replaceCounter(program, node,
                   (named(names.outer) * size + within) * stride + floorRemainder(node.loop->phase, stride));
    requireCountableBlocks(node, names.outer);
    forEachNode(node.body, [&](Node& each) {
        if (!each.loop)
            each.leaf.domain.insert(each.leaf.domain.end(),
                                    {binary(Op::Ge, within, integer(0)), binary(Op::Lt, within, integer(size))});
    });

    // Marks that speak of single iterations go with the inner loop; threads and axes take whole blocks.
    Loop inner = *node.loop;
    dropStride(inner);
    inner.name = names.inner;
    inner.blockSize = size;
    inner.parallel = false;
    inner.axis.reset();
    node.loop = Loop{.name = names.outer,
                     .step = inner.step,
                     .phase = inner.phase,
                     .origins = inner.origins,
                     .parallel = node.loop->parallel,
                     .axis = node.loop->axis};
    node.body = {Node{.loop = inner, .body = std::move(node.body)}};
    return names;
}

void tileLoops(Program& program, const Arguments& arguments) {
    const Argument& loops = arguments[0];
    // Ordering first makes a refusal name the loops as the user knows them.
    permute(program, loops.names);
    std::vector<std::string> order;
    std::vector<std::string> inner;
    for (std::size_t index = 0; index < loops.names.size(); ++index) {
        const Stripped names = stripLoop(program, loops.names[index], loops.numbers[index]);
        order.push_back(names.outer);
        inner.push_back(names.inner);
    }
    order.insert(order.end(), inner.begin(), inner.end());
    permute(program, order);
}

std::vector<Arguments> suggestTile(const Program& /*program*/, const Placed& placed) {
    const std::vector<const Node*> items = mainItemsOf(placed.node->body);
    const std::string& name = placed.node->loop->name;
    if (items.size() == 1 && items[0]->loop)
        return {{{{name, items[0]->loop->name}, {32, 32}}}};
    if (!placed.around.empty())
        return {{{{placed.around.back()->name, name}, {32, 32}}}};
    return {};
}

} // namespace

StepDescription strip() {
    return {.name = "strip",
            .title = message("Strip-mine"),
            .help =
                message("Replaces the loop i by i_o, which counts blocks, and i_i, which counts from 0 within one."),
            .example = "strip i 8",
            .parameters = {loopParameter(),
                           {.kind = Kind::Number, .label = message("Size"), .suggested = 32, .sliderEnd = 512}},
            .reshape = [](Program& program, const Arguments& arguments) {
                stripLoop(program, arguments[0].names[0], arguments[1].numbers[0]);
            }};
}

StepDescription tile() {
    return {.name = "tile",
            .title = message("Tile"),
            .help = message("Strip-mines each loop and moves the block loops outside, so that the work of one tile can "
                            "stay in a cache."),
            .example = "tile i=32 j=32",
            .parameters =
                {{.kind = Kind::LoopsAndSizes, .label = message("Loops and sizes"), .suggested = 32, .sliderEnd = 512}},
            .reshape = tileLoops,
            .suggest = suggestTile,
            .otherNames = {"block", "tiling"}};
}

} // namespace loopscope::steps
