#include "explain/assumptions.h"

#include "device/figure_words.h"

#include <algorithm>

namespace loopscope {

std::vector<Message> statedAssumptionsOf(const Program& program) {
    std::vector<Message> assumptions{
        message("Distinct array parameters do not overlap."),
        message("Subscripts stay within their extents."),
        message("Index arithmetic does not overflow."),
        message("The compiler may fuse a multiply with an add."),
    };
    if (!program.fixedSizes.empty())
        assumptions.push_back(message("The sizes are %1.", valuesText(program.fixedSizes)));
    if (program.reassociates)
        assumptions.push_back(message("Floating-point sums and products may change order."));
    if (std::ranges::any_of(program.kernel->variables, [](const Variable& each) { return each.storedAs.has_value(); }))
        assumptions.push_back(message("Arithmetic on 16-bit numbers is done in float; assignments and casts round."));
    for (const auto& [array, type] : program.loweredPrecisions())
        assumptions.push_back(message("%1 is rounded to %2.", array, std::string(shortName(type))));
    if (program.forced)
        assumptions.push_back(message("A refused step was forced, so the results may be wrong."));
    return assumptions;
}

} // namespace loopscope
