// One set-associative LRU cache. A fully associative twin of the same size sees the same lines, and tells the kinds
// of miss apart: a miss that the twin would have hit is a conflict.
#pragma once

#include "cache/hierarchy.h"
#include "cache/outcome.h"
#include "cache/simulator/line_table.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace loopscope::cache {

/// A fully associative LRU cache, as a log of uses in which only each line's latest is left standing. A use costs a
/// few stores, and nothing has to be searched or linked.
class UseLog {
public:
    UseLog(std::uint64_t capacity, std::uint64_t lines)
        : times_(lines), capacity_(std::min(capacity, times_.capacity())),
          log_(std::bit_ceil(std::max<std::uint64_t>(2 * capacity_, 8192))), mask_(log_.size() - 1) {}

    /// Never Conflict.
    [[gnu::always_inline]] Outcome touch(std::uint64_t line) {
        const std::uint32_t place = times_.placeOf(line);
        const std::uint64_t last = std::exchange(times_[place], static_cast<std::uint32_t>(now_));
        const bool hits = last >= oldest_;
        if (hits)
            log_[last & mask_] = struck;
        else if (held_ == capacity_)
            evict();
        else
            ++held_;
        log_[now_++ & mask_] = place;
        if (now_ - oldest_ > mask_ || now_ == lastTime) [[unlikely]]
            compact();
        return hits ? Outcome::Hit : (last == never ? Outcome::Cold : Outcome::Capacity);
    }

    /// The line that the last miss pushed out, if any.
    std::optional<std::uint64_t> evicted() const {
        return evicted_ == struck ? std::nullopt : std::optional(times_.lineAt(evicted_));
    }
    [[gnu::always_inline]] void expect(std::uint64_t line) const { times_.expect(line); }
    std::uint64_t lines() const { return times_.capacity(); }

    void clear() {
        times_.clear();
        now_ = oldest_ = firstTime;
        held_ = 0;
    }

private:
    static constexpr std::uint32_t struck = ~0U;
    static constexpr std::uint32_t never = 0;
    static constexpr std::uint32_t firstTime = 2;
    static constexpr std::uint32_t lastTime = ~0U;

    void evict() {
        do
            evicted_ = log_[oldest_++ & mask_];
        while (evicted_ == struck);
    }

    /// Closes the gaps towards the present, so lines that have left stay older than all. Where the clock has run out,
    /// it is set back.
    [[gnu::noinline]] void compact() {
        std::vector<std::uint32_t> held(held_ + 1);
        auto next = held.begin();
        for (std::uint64_t time = oldest_; time < now_; ++time) {
            const std::uint32_t place = *next = log_[time & mask_];
            next += place != struck ? 1 : 0;
        }
        held.pop_back();
        if (now_ == lastTime) {
            for (std::uint32_t& time : times_.values())
                time = std::min(time, firstTime - 1);
            now_ = firstTime + held.size();
        }
        oldest_ = now_ - held.size();
        for (std::uint64_t time = oldest_; const std::uint32_t place : held) {
            times_[place] = static_cast<std::uint32_t>(time);
            log_[time++ & mask_] = place;
        }
    }

    LineTable<std::uint32_t> times_; ///< Of each line's latest use.
    std::uint64_t capacity_;
    std::vector<std::uint32_t> log_; ///< A ring of places in that table.
    std::uint64_t mask_;
    std::uint64_t now_ = firstTime;
    std::uint64_t oldest_ = firstTime;
    std::uint64_t held_ = 0;
    std::uint32_t evicted_ = struck;
};

class Level {
public:
    /// For addresses below `bytes`.
    Level(const CacheLevel& cache, std::int64_t bytes)
        : shift_(std::countr_zero(static_cast<unsigned>(cache.lineBytes))), setCount_(setsOf(cache)),
          setMask_(std::has_single_bit(setCount_) ? setCount_ - 1 : 0),
          twin_(checkedLines(cache, bytes), bytes >> shift_),
          ways_(setCount_ == 1 ? 0 : std::min<std::uint64_t>(waysOf(cache), (twin_.lines() / setCount_) + 1)),
          sets_(std::min(setCount_, twin_.lines()) * ways_, empty) {}

    int shift() const { return shift_; }
    /// A hint that changes no outcome. The address may be any.
    [[gnu::always_inline]] void expect(std::uint64_t address) const { twin_.expect(address >> shift_); }

    [[gnu::always_inline]] Outcome touch(std::uint64_t line) {
        if (line == lastLine_)
            return Outcome::Hit;
        lastLine_ = line;
        const Outcome inTwin = twin_.touch(line);
        if (ways_ == 0)
            return inTwin;
        const auto own = static_cast<std::uint32_t>(line);
        std::uint32_t* way =
            &sets_[(setMask_ != 0 ? own & setMask_ : own % static_cast<std::uint32_t>(setCount_)) * ways_];
        // The line goes to the front, and pushes the others along until it meets itself.
        std::uint32_t pushed = own;
        for (const std::uint32_t* end = way + ways_; way != end; ++way) {
            std::swap(pushed, *way);
            if (pushed == own)
                return Outcome::Hit;
        }
        evicted_ = pushed;
        return inTwin == Outcome::Hit ? Outcome::Conflict : inTwin;
    }

    /// The line that the last miss pushed out, if any.
    std::optional<std::uint64_t> evicted() const {
        return ways_ == 0 ? twin_.evicted() : (evicted_ == empty ? std::nullopt : std::optional(evicted_));
    }

    /// As if it had never seen a line.
    void clear() {
        twin_.clear();
        std::ranges::fill(sets_, empty);
        lastLine_ = noLine;
    }

private:
    static constexpr std::uint32_t empty = ~0U;
    static constexpr std::uint64_t noLine = ~std::uint64_t{0};

    static std::uint64_t checkedLines(const CacheLevel& cache, std::int64_t bytes) {
        constexpr std::int64_t mostHeldLines = 1 << 26;
        if (bytes / cache.lineBytes > mostLines)
            fail(Failure::Kind::Input,
                 message("The arrays have more than %1 cache lines, which is too many to simulate.", mostLines));
        if (std::min(bytes, cache.bytes) / cache.lineBytes > mostHeldLines)
            fail(Failure::Kind::Input, message("%1 would hold more than %2 lines, which is too many to simulate.",
                                               cache.name, mostHeldLines));
        return cache.bytes / cache.lineBytes;
    }

    int shift_;
    std::uint64_t setCount_;
    std::uint64_t setMask_;
    UseLog twin_;
    std::uint64_t ways_;              ///< 0 if there is one set, which the twin then stands for.
    std::vector<std::uint32_t> sets_; ///< The lines of each, latest first.
    std::uint64_t lastLine_ = noLine;
    std::uint64_t evicted_ = empty;
};

} // namespace loopscope::cache
