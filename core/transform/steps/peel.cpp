// peel:  for i in [a, b) {A}  =>  for i in [a, a + 1) {A}; for i in [a + 1, b) {A}

#include "analysis/ranges.h"
#include "transform/steps/steps.h"

#include <cstdlib>

namespace loopscope::steps {
namespace {

void restrictTo(Node& loop, const Expr& condition) {
    forEachNode(loop.body, [&](Node& node) {
        if (!node.loop)
            node.leaf.domain = conjunctsOf(allOf({allOf(node.leaf.domain), condition}));
    });
}

void peelLoop(Program& program, const Arguments& arguments) {
    Node& node = loopNamed(program, arguments[0].names[0]);
    const Loop loop = *node.loop;
    const bool last = arguments[1].names[0] == "last";
    const std::int64_t span = (arguments[2].given() ? arguments[2].numbers[0] : 1) * std::abs(loop.step);
    const std::optional<poly::Range> range = rangeOf(node, assumedSizes(program));
    if (!range)
        return;
    const bool atHighEnd = last == (loop.step > 0);
    const Expr apart = atHighEnd ? binary(Op::Ge, named(loop.name), range->end - span)
                                 : binary(Op::Lt, named(loop.name), range->begin + span);
    Node copy = peeledCopy(node, last);
    copy.loop = Loop{
        .name = loop.name, .step = loop.step, .phase = loop.phase, .origins = loop.origins, .stagings = loop.stagings};
    restrictTo(copy, apart);
    restrictTo(node, negation(apart));
    std::vector<Node>& siblings = siblingsOf(program, node);
    siblings.insert(siblings.begin() + (&node - siblings.data()) + (last ? 1 : 0), copy);
}

} // namespace

StepDescription peel() {
    return {.name = "peel",
            .title = message("Peel"),
            .help = message("Sets the first or last iterations of a loop apart. The main part keeps all loop names and "
                            "its neighbours."),
            .example = "peel i first 1",
            .parameters = {loopParameter(),
                           {.kind = Kind::Choice, .label = message("End"), .choices = {"first", "last"}},
                           {.kind = Kind::Number, .label = message("Iterations"), .optional = true, .sliderEnd = 16}},
            .reshape = peelLoop,
            .suggest = [](const Program&, const Placed& placed) -> std::vector<Arguments> {
                const Argument loop = nameArgument(placed.node->loop->name);
                return {{loop, nameArgument("first"), numberArgument(1)},
                        {loop, nameArgument("last"), numberArgument(1)}};
            }};
}

} // namespace loopscope::steps
