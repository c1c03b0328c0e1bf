// Every step's description. A new step is a file in this folder, and a line here.
#pragma once

#include "transform/editing.h"

/// The functions that describe them, in the order of menus and help.
#define LOOPSCOPE_STEPS(STEP)                                                                                          \
    STEP(unroll)                                                                                                       \
    STEP(tile)                                                                                                         \
    STEP(reorder)                                                                                                      \
    STEP(fuse)                                                                                                         \
    STEP(split)                                                                                                        \
    STEP(jam)                                                                                                          \
    STEP(strip)                                                                                                        \
    STEP(vectorize)                                                                                                    \
    STEP(parallel)                                                                                                     \
    STEP(stage)                                                                                                        \
    STEP(bind)                                                                                                         \
    STEP(prefetch)                                                                                                     \
    STEP(peel)                                                                                                         \
    STEP(sink)                                                                                                         \
    STEP(shift)                                                                                                        \
    STEP(skew)                                                                                                         \
    STEP(reverse)                                                                                                      \
    STEP(expand)                                                                                                       \
    STEP(contract)                                                                                                     \
    STEP(layout)                                                                                                       \
    STEP(storage)                                                                                                      \
    STEP(precision)                                                                                                    \
    STEP(amx)                                                                                                          \
    STEP(dot)                                                                                                          \
    STEP(constant)                                                                                                     \
    STEP(specialize)                                                                                                   \
    STEP(allow)

namespace loopscope::steps {

#define LOOPSCOPE_DECLARE_STEP(name) StepDescription name();
LOOPSCOPE_STEPS(LOOPSCOPE_DECLARE_STEP)
#undef LOOPSCOPE_DECLARE_STEP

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
