// Every step's description. A new step is a file in this folder, a line here and a line in step.cpp.
#pragma once

#include "transform/editing.h"

namespace loopscope::steps {

StepDescription allow();
StepDescription amx();
StepDescription bind();
StepDescription constant();
StepDescription contract();
StepDescription dot();
StepDescription expand();
StepDescription fuse();
StepDescription jam();
StepDescription layout();
StepDescription parallel();
StepDescription peel();
StepDescription precision();
StepDescription prefetch();
StepDescription reorder();
StepDescription reverse();
StepDescription shift();
StepDescription sink();
StepDescription skew();
StepDescription specialize();
StepDescription split();
StepDescription stage();
StepDescription storage();
StepDescription strip();
StepDescription tile();
StepDescription unroll();
StepDescription vectorize();

using Arguments = std::vector<Argument>;
using Kind = Parameter::Kind;

inline Parameter loopParameter() {
    return {.kind = Kind::Loop, .label = message("Loop")};
}

inline Parameter paddingParameter() {
    return {.kind = Kind::Number,
            .label = message("Padding"),
            .keyword = "pad",
            .optional = true,
            .least = 0,
            .most = 4096};
}

} // namespace loopscope::steps
