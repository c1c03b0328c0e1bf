// A temporary folder that goes even if this process is killed: a janitor process waits until this one and all that it
// started have ended, and then removes it.
#pragma once

#include "runner/posix.h"

namespace loopscope::runner {

class ScratchFolder {
public:
    /// Forks, so the process must have only one thread.
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::string& path() const { return path_; }
    void clear() const;

private:
    std::string path_;
    Descriptor lifeline_;
    pid_t janitor_ = -1;
};

} // namespace loopscope::runner
