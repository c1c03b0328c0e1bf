// One measurement at a time on a machine, among all runners of all users. They lock two bytes of one file: whoever
// waits holds the first, so that the runner that has just finished cannot go again ahead of them.
#pragma once

#include "runner/posix.h"

namespace loopscope::runner {

class MachineLock {
public:
    /// The file is the one that LOOPSCOPE_LOCK names, none if that says "off", or else one in the system's temporary
    /// folder. Where it cannot be opened, every turn is granted.
    MachineLock();

    /// Never waits. It passes over a runner that has been suspended, which disturbs nobody.
    bool tryTake();
    /// Also gives up the place in the queue.
    void release();

private:
    bool tryLock(off_t byte) const;
    void unlock(off_t byte) const;

    Descriptor file_;
};

} // namespace loopscope::runner
