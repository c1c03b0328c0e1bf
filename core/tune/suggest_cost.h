// Nominal cycles for each statement, from strides, footprints and marks. It is far rougher than the simulator, but
// takes milliseconds, has no sampling noise, and knows of vectors' arithmetic and of threads. It ranks, and is no time.
#pragma once

#include "cache/footprint.h"
#include "cache/strides.h"
#include "runner/report.h"

#include <deque>

namespace loopscope::tune::suggesting {

struct Setting {
    Values sizes;
    Device device;
    int threads = 1;
    CacheHierarchy caches; ///< Empty for a compute device.
    /// For a compute device: the source loops whose iterations are independent, as indices of Kernel::loops.
    std::set<int> independent;

    bool isCpu() const { return device.kind == Device::Kind::Cpu; }
    bool isIndependent(const Loop& loop) const;
};

/// For all runs of one statement.
struct Estimate {
    double runs = 0;
    double cycles = 0;
    double transfers = 0;       ///< Loads and stores, a vector's counting once.
    double waiting = 0;         ///< Cycles for which it waits for its own last result.
    double missCycles = 0;      ///< Like `waiting`, before threads share them.
    std::vector<double> misses; ///< For each cache.
    double workers = 1;         ///< The threads or work-items that share the runs.
    int lanes = 1;
    std::vector<AccessStride> accesses;
    std::vector<LoopFootprint> loops; ///< Those around it, outermost first.
};

/// By statement. Peeled copies count as part of the main one.
using Estimates = std::map<int, Estimate>;

double cyclesOf(const Estimates& estimates);
/// The bytes by which the access moves along a loop around it. Where data decides, that is taken to be a page.
std::int64_t strideAlong(const AccessStride& access, const std::string& loop);
/// The array's part of the footprint.
std::int64_t bytesIn(const Footprint& footprint, const std::string& array);

/// For programs of one kernel. It remembers the nests that it has seen.
class CostModel {
public:
    CostModel(const Kernel& kernel, const Setting& setting);

    Estimates of(const Program& program);

private:
    /// What a nest touches, whatever its marks for unrolling, vectors and threads.
    struct Geometry {
        Node nest;
        std::vector<LoopFootprint> loops;
        std::vector<AccessStride> accesses;
    };
    const Geometry& geometryOf(const Program& program, const Node& nest);

    const Setting& setting_;
    double dataBytes_;
    std::vector<std::optional<double>> runs_;
    std::deque<Geometry> known_;
};

} // namespace loopscope::tune::suggesting
