// A sentence or two on each step, drawn from the cache model and held against the measured times.
#pragma once

#include "cache/footprint.h"
#include "cache/misses.h"
#include "cache/strides.h"
#include "runner/report.h"

namespace loopscope {

/// What the model knows of one program at some sizes.
struct Evidence {
    Program program;
    Simulation simulation;
    std::vector<AccessStride> strides;
    std::vector<LoopFootprint> loops;
};

/// Safe to call from any thread.
Result<Evidence> evidenceOf(const Program& program, const Values& sizes, const CacheHierarchy& caches,
                            const SimulationOptions& options);

struct Why {
    enum class Agreement { Unknown, Agrees, Disagrees };
    Message model;       ///< "B is now read along its rows; L1 misses fall 15-fold."
    Message measurement; ///< Empty without times.
    Agreement agreement = Agreement::Unknown;

    Message text() const { return measurement.empty() ? model : message("%1 %2", model, measurement); }
};

/// Where the original's misses come from.
Why whyOf(const Evidence& original);
/// What a step has changed. The times are the CPU's, and only to be given if the caches are its own.
Why whyOf(const Evidence& before, const Evidence& after, const Timing* timeBefore, const Timing* timeAfter);

} // namespace loopscope
