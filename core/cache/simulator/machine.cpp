#include "cache/simulator/machine.h"

#include "ir/canceled.h"

#include <numeric>

namespace loopscope::cache {
namespace {

constexpr std::int64_t mostTripsAtOnce = 1 << 16;

} // namespace

Machine::Machine(const AccessCode& code, const CacheHierarchy& caches, std::stop_token stop)
    : code_(code), stop_(std::move(stop)), tallies_(code.memories.size()), lastMisses_(code.memories.size()),
      ways_(waysOf(caches.front())) {
    for (const CacheLevel& cache : caches)
        levels.emplace_back(cache, code.bytes);
    shift_ = levels.front().shift();
    for (const Reference& reference : code.references)
        cursors_.push_back({.bytes = reference.bytes, .memory = reference.memory, .repeats = reference.repeats});
}

inline void Machine::miss(Cursor& cursor, std::uint64_t line, Outcome outcome) {
    const auto follows = [line](std::uint64_t& last) { return line - std::exchange(last, line) + 1 <= 2; };
    const bool inOwnRun = follows(cursor.lastMiss);
    const bool streamed = follows(lastMisses_[cursor.memory]) || inOwnRun;
    const std::uint64_t address = std::max(line << shift_, cursor.address);
    Tally<std::int64_t>& tally = tallies_[cursor.memory];
    for (std::size_t level = 0; outcome != Outcome::Hit;) {
        ++effort_;
        // A walk down a column of the array is one down the level's table too.
        if (!streamed)
            levels[level].expect(address + (8 * cursor.stride));
        ++tally.levels[level].misses[static_cast<int>(outcome)];
        tally.levels[level].streamed += streamed ? 1 : 0;
        if (++level == levels.size())
            break;
        outcome = levels[level].touch(address >> levels[level].shift());
    }
}

[[gnu::always_inline]] inline bool Machine::access(Cursor& cursor) {
    const std::uint64_t last = (cursor.address + cursor.bytes - 1) >> shift_;
    bool missed = false;
    for (std::uint64_t line = cursor.address >> shift_;; ++line) {
        if (const Outcome outcome = levels.front().touch(line); outcome != Outcome::Hit) {
            miss(cursor, line, outcome);
            missed = true;
        }
        if (line >= last) [[likely]]
            return missed;
        ++tallies_[cursor.memory].accesses;
    }
}

void Machine::run(std::span<const Piece> pieces) {
    for (const Piece& piece : pieces) {
        if (piece.kind == Piece::Kind::Loop) {
            run(piece, 0, piece.trips(counters));
        } else if (piece.kind == Piece::Kind::Branch) {
            run(piece.taken(counters));
        } else {
            Cursor& cursor = cursors_[piece.first];
            cursor.address = code_.references[piece.first].address.at(counters);
            access(cursor);
            ++tallies_[cursor.memory].accesses;
            ++tallies_[cursor.memory].transfers;
            tallies_[cursor.memory].bytes += cursor.bytes;
            ++effort_;
        }
    }
    spend(1);
}

void Machine::run(const Piece& loop, std::int64_t from, std::int64_t to) {
    const std::int64_t begin = loop.begin.at(counters);
    const Grains* grains = loop.isFlat || to - from < 3 || !grainsOf(loop) ? nullptr : &grainsOf(loop);
    for (std::int64_t trip = from, trips = 0; trip < to; trip += trips) {
        counters[loop.depth] = begin + (trip * loop.step);
        trips = std::min(to - trip, loop.isFlat         ? mostTripsAtOnce
                                    : grains != nullptr ? tripsInSameLines(loop, *grains)
                                                        : 1);
        if (loop.isFlat)
            runFlat(loop, trips);
        else
            runAlike(loop, trips);
    }
}

const Machine::Grains& Machine::grainsOf(const Piece& loop) {
    const auto [entry, isNew] = grains_.try_emplace(&loop);
    if (!isNew || loop.steers)
        return entry->second;
    Grains::value_type grains;
    for (int at = loop.first; at < loop.end; ++at) {
        const std::optional<std::int64_t>& stride = loop.strides[at - loop.first];
        if (stride == 0)
            continue;
        std::int64_t grain = std::int64_t{1} << std::ranges::min_element(levels, {}, &Level::shift)->shift();
        for (int depth = loop.depth + 1; depth < mostDepth; ++depth)
            grain = std::gcd(grain, code_.references[at].address.slopeIn(depth).value_or(1));
        if (!stride || 3 * std::abs(*stride) > grain)
            return entry->second;
        grains.emplace_back(at, grain);
    }
    return entry->second = std::move(grains);
}

std::int64_t Machine::tripsInSameLines(const Piece& loop, const Grains& grains) const {
    std::int64_t trips = mostTripsAtOnce;
    for (const auto& [at, grain] : *grains) {
        const Reference& reference = code_.references[at];
        const std::int64_t before = reference.address.at(counters) & (grain - 1);
        const std::int64_t after = grain - before - reference.bytes;
        const std::int64_t stride = *loop.strides[at - loop.first];
        trips = std::min(trips, after < 0 ? 1 : 1 + (stride > 0 ? after / stride : before / -stride));
    }
    return trips;
}

/// These iterations touch the same lines in the same order. An LRU cache is left by the second as it was by the first,
/// so from the second on they fare alike in the first level, from the third on in the next, and so on.
void Machine::runAlike(const Piece& loop, std::int64_t trips) {
    run(loop.body);
    for (std::size_t settled = 0; --trips > 0; ++settled) {
        std::vector<Tally<std::int64_t>> earlier = std::exchange(tallies_, decltype(tallies_)(tallies_.size()));
        run(loop.body);
        const bool isSteady = settled + 1 == levels.size() || std::ranges::all_of(tallies_, [&](const auto& tally) {
                                  return tally.levels[settled].total() == 0;
                              });
        for (std::size_t memory = 0; memory < earlier.size(); ++memory)
            earlier[memory].add(tallies_[memory], isSteady ? trips : 1);
        tallies_ = std::move(earlier);
        if (isSteady)
            return;
    }
}

void Machine::prepare(const Piece& loop, std::int64_t trips) {
    // An addition takes as long as about eight loads or stores.
    std::int64_t idle = std::int64_t{8} * loop.chain;
    looked_.clear();
    for (int at = loop.first; at < loop.end; ++at) {
        Cursor& cursor = cursors_[at];
        Tally<std::int64_t>& tally = tallies_[cursor.memory];
        tally.accesses += trips;
        if (cursor.repeats)
            continue;
        cursor.address = code_.references[at].address.at(counters);
        cursor.stride = *loop.strides[at - loop.first];
        const std::int64_t transfers = cursor.stride != 0 ? trips : 1;
        tally.transfers += transfers;
        tally.bytes += transfers * cursor.bytes;
        idle -= cursor.stride != 0 ? 1 : 0;
        if (cursor.stride == 0 && code_.memories[cursor.memory].isBuffer)
            access(cursor);
        else
            looked_.push_back(&cursor);
    }
    tallies_[cursors_[loop.first].memory].waits += trips * std::max<std::int64_t>(idle, 0);
}

/// An iteration that only repeats the lines of the one before leaves an LRU cache as it was. So where those lines are
/// sure to be there, such iterations are all hits, and need no looking up.
void Machine::runFlat(const Piece& loop, std::int64_t trips) {
    prepare(loop, trips);
    const std::span cursors(looked_);
    const bool creeps = std::ranges::all_of(
        cursors, [this](const Cursor* cursor) { return 2 * std::abs(cursor->stride) <= std::int64_t{1} << shift_; });
    const bool fitsOneSet = std::ssize(cursors) <= ways_;
    std::int64_t looked = 0;
    for (std::int64_t left = trips; left > 0; ++looked) {
        if (!creeps) {
            for (Cursor* cursor : cursors) {
                access(*cursor);
                cursor->address += cursor->stride;
            }
            --left;
            continue;
        }
        bool lostOwnLine = false;
        for (Cursor* cursor : cursors)
            if (access(*cursor) && !fitsOneSet)
                lostOwnLine = lostOwnLine ||
                              std::ranges::any_of(cursors, [&, gone = levels.front().evicted()](const Cursor* each) {
                                  return gone == each->address >> shift_;
                              });
        const std::int64_t done = lostOwnLine ? 1 : std::min(left, tripsInSameLines());
        for (Cursor* cursor : cursors)
            cursor->address += done * cursor->stride;
        left -= done;
    }
    spend((looked * std::ssize(cursors)) + loop.end - loop.first);
}

/// The present one included. It is 1 while any access lies across two lines.
std::int64_t Machine::tripsInSameLines() const {
    const int line = 1 << shift_;
    int trips = std::numeric_limits<int>::max();
    for (const Cursor* cursor : looked_) {
        const int before = static_cast<int>(cursor->address & (line - 1));
        const int after = line - before - cursor->bytes;
        const auto stride = static_cast<int>(cursor->stride);
        if (after < 0)
            return 1;
        // Most cursors cannot lower it, and a division is slow.
        if (const int room = stride > 0 ? after : before; std::int64_t{trips - 1} * std::abs(stride) > room)
            trips = 1 + (room / std::abs(stride));
    }
    return trips;
}

void Machine::collect(Tallies& sums, double weight) {
    sums.resize(tallies_.size());
    for (std::size_t memory = 0; memory < sums.size(); ++memory)
        sums[memory].add(std::exchange(tallies_[memory], {}), weight);
}

void Machine::look() {
    constexpr std::int64_t effortBetweenLooks = 1 << 18;
    nextLook_ = effort_ + effortBetweenLooks;
    if (stop_.stop_requested())
        failCanceled();
    if (mostEffort && effort_ > *mostEffort)
        fail(Failure::Kind::Input, message("These loops are too irregular to be sampled. Simulate them exactly, or at "
                                           "smaller sizes."));
}

} // namespace loopscope::cache
