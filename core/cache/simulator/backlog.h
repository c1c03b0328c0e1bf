// The iterations that sampling has skipped, and what they would have left in the caches.
//
// An LRU cache holds the lines that were used last. So the skipped iterations are walked backwards, each line is kept
// at its last use, and the walk ends once it has enough to fill the largest cache. It is short because a reference is
// looked at only in the iterations that take it to another line.
#pragma once

#include "cache/simulator/machine.h"

namespace loopscope::cache {

class Backlog {
public:
    Backlog(const AccessCode& code, const CacheHierarchy& caches, Machine& machine);

    /// Takes the loops around it from the machine's counters.
    void skip(const Piece& loop, std::int64_t from, std::int64_t to);
    /// Brings the caches to the state after all that was skipped. Nothing is counted.
    void catchUp();
    /// Empties the caches too.
    void startOver();

    /// Whether that level was ever given only a part, and so may take a line that it has had for a new one.
    bool hasForgotten(std::size_t level) const { return forgotten_[level]; }

private:
    struct Gap {
        const Piece* loop = nullptr;
        std::int64_t from = 0;
        std::int64_t to = 0;
        Counters counters{};
    };
    /// For each reference, whether it is looked at.
    using Awake = std::vector<std::uint8_t>;

    void walk(std::span<const Piece> pieces, const Awake& awake);
    void walk(const Piece& loop, std::int64_t from, std::int64_t to, const Awake& awake);
    bool hasEnough() const { return lines_.size() >= mostLines_ || steps_ >= 16 * mostLines_; }

    const AccessCode& code_;
    const CacheHierarchy& caches_;
    Machine& machine_;
    int shift_;
    std::size_t mostLines_;
    std::vector<Gap> gaps_;
    std::vector<bool> forgotten_;

    Counters counters_{};
    std::vector<Awake> awakeAt_;       ///< By depth; the last has all awake.
    std::vector<std::uint32_t> lines_; ///< Latest first.
    LineTable<std::uint8_t> kept_;
    std::size_t steps_ = 0;
};

} // namespace loopscope::cache
