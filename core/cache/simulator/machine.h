// Runs access code on a hierarchy of caches, and counts what happens to each memory. Each level sees the misses of the
// one before it.
#pragma once

#include "cache/simulator/access_code.h"
#include "cache/simulator/level.h"

#include <stop_token>

namespace loopscope::cache {

template <class Count>
struct Tally {
    struct AtLevel {
        std::array<Count, 3> misses{}; ///< By Outcome.
        Count streamed = 0;            ///< Misses that continue a run of neighbouring lines.

        Count total() const { return misses[0] + misses[1] + misses[2]; }
    };
    Count accesses = 0;  ///< One for each line that a load or store touches.
    Count transfers = 0; ///< See Simulation.
    Count bytes = 0;     ///< Of those.
    /// What innermost loops wait for the results of their own earlier iterations, in the time of one transfer.
    Count waits = 0;
    std::array<AtLevel, mostCacheLevels> levels{};

    template <class Other>
    void add(const Tally<Other>& other, Count weight) {
        accesses += weight * static_cast<Count>(other.accesses);
        transfers += weight * static_cast<Count>(other.transfers);
        bytes += weight * static_cast<Count>(other.bytes);
        waits += weight * static_cast<Count>(other.waits);
        for (std::size_t level = 0; level < levels.size(); ++level) {
            for (std::size_t kind = 0; kind < levels[level].misses.size(); ++kind)
                levels[level].misses[kind] += weight * static_cast<Count>(other.levels[level].misses[kind]);
            levels[level].streamed += weight * static_cast<Count>(other.levels[level].streamed);
        }
    }
};

/// One for each memory.
using Tallies = std::vector<Tally<double>>;

class Machine {
public:
    Machine(const AccessCode& code, const CacheHierarchy& caches, std::stop_token stop);

    void run(std::span<const Piece> pieces);
    /// The iterations from `from` up to `to`, counted from 0.
    void run(const Piece& loop, std::int64_t from, std::int64_t to);
    /// Adds what has happened since the last call, that many times.
    void collect(Tallies& sums, double weight);

    /// The effort so far, in accesses that were looked up. It stands in for time, so that answers repeat.
    std::int64_t effort() const { return effort_; }
    /// Fails if the caller has asked to stop, or beyond `mostEffort`.
    void spend(std::int64_t amount) {
        effort_ += amount;
        if (effort_ >= nextLook_) [[unlikely]]
            look();
    }

    Counters counters{};
    std::vector<Level> levels;
    std::optional<std::int64_t> mostEffort;

private:
    struct Cursor {
        std::uint64_t address = 0;
        std::int64_t stride = 0;
        int bytes = 0;
        int memory = 0;
        bool repeats = false;
        std::uint64_t lastMiss = 0;
    };
    /// For each reference of an outer loop that moves with it: a power of two, modulo which its address is the same in
    /// all iterations of the loops inside. Nothing if the loop's iterations seldom touch the same lines.
    using Grains = std::optional<std::vector<std::pair<int, std::int64_t>>>;
    const Grains& grainsOf(const Piece& loop);
    std::int64_t tripsInSameLines(const Piece& loop, const Grains& grains) const;
    void runAlike(const Piece& loop, std::int64_t trips);
    void runFlat(const Piece& loop, std::int64_t trips);
    /// Counts the accesses of that many iterations, and lists those that have to be looked up in each.
    void prepare(const Piece& loop, std::int64_t trips);
    std::int64_t tripsInSameLines() const;
    /// Whether any of its lines missed the first level.
    bool access(Cursor& cursor);
    void miss(Cursor& cursor, std::uint64_t line, Outcome outcome);
    void look();

    const AccessCode& code_;
    std::stop_token stop_;
    std::vector<Cursor> cursors_; ///< One for each reference.
    std::vector<Cursor*> looked_;
    std::vector<Tally<std::int64_t>> tallies_;
    std::vector<std::uint64_t> lastMisses_; ///< One for each memory.
    std::map<const Piece*, Grains> grains_;
    int shift_;
    std::int64_t ways_;
    std::int64_t effort_ = 0;
    std::int64_t nextLook_ = 0;
};

} // namespace loopscope::cache
