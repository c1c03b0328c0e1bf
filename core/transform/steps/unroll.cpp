// unroll and jam. Both only mark the loop; lowering makes the copies.

#include "transform/steps/steps.h"

#include <algorithm>

namespace loopscope::steps {
namespace {

constexpr std::int64_t largestFactor = 4096;

/// Unrolling an unrolled loop multiplies the factors. Limits on code size refuse what this clamps.
int multiplied(int factor, std::int64_t further) {
    return static_cast<int>(std::min(factor * further, largestFactor * largestFactor));
}

} // namespace

StepDescription unroll() {
    return {.name = "unroll",
            .title = message("Unroll"),
            .help = message("Repeats the loop's body, with a remainder loop for the iterations left over. Without a "
                            "factor the loop disappears wholly, if a constant bounds its trip count."),
            .example = "unroll i 4",
            .parameters = {loopParameter(),
                           {.kind = Kind::Number,
                            .label = message("Factor"),
                            .optional = true,
                            .most = largestFactor,
                            .suggested = 4}},
            .reshape = [](Program& program, const Arguments& arguments) {
                int& factor = loopNamed(program, arguments[0].names[0]).loop->unroll;
                factor = factor == Loop::wholly || !arguments[1].given() ? Loop::wholly
                                                                         : multiplied(factor, arguments[1].numbers[0]);
            }};
}

StepDescription jam() {
    return {.name = "jam",
            .title = message("Unroll and jam"),
            .help = message(
                "Unrolls an outer loop and merges the copies of the loops inside it, so that they share their loads."),
            .example = "jam i 2",
            .parameters = {loopParameter(),
                           {.kind = Kind::Number,
                            .label = message("Factor"),
                            .most = largestFactor,
                            .suggested = 2,
                            .sliderEnd = 16}},
            .reshape = [](Program& program, const Arguments& arguments) {
                int& factor = loopNamed(program, arguments[0].names[0]).loop->jam;
                factor = multiplied(factor, arguments[1].numbers[0]);
            }};
}

} // namespace loopscope::steps
