// The processes that descend from the test's own, as /proc has them.
#pragma once

#include <QString>

#include <sys/types.h>
#include <vector>

namespace loopscope::test {

struct Descendant {
    pid_t id = 0;
    QString name; ///< What `killall` goes by: at most 15 characters.
    pid_t parent = 0;
    pid_t group = 0;
    bool hasEnded = false;

    /// A runner that the test's process has started itself.
    bool isServer() const;
    /// The copy of a runner that does one job.
    bool isWorker() const;
    bool hasRunnersName() const;
};

/// From now on orphans become children of this process, so that none gets out of sight.
void adoptOrphans();
/// Without the orphans that have ended, which it collects. The window has to collect its own children.
std::vector<Descendant> descendants();

} // namespace loopscope::test
