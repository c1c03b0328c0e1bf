// What drivers made of sources, kept on disk: OpenCL binaries and Vulkan pipelines. A damaged binary can crash a
// driver, so each entry holds its whole key and a checksum. The cache never fails: what it cannot read it lacks, and
// what it cannot write it forgets. Any number of processes may share it.
#pragma once

#include "runner/report.h"

#include <functional>

namespace loopscope::runner {

struct CachedProgram {
    Bytes binary;
    CodeSize code; ///< Of the build that made it, without machine code. `find` marks it as cached.
};

/// `options` is all else that changes what the driver makes of the source.
std::string programKey(const Device& device, const std::string& source, const std::string& options);

class ProgramCache {
public:
    static constexpr std::int64_t usualCapacityBytes = std::int64_t{256} << 20;

    /// One that keeps nothing.
    ProgramCache() = default;
    explicit ProgramCache(std::string folder, std::int64_t capacityBytes = usualCapacityBytes)
        : folder_(std::move(folder)), capacityBytes_(capacityBytes) {}
    /// In the folder that LOOPSCOPE_PROGRAM_CACHE names, nowhere if that says "off", or else in the user's cache
    /// folder.
    static ProgramCache ofUser();

    /// Whether it has a folder.
    explicit operator bool() const { return !folder_.empty(); }
    const std::string& folder() const { return folder_; }

    /// Counts as a use. A damaged entry is removed.
    std::optional<CachedProgram> find(const std::string& key) const;
    /// Beyond the capacity, the entries that were used longest ago go.
    void keep(const std::string& key, const CachedProgram& program) const;
    /// For an entry that the driver rejects.
    void forget(const std::string& key) const;

    /// The size of all entries on disk.
    std::int64_t bytes() const;

    /// If set, it is asked about each entry that `find` would give. One that it turns down is removed.
    std::function<bool()> accepts;

private:
    std::string pathOf(const std::string& key) const;
    void trim() const;

    std::string folder_;
    std::int64_t capacityBytes_ = 0;
};

} // namespace loopscope::runner
