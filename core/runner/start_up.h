// How long a program takes to get going on a compute device: cold, and with its binary in the cache.
//
// A driver's first build in a process is much slower than its later ones, and it remembers what it has built. So each
// start is timed in a new process, as an application would meet it.
#pragma once

#include "runner/worker.h"

namespace loopscope::runner {

class StartUpTimer {
public:
    /// Has to come before any driver is loaded, since a process cannot be forked after that. It does nothing unless
    /// the job asks for start-up times.
    StartUpTimer(const Job& job, Worker& worker);

    /// Takes the times, or adds a note on why there are none.
    void addTo(Measurement& measurement);

private:
    const Job& job_;
    Worker& worker_;
    /// To a process without drivers, which forks one for each start. It ends when this closes.
    Descriptor launcher_;
};

} // namespace loopscope::runner
