// vectorize and parallel: marks that let a loop's iterations run at the same time.

#include "analysis/instance.h"
#include "transform/steps/steps.h"

#include <algorithm>

namespace loopscope::steps {

StepDescription vectorize() {
    return {.name = "vectorize",
            .title = message("Vectorize"),
            .help =
                message("Runs an innermost loop in vector lanes, as many as the device has unless a number is given."),
            .example = "vectorize j 16",
            .parameters = {loopParameter(),
                           {.kind = Kind::Number,
                            .label = message("Lanes"),
                            .optional = true,
                            .most = widestVectorBytes,
                            .suggested = 8,
                            .powerOfTwo = true}},
            .reshape =
                [](Program& program, const Arguments& arguments) {
                    loopNamed(program, arguments[0].names[0]).loop->lanes =
                        arguments[1].given() ? static_cast<int>(arguments[1].numbers[0]) : Loop::deviceWidth;
                },
            .suggest = [](const Program&, const Placed& placed) -> std::vector<Arguments> {
                return {{nameArgument(placed.node->loop->name), {}}};
            }};
}

StepDescription parallel() {
    return {.name = "parallel",
            .title = message("Parallelize"),
            .help = message("Spreads the loop's iterations over threads."),
            .example = "parallel i",
            .parameters = {loopParameter()},
            .reshape = [](Program& program, const Arguments& arguments) {
                const std::string& name = arguments[0].names[0];
                loopNamed(program, name).loop->parallel = true;
                const Placed placed = *findLoop(program.body, name);
                if (const auto outer = std::ranges::find(placed.around, true, &Loop::parallel);
                    outer != placed.around.end())
                    program.note = message("%1 already has the threads. It shares them with %2 only if the two loops "
                                           "form a rectangle, one directly inside the other.",
                                           (*outer)->name, name);
            }};
}

} // namespace loopscope::steps
