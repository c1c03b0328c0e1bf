// Several jobs for one kernel, size and device. Each is checked as it would be alone, and then all are timed in turn.
#pragma once

#include "ir/result.h"
#include "runner/job.h"

namespace loopscope::runner {

struct Worker;

struct Race {
    /// The server puts a failure in the place of a job that has crashed or hung, and starts the race again.
    std::vector<std::variant<Job, Failure>> entries;
};

using Outcome = std::variant<Report, Failure>;

/// One for each entry.
std::vector<Outcome> perform(const Race& race, Worker& worker);

} // namespace loopscope::runner
