// One attempt at a step: reshape the program, then check it.
#pragma once

#include "analysis/violation.h"
#include "transform/step.h"

namespace loopscope {

struct Trial {
    Result<Program> outcome;
    /// Set if the legality check is what refused it.
    std::optional<Violation> violation;
};

Trial tryStep(const Program& program, const Step& step);

/// Looks for a short list of steps that includes the refused one, or its counterpart, and that is accepted.
/// Empty if none is found.
std::vector<Step> findRepair(const Program& program, const Step& refused, const Trial& trial);

} // namespace loopscope
