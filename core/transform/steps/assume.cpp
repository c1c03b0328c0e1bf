// specialize and allow: steps that change what the generated code may take for granted.

#include "analysis/ranges.h"
#include "transform/steps/steps.h"

#include <limits>

namespace loopscope::steps {
namespace {

void fixSizes(Program& program, const Arguments& arguments) {
    const Argument& sizes = arguments[0];
    Substitution values;
    for (std::size_t index = 0; index < sizes.names.size(); ++index) {
        const std::string& name = sizeNamed(program, sizes.names[index]).name;
        const std::int64_t value = sizes.numbers[index];
        if (const std::int64_t fixed = program.fixedSizes.emplace(name, value).first->second; fixed != value)
            fail(Failure::Kind::Input, message("%1 is already fixed at %2.", name, fixed));
        values[name] = integer(value);
    }
    if (poly::isEmpty(assumedSizes(program)))
        refuse(message("these sizes break the conditions under which the nest was read"));
    for (Node& node : program.body)
        substitute(node, values, program.kernel->indexType);
}

std::vector<Arguments> suggestNothing(const Program& /*program*/, const Placed& /*loop*/) {
    return {};
}

} // namespace

StepDescription specialize() {
    return {.name = "specialize",
            .title = message("Specialize"),
            .help = message("Fixes sizes at compile time. For other values the code falls back on the original nest."),
            .example = "specialize n=1024",
            .parameters = {{.kind = Kind::SizeValues,
                            .label = message("Sizes"),
                            .least = 0,
                            .most = std::numeric_limits<std::int32_t>::max(),
                            .suggested = 1024,
                            .sliderEnd = 4096}},
            .reshape = fixSizes,
            .suggest = suggestNothing};
}

StepDescription allow() {
    return {.name = "allow",
            .title = message("Allow reassociation"),
            .help = message("Lets floating-point sums and products change order, which changes their rounding."),
            .example = "allow reassociate",
            .parameters = {{.kind = Kind::Choice, .label = message("Permission"), .choices = {"reassociate"}}},
            .reshape = [](Program& program, const Arguments&) { program.reassociates = true; },
            .suggest = suggestNothing};
}

} // namespace loopscope::steps
