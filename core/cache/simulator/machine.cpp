#include "cache/simulator/machine.h"

namespace loopscope::cache {

Machine::Machine(const AccessCode& code, const CacheHierarchy& caches, std::stop_token stop)
    : code_(code), stop_(std::move(stop)), tallies_(code.memories.size()), lastMisses_(code.memories.size()),
      ways_(waysOf(caches.front())) {
    for (const CacheLevel& cache : caches) {
        if (code.bytes / cache.lineBytes > mostLines)
            fail(Failure::Kind::Input,
                 message("The arrays have more than %1 cache lines, which is too many to simulate.", mostLines));
        levels.emplace_back(cache, code.bytes);
    }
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
        ++tally.levels[level].misses[static_cast<int>(outcome)];
        tally.levels[level].streamed += streamed ? 1 : 0;
        if (++level == levels.size())
            break;
        outcome = levels[level].touch(address >> levels[level].shift());
    }
}

inline bool Machine::access(Cursor& cursor) {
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
    constexpr std::int64_t mostTripsAtOnce = 1 << 16;
    const std::int64_t begin = loop.begin.at(counters);
    for (std::int64_t trip = from; trip < to; trip += loop.isFlat ? mostTripsAtOnce : 1) {
        counters[loop.depth] = begin + (trip * loop.step);
        if (loop.isFlat)
            runFlat(loop, std::min(mostTripsAtOnce, to - trip));
        else
            run(loop.body);
    }
}

/// An iteration that only repeats the lines of the one before leaves an LRU cache as it was. So where those lines are
/// sure to be there, such iterations are all hits, and need no looking up.
void Machine::runFlat(const Piece& loop, std::int64_t trips) {
    const std::span cursors = std::span(cursors_).subspan(loop.first, loop.end - loop.first);
    const std::int64_t line = std::int64_t{1} << shift_;
    bool creeps = true;
    // An addition takes as long as about eight loads or stores.
    std::int64_t idle = std::int64_t{8} * loop.chain;
    for (int at = 0; Cursor & cursor : cursors) {
        cursor.address = code_.references[loop.first + at].address.at(counters);
        cursor.stride = *loop.strides[at++];
        creeps = creeps && 4 * std::abs(cursor.stride) <= line;
        tallies_[cursor.memory].accesses += trips;
        if (cursor.repeats)
            continue;
        const std::int64_t transfers = cursor.stride != 0 ? trips : 1;
        tallies_[cursor.memory].transfers += transfers;
        tallies_[cursor.memory].bytes += transfers * cursor.bytes;
        idle -= cursor.stride != 0 ? 1 : 0;
    }
    tallies_[cursors.front().memory].waits += trips * std::max<std::int64_t>(idle, 0);
    const bool fitsOneSet = std::ssize(cursors) <= ways_;
    std::int64_t looked = 0;
    for (std::int64_t left = trips; left > 0; ++looked) {
        bool missed = false;
        for (Cursor& cursor : cursors)
            missed = access(cursor) || missed;
        const std::int64_t done = creeps && (fitsOneSet || !missed) ? std::min(left, tripsInSameLines(cursors)) : 1;
        for (Cursor& cursor : cursors)
            cursor.address += done * cursor.stride;
        left -= done;
    }
    spend((looked + 1) * std::ssize(cursors));
}

/// The present one included. It is 1 while any access lies across two lines.
std::int64_t Machine::tripsInSameLines(std::span<const Cursor> cursors) const {
    const int line = 1 << shift_;
    int trips = std::numeric_limits<int>::max();
    for (const Cursor& cursor : cursors) {
        const int before = static_cast<int>(cursor.address & (line - 1));
        const int after = line - before - cursor.bytes;
        const auto stride = static_cast<int>(cursor.stride);
        if (after < 0)
            return 1;
        if (stride != 0)
            trips = std::min(trips, 1 + (stride > 0 ? after / stride : before / -stride));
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
        fail(Failure::Kind::Canceled, message("Canceled."));
    if (mostEffort && effort_ > *mostEffort)
        fail(Failure::Kind::Input, message("These loops are too irregular to be sampled. Simulate them exactly, or at "
                                           "smaller sizes."));
}

} // namespace loopscope::cache
