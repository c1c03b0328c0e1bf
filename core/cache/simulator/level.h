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

/// Sets of lines in the order of their use. Each is a ring, so any operation takes constant time.
class Rings {
public:
    /// No way has a number below this.
    static constexpr std::uint32_t firstWay = 2;
    static constexpr std::uint32_t nobody = ~0U;

    struct Ring {
        std::uint32_t newest = 0;
        std::uint32_t count = 0;
    };

    explicit Rings(std::int64_t ways) : capacity_(static_cast<std::uint32_t>(std::min(ways, mostLines))) { clear(); }

    void use(Ring& ring, std::uint32_t way) {
        if (way == ring.newest)
            return;
        if (const Way own = ways_[way]; own.older != ring.newest) {
            ways_[own.older].newer = own.newer;
            ways_[own.newer].older = own.older;
            link(ring, way);
        }
        ring.newest = way;
    }

    /// The new tenant is in `ring.newest` afterwards. Gives the one that had to go, or `nobody`.
    std::uint32_t admit(Ring& ring, std::uint32_t tenant) {
        if (ring.count < capacity_) [[unlikely]]
            grow(ring);
        ring.newest = ways_[ring.newest].newer;
        return std::exchange(ways_[ring.newest].tenant, tenant);
    }

    void clear() { ways_.resize(firstWay); }

private:
    /// After the newest comes the oldest.
    struct Way {
        std::uint32_t older = 0;
        std::uint32_t newer = 0;
        std::uint32_t tenant = nobody;
    };

    /// Between the newest and the oldest.
    void link(const Ring& ring, std::uint32_t way) {
        const std::uint32_t oldest = ways_[ring.newest].newer;
        ways_[way].older = ring.newest;
        ways_[way].newer = oldest;
        ways_[oldest].older = way;
        ways_[ring.newest].newer = way;
    }

    void grow(Ring& ring) {
        const auto way = static_cast<std::uint32_t>(ways_.size());
        ways_.push_back({way, way});
        if (ring.count++ == 0)
            ring.newest = way;
        else
            link(ring, way);
    }

    std::uint32_t capacity_;
    std::vector<Way> ways_;
};

class Level {
public:
    /// For addresses below `bytes`.
    Level(const CacheLevel& cache, std::int64_t bytes)
        : shift_(std::countr_zero(static_cast<unsigned>(cache.lineBytes))), setCount_(setsOf(cache)),
          setMask_(std::has_single_bit(setCount_) ? setCount_ - 1 : 0), lines_(bytes >> shift_),
          sets_(std::min(setCount_, lines_.capacity())), ways_(waysOf(cache)),
          twinWays_(cache.bytes / cache.lineBytes) {}

    int shift() const { return shift_; }

    Outcome touch(std::uint64_t line) {
        if (line == lastLine_)
            return Outcome::Hit;
        lastLine_ = line;
        const std::uint32_t place = lines_.placeOf(line);
        Entry& entry = lines_[place];
        const bool twinHits = entry.twinWay != 0;
        if (twinHits) {
            twinWays_.use(twin_, entry.twinWay);
        } else {
            if (const std::uint32_t gone = twinWays_.admit(twin_, place); gone != Rings::nobody)
                lines_[gone].twinWay = 0;
            entry.twinWay = twin_.newest;
        }
        Rings::Ring& set = sets_[setMask_ != 0 ? line & setMask_ : static_cast<std::uint32_t>(line) % setCount_];
        if (entry.way >= Rings::firstWay) {
            ways_.use(set, entry.way);
            return Outcome::Hit;
        }
        evicted_ = ways_.admit(set, place);
        if (evicted_ != Rings::nobody)
            lines_[evicted_].way = wasHere;
        const bool isFirstUse = std::exchange(entry.way, set.newest) != wasHere;
        return isFirstUse ? Outcome::Cold : (twinHits ? Outcome::Conflict : Outcome::Capacity);
    }

    /// The line that the last miss pushed out, if any.
    std::optional<std::uint64_t> evicted() const {
        return evicted_ == Rings::nobody ? std::nullopt : std::optional(lines_.lineAt(evicted_));
    }

    /// As if it had never seen a line.
    void clear() {
        lines_.clear();
        std::ranges::fill(sets_, Rings::Ring());
        twin_ = {};
        ways_.clear();
        twinWays_.clear();
        lastLine_ = noLine;
    }

private:
    static constexpr std::uint32_t wasHere = 1;
    static constexpr std::uint64_t noLine = ~std::uint64_t{0};
    struct Entry {
        std::uint32_t way = 0;
        std::uint32_t twinWay = 0;
    };

    int shift_;
    std::uint64_t setCount_;
    std::uint64_t setMask_;
    LineTable<Entry> lines_;
    std::vector<Rings::Ring> sets_;
    Rings ways_;
    Rings::Ring twin_;
    Rings twinWays_;
    std::uint64_t lastLine_ = noLine;
    std::uint32_t evicted_ = Rings::nobody;
};

} // namespace loopscope::cache
