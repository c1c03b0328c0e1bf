// The work that one request takes. It runs in a process of its own, which may crash or be killed at any moment.
#pragma once

#include "runner/program_cache.h"
#include "runner/store.h"
#include "runner/watch.h"

namespace loopscope::runner {

/// What the server lends a worker.
struct Worker {
    Store& store;
    Watch& watch;
    std::string folder; ///< For temporary files; emptied after the request.
    std::function<void(Phase)> announce;
    ProgramCache programs;
    /// False while a start is timed: a build then does nothing that serves only to fill in CodeSize.
    bool measuresCode = true;
    int replies = -1; ///< The stream to the server.
    /// The inputs at the timed size that are in use, by `describeInputs`, so that the kernels of a race share them.
    std::map<std::string, std::weak_ptr<const Arrays>> inputs;
};

/// Those of the back end with this prefix, or of all if it is empty. The CPU comes first.
std::vector<Device> listDevices(const std::string& prefix, Worker& worker);

/// Builds, checks and times the job's kernel.
Report perform(const Job& job, Worker& worker);

} // namespace loopscope::runner
