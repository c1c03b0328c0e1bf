// What outlives a job: the original's binary and its outputs. Entries are files in memory. The server holds them, a
// worker inherits them, and hands new ones back at once, so that its crash or cancellation loses none.
#pragma once

#include "runner/posix.h"

#include <list>

namespace loopscope::runner {

class Store {
public:
    explicit Store(std::size_t capacityBytes);

    /// In a worker: the entry's descriptor, or -1.
    int find(const std::string& key);
    /// In a worker: adds an entry that is complete, and gives its descriptor.
    int keep(const std::string& key, Descriptor file);

    /// In the server: takes in what workers have kept or used, and drops what has been idle longest.
    void collect();

private:
    using Digest = std::pair<std::uint64_t, std::uint64_t>;
    struct Entry {
        Digest digest;
        Descriptor file;
    };

    void tellServer(Digest digest, int file);

    std::size_t capacityBytes_;
    std::list<Entry> entries_; ///< The most recently used comes first.
    Descriptor serverEnd_;
    Descriptor workerEnd_;
};

} // namespace loopscope::runner
