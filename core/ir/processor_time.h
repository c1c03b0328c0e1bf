// A clock for effort, which a busy machine does not advance.
#pragma once

#include <ctime>

namespace loopscope {

/// How long this thread has run.
inline double processorSeconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

} // namespace loopscope
