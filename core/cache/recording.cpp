#include "cache/recording.h"

#include "cache/simulator/access_code.h"
#include "cache/simulator/level.h"

#include <fmt/format.h>

namespace loopscope {
namespace {

using namespace cache;

class Recorder {
public:
    Recorder(const AccessCode& code, Recording& recording)
        : code_(code), recording_(recording), level_(recording.cache, code.bytes) {}

    void run(const std::vector<Piece>& pieces) {
        for (const Piece& piece : pieces) {
            if (piece.kind == Piece::Kind::Access) {
                access(code_.references[piece.first]);
            } else if (piece.kind == Piece::Kind::Branch) {
                run(piece.taken(counters_));
            } else {
                const std::int64_t trips = piece.trips(counters_);
                counters_[piece.depth] = piece.begin.at(counters_);
                for (std::int64_t trip = 0; trip < trips; ++trip, counters_[piece.depth] += piece.step)
                    run(piece.body);
            }
        }
    }

private:
    void access(const Reference& reference) {
        if (recording_.events.size() == mostRecordedAccesses)
            fail(Failure::Kind::Input, message("This instance has more than %1 accesses, which is too many to play. "
                                               "Take a smaller side.",
                                               mostRecordedAccesses));
        const Memory& memory = code_.memories[reference.memory];
        const std::int64_t address = reference.address.at(counters_);
        const std::int64_t cell = (address - memory.address) / memory.cellBytes;
        // An access that only data could have kept within its array.
        if (address < memory.address || cell >= memory.cells())
            return;
        const Outcome outcome = level_.touch(address >> level_.shift());
        const auto evicted = outcome != Outcome::Hit ? level_.evicted() : std::nullopt;
        recording_.events.push_back({cell, evicted ? static_cast<std::int64_t>(*evicted) : -1,
                                     static_cast<std::uint16_t>(reference.memory), reference.writes, outcome});
    }

    const AccessCode& code_;
    Recording& recording_;
    Level level_;
    Counters counters_{};
};

} // namespace

std::string Recording::cellText(std::size_t memory, std::int64_t cell) const {
    std::string subscripts;
    const Memory& own = memories[memory];
    for (auto extent = own.shape.rbegin(); extent != own.shape.rend(); cell /= *extent++)
        subscripts.insert(0, fmt::format("[{}]", cell % *extent));
    return memoryName(own.array, own.isBuffer) + subscripts;
}

Result<Recording> record(const Program& program, const Values& sizes, const CacheLevel& cache) {
    return attempt([&] {
        const AccessCode code = accessCodeOf(program, sizes, 0, cache.lineBytes);
        Recording recording{.cache = cache, .memories = code.memories, .notes = code.notes};
        Recorder(code, recording).run(code.body);
        return recording;
    });
}

CacheLevel toyCacheFor(const Kernel& kernel, std::int64_t side) {
    int cellBytes = 2;
    for (const Variable& variable : kernel.variables)
        if (!variable.extents.empty())
            cellBytes = std::max(cellBytes, bytesOf(variable.type));
    const auto lines = static_cast<int>(std::max<std::int64_t>(side, 4));
    return {.name = "L1", .bytes = std::int64_t{4} * cellBytes * lines, .ways = lines, .lineBytes = 4 * cellBytes};
}

Message outcomeText(Outcome outcome) {
    switch (outcome) {
    case Outcome::Cold: return message("cold miss");
    case Outcome::Capacity: return message("capacity miss");
    case Outcome::Conflict: return message("conflict miss");
    case Outcome::Hit: break;
    }
    return message("hit");
}

Playback::Playback(const Recording& recording)
    : recording_(recording), outcomes_(recording.memories.size()), counts_(recording.memories.size()) {}

void Playback::seek(std::size_t position) {
    if (position < position_) {
        position_ = 0;
        lines_.clear();
        std::ranges::fill(outcomes_, std::map<std::int64_t, Outcome>());
        std::ranges::fill(counts_, MissCounts());
    }
    for (; position_ < std::min(position, recording_.events.size()); ++position_) {
        const Recording::Event& event = recording_.events[position_];
        if (!completesUpdate())
            outcomes_[event.memory][event.cell] = event.outcome;
        MissCounts& counts = counts_[event.memory];
        ++counts.accesses;
        if (event.outcome == Outcome::Hit)
            continue;
        ++(event.outcome == Outcome::Cold       ? counts.cold
           : event.outcome == Outcome::Capacity ? counts.capacity
                                                : counts.conflict);
        lines_.erase(event.evicted);
        lines_.insert(recording_.lineOf(event.memory, event.cell));
    }
}

bool Playback::completesUpdate() const {
    constexpr std::size_t mostOperands = 12;
    const Recording::Event& write = recording_.events[position_];
    for (std::size_t back = 1;
         write.writes && write.outcome == Outcome::Hit && back <= std::min(position_, mostOperands); ++back)
        if (const Recording::Event& event = recording_.events[position_ - back];
            event.memory == write.memory && event.cell == write.cell)
            return !event.writes;
    return false;
}

std::optional<Outcome> Playback::lastOutcome(std::size_t memory, std::int64_t cell) const {
    const auto found = outcomes_[memory].find(cell);
    return found == outcomes_[memory].end() ? std::nullopt : std::optional(found->second);
}

MissCounts Playback::total() const {
    MissCounts sum;
    for (const MissCounts& each : counts_)
        sum += each;
    return sum;
}

} // namespace loopscope
