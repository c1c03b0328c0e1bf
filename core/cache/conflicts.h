// Conflict misses that a stride causes, and the padding or staging that cures them.
#pragma once

#include "cache/misses.h"

namespace loopscope {

struct Conflict {
    struct Cure {
        std::string step;
        double misses = 0; ///< Of all arrays at that level, simulated with the step.
    };
    std::string array;
    std::size_t level = 0;
    Message cause;
    std::vector<Cure> cures; ///< The best first. Each has passed the legality check.
};

/// At most one for each array whose conflicts matter: at the level where they cost most. `simulation` is the
/// program's at these sizes. Safe to call from any thread.
Result<std::vector<Conflict>> conflictsOf(const Program& program, const Values& sizes, const Simulation& simulation,
                                          const SimulationOptions& options);

/// "L1 misses fall from 135 M to 8.9 M"
Message effectOf(const Conflict& conflict, const Conflict::Cure& cure, const Simulation& simulation);

} // namespace loopscope
