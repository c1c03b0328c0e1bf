// Cache misses, from a simulation of the CPU's generated code. docs/cache-model.md has the assumptions.
#pragma once

#include "cache/figures.h"
#include "cache/hierarchy.h"
#include "cache/memory.h"
#include "ir/program.h"

#include <stop_token>

namespace loopscope {

/// Counts are whole numbers, held as doubles because a sampled problem can have more than any integer holds.
struct MissCounts {
    double accesses = 0;
    double cold = 0;
    double capacity = 0;
    double conflict = 0;
    /// Misses that continue a run of neighbouring lines, which a prefetcher can foresee.
    double streamed = 0;

    double misses() const { return cold + capacity + conflict; }
    MissCounts& operator+=(const MissCounts& other);
};

struct LevelMisses {
    struct Share : MissCounts {
        std::string array;
        bool isBuffer = false;

        std::string name() const { return memoryName(array, isBuffer); }
    };
    CacheLevel cache;
    std::vector<Share> arrays; ///< The same at every level.
    MissCounts total;
    /// If sampled: the standard error of the misses, as a share of them.
    double error = 0;

    /// With its buffers.
    MissCounts of(const std::string& array) const;
    /// When the kernel is called again and again, as it is for timing, a cache that holds all data has no cold misses.
    double repeatedMisses() const;
};

struct Simulation {
    std::vector<LevelMisses> levels;
    /// The loads and stores that are left once registers keep what an innermost loop stays on, or reads twice.
    double transfers = 0;
    double bytes = 0; ///< Of those.
    /// The nominal cycles for which innermost loops wait for a sum of their own.
    double waiting = 0;
    bool sampled = false;
    double simulatedAccesses = 0;
    std::vector<Message> notes;

    CacheHierarchy caches() const;
    /// "1.25 M", or "≈ 1.25 M" if sampled.
    std::string textOf(double count) const { return (sampled ? "≈ " : "") + countText(count); }
    std::string missesText(std::size_t level) const { return textOf(levels[level].total.misses()); }
    /// What repeated calls spend on that level's misses, in nominal cycles.
    double costAt(std::size_t level) const;
    /// That for all levels, for the transfers and for waiting. It ranks variants, and is no time.
    double cost() const;
};

struct SimulationOptions {
    enum class Mode {
        Automatic, ///< Exact where that takes no longer than sampling.
        Exact,
        Sampled,
    };
    Mode mode = Mode::Automatic;
    int vectorBytes = 32;
    DotSupport dots;
    /// For sampling: about how many accesses are looked up.
    std::int64_t effort = 30'000'000;
    std::stop_token stop;
};

/// One call, from empty caches. Safe to call from any thread.
Result<Simulation> simulate(const Program& program, const Values& sizes, const CacheHierarchy& caches,
                            const SimulationOptions& options = {});

} // namespace loopscope
