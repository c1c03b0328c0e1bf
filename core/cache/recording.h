// Every access of a small instance on one cache, to be played back.
#pragma once

#include "cache/memory.h"
#include "cache/misses.h"
#include "cache/outcome.h"

namespace loopscope {

struct Recording {
    struct Event {
        std::int64_t cell = 0;     ///< Counted row by row.
        std::int64_t evicted = -1; ///< The line that it pushed out, if any.
        std::uint16_t memory = 0;
        bool writes = false;
        Outcome outcome = Outcome::Hit;
    };
    CacheLevel cache;
    std::vector<Memory> memories;
    std::vector<Event> events;
    std::vector<Message> notes;

    std::int64_t lineOf(std::size_t memory, std::int64_t cell) const {
        return (memories[memory].address + (cell * memories[memory].cellBytes)) / cache.lineBytes;
    }
    /// "B[3][5]"
    std::string cellText(std::size_t memory, std::int64_t cell) const;
};

inline constexpr std::size_t mostRecordedAccesses = 2'000'000;

/// Of the code without vectors, so each access is one cell. Safe to call from any thread.
Result<Recording> record(const Program& program, const Values& sizes, const CacheLevel& cache);

/// Lines of four cells, and as many of them as a loop of the instance has iterations, in one set.
CacheLevel toyCacheFor(const Kernel& kernel, std::int64_t side);

/// "hit", "cold miss"
Message outcomeText(Outcome outcome);

/// The state of the cache after some of the accesses. The recording must outlive it.
class Playback {
public:
    explicit Playback(const Recording& recording);

    /// To the state after that many accesses, or after all.
    void seek(std::size_t position);
    std::size_t position() const { return position_; }

    bool holds(std::int64_t line) const { return lines_.contains(line); }
    /// What became of the last use of that cell; nothing if there was none. The read and write of `x += y` are one use.
    std::optional<Outcome> lastOutcome(std::size_t memory, std::int64_t cell) const;
    const MissCounts& counts(std::size_t memory) const { return counts_[memory]; }
    MissCounts total() const;

private:
    /// Whether the next access is a write that only hits because its cell has just been read.
    bool completesUpdate() const;

    const Recording& recording_;
    std::size_t position_ = 0;
    std::set<std::int64_t> lines_;
    std::vector<std::map<std::int64_t, Outcome>> outcomes_;
    std::vector<MissCounts> counts_;
};

} // namespace loopscope
