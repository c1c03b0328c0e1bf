// Estimates the counts of a run that is too long to simulate.
//
// One round goes through the code from its start. Of each long loop it runs the first iteration, where most lines are
// new, and one other that stands for the rest; a Backlog makes up for those between. Rounds choose differently, and are
// averaged. Their number follows from the effort allowed, so a larger problem takes no longer.
#pragma once

#include "cache/simulator/machine.h"

namespace loopscope::cache {

struct Sample {
    Tallies tallies;
    /// For each level: the standard error of its misses, as a share of them.
    std::vector<double> errors;
    /// For each level: whether some misses that count as cold may be for lines that it has had.
    std::vector<bool> forgetful;
    double accessesSimulated = 0;
};

/// With `mayGiveUp`, nothing if these loops turn out to be costly to sample. The machine is then as new.
std::optional<Sample> sample(const AccessCode& code, const CacheHierarchy& caches, Machine& machine,
                             std::int64_t effort, bool mayGiveUp);

} // namespace loopscope::cache
