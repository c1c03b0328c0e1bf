// shift, skew and reverse: steps that give a loop's iterations other counter values, or another direction.

#include "transform/steps/steps.h"

#include <algorithm>

namespace loopscope::steps {
namespace {

/// The iteration that ran at `v` runs at `v + offset`.
void displace(const Program& program, Node& node, const Expr& offset) {
    if (constantOf(offset) == 0)
        return;
    Loop& loop = *node.loop;
    replaceCounter(program, node, named(loop.name) - offset);
    if (loop.step != 1 && loop.step != -1)
        loop.phase = loop.phase + offset;
    loop.blockSize = 0;
}

void skewLoop(Program& program, const Arguments& arguments) {
    const std::string& name = arguments[0].names[0];
    const std::string& by = arguments[1].names[0];
    const std::vector<std::string> span = spanOf(program, {name, by});
    const bool byInner = span.back() == by;
    if (byInner)
        permute(program, {name, by});
    Node& node = loopNamed(program, name);
    displace(program, node, named(by) * (arguments[2].given() ? arguments[2].numbers[0] : 1));
    if (byInner) {
        // No loop may take its stride's phase from one inside it.
        for (std::size_t depth = 0; depth + 1 < span.size(); ++depth)
            if (Loop& loop = *loopNamed(program, span[depth]).loop; mentions(loop.phase, by))
                dropStride(loop);
    }
}

} // namespace

StepDescription shift() {
    return {.name = "shift",
            .title = message("Shift"),
            .help = message(
                "Runs iteration j at j plus an offset, which changes the iterations that a later fuse puts together."),
            .example = "shift j 2",
            .parameters = {loopParameter(),
                           {.kind = Kind::Number, .label = message("Offset"), .least = -(1 << 20), .sliderEnd = 16}},
            .reshape = [](Program& program, const Arguments& arguments) {
                displace(program, loopNamed(program, arguments[0].names[0]), integer(arguments[1].numbers[0]));
            }};
}

StepDescription skew() {
    return {.name = "skew",
            .title = message("Skew"),
            .help = message("Runs iteration c at c plus a multiple of another loop's counter, which can make the two "
                            "loops fit for tiling or reordering."),
            .example = "skew c r 1",
            .parameters = {loopParameter(),
                           {.kind = Kind::Loop, .label = message("Other loop")},
                           {.kind = Kind::Number,
                            .label = message("Factor"),
                            .optional = true,
                            .least = -64,
                            .most = 64,
                            .sliderEnd = 8}},
            .reshape = skewLoop,
            .suggest = [](const Program&, const Placed& placed) -> std::vector<Arguments> {
                if (placed.around.empty())
                    return {};
                return {{nameArgument(placed.node->loop->name), nameArgument(placed.around.back()->name),
                         numberArgument(1)}};
            }};
}

StepDescription reverse() {
    return {.name = "reverse",
            .title = message("Reverse"),
            .help = message("Runs the loop backwards."),
            .example = "reverse i",
            .parameters = {loopParameter()},
            .reshape = [](Program& program, const Arguments& arguments) {
                loopNamed(program, arguments[0].names[0]).loop->step *= -1;
            }};
}

} // namespace loopscope::steps
