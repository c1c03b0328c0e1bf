// A worker as the server sees it: a process for one request.
#pragma once

#include "runner/protocol.h"
#include "runner/scratch_folder.h"
#include "runner/worker.h"

namespace loopscope::runner {

/// It is killed, with all that it started, when this goes.
class WorkerProcess {
public:
    WorkerProcess(const Request& request, Store& store, const ScratchFolder& folder, bool trustsCache);
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;
    ~WorkerProcess();

    /// Gives the status from `waitpid`; that of a worker which was already dying stands.
    int end();

    /// A run may end just as its time is up, so the worker is halted and the watch read again. Otherwise the blame
    /// could fall on whoever comes next.
    bool haltIfOverdue();

    bool wasOverdue = false;
    Watch watch;
    Descriptor log = memoryFile();
    Descriptor replies;

private:
    const ScratchFolder& folder_;
    pid_t process_ = -1;
};

} // namespace loopscope::runner
