#include "cache/misses.h"

#include "cache/footprint.h"
#include "cache/simulator/sampler.h"
#include "ir/opencl_origin.h"

#include <cmath>

namespace loopscope {
namespace {

using namespace cache;

/// Cycles that a miss costs an out-of-order core, which overlaps several. Only their proportions matter.
struct Penalty {
    double scattered = 0;
    double streamed = 0;
};
constexpr double accessCycles = 0.5;
constexpr Penalty fromSecondLevel{3, 1};
constexpr Penalty fromFartherLevel{12, 2.5};
constexpr Penalty fromMemory{50, 8};

std::vector<LevelMisses> levelsOf(const AccessCode& code, const CacheHierarchy& caches, const Tallies& tallies) {
    std::vector<LevelMisses> levels;
    for (std::size_t index = 0; index < caches.size(); ++index) {
        LevelMisses& level = levels.emplace_back(LevelMisses{.cache = caches[index]});
        for (std::size_t at = 0; at < tallies.size(); ++at) {
            const Memory& memory = code.memories[at];
            if (tallies[at].accesses == 0)
                continue;
            auto share = std::ranges::find_if(level.arrays, [&](const LevelMisses::Share& each) {
                return each.array == memory.array && each.isBuffer == memory.isBuffer;
            });
            if (share == level.arrays.end())
                share = level.arrays.insert(share, {{}, memory.array, memory.isBuffer});
            const auto& [misses, streamed] = tallies[at].levels[index];
            *share += {tallies[at].accesses, misses[0], misses[1], misses[2], streamed};
        }
    }
    return levels;
}

/// Each line has one cold miss, so those need no sampling: the footprint of the whole run gives them.
void countColdMisses(LevelMisses& level, bool forgetful, const Program& program, const Values& sizes,
                     const AccessCode& code) {
    const int line = level.cache.lineBytes;
    const Result<Footprint> footprint = wholeFootprint(program, sizes, {level.cache});
    for (LevelMisses::Share& share : level.arrays) {
        const double drawn = share.cold;
        std::int64_t lines = 0;
        for (const Memory& memory : code.memories)
            if (memory.array == share.array && memory.isBuffer == share.isBuffer)
                lines += ((memory.cells() * memory.cellBytes) + line - 1) / line;
        bool isKnown = false;
        if (footprint && !share.isBuffer) {
            const auto own = std::ranges::find(footprint->arrays, share.array, &Footprint::Share::array);
            isKnown = own != footprint->arrays.end() && own->exact;
            lines = own != footprint->arrays.end() ? own->bytes / line : lines;
        }
        share.cold = isKnown ? static_cast<double>(lines) : std::min(drawn, static_cast<double>(lines));
        if (forgetful)
            share.capacity += std::max(0.0, drawn - share.cold);
    }
}

/// Whole numbers, in which each level's accesses are the misses of the one before.
void settle(std::vector<LevelMisses>& levels) {
    for (std::size_t index = 0; index < levels.size(); ++index) {
        for (std::size_t at = 0; at < levels[index].arrays.size(); ++at) {
            MissCounts& counts = levels[index].arrays[at];
            counts.accesses = index == 0 ? std::round(counts.accesses) : levels[index - 1].arrays[at].misses();
            double left = counts.accesses;
            for (double* kind : {&counts.cold, &counts.capacity, &counts.conflict}) {
                *kind = std::min(std::round(*kind), left);
                left -= *kind;
            }
            counts.streamed = std::min(std::round(counts.streamed), counts.misses());
            levels[index].total += counts;
        }
    }
}

} // namespace

MissCounts& MissCounts::operator+=(const MissCounts& other) {
    accesses += other.accesses;
    cold += other.cold;
    capacity += other.capacity;
    conflict += other.conflict;
    streamed += other.streamed;
    return *this;
}

MissCounts LevelMisses::of(const std::string& array) const {
    MissCounts sum;
    for (const Share& share : arrays)
        if (share.array == array)
            sum += share;
    return sum;
}

double LevelMisses::repeatedMisses() const {
    return total.misses() - (total.cold * cache.lineBytes <= static_cast<double>(cache.bytes) ? total.cold : 0);
}

CacheHierarchy Simulation::caches() const {
    CacheHierarchy found;
    for (const LevelMisses& level : levels)
        found.push_back(level.cache);
    return found;
}

double Simulation::costAt(std::size_t level) const {
    const MissCounts& counts = levels[level].total;
    const Penalty& penalty = level + 1 == levels.size() && level > 0 ? fromMemory
                             : level == 0                            ? fromSecondLevel
                                                                     : fromFartherLevel;
    const double streamed = counts.streamed / std::max(1.0, counts.misses());
    return levels[level].repeatedMisses() * std::lerp(penalty.scattered, penalty.streamed, streamed);
}

double Simulation::cost() const {
    double cycles = (accessCycles * transfers) + waiting;
    for (std::size_t level = 0; level < levels.size(); ++level)
        cycles += costAt(level);
    return cycles;
}

Result<Simulation> simulate(const Program& program, const Values& sizes, const CacheHierarchy& caches,
                            const SimulationOptions& options) {
    return attempt([&] {
        requireLifted(*program.kernel, message("The cache model needs loops."));
        if (caches.empty())
            fail(Failure::Kind::Input, message("No caches are known, so there are no misses to count."));
        const AccessCode code =
            accessCodeOf(program, sizes, options.vectorBytes,
                         std::ranges::max(caches, {}, &CacheLevel::lineBytes).lineBytes, options.dots);
        Machine machine(code, caches, options.stop);
        using enum SimulationOptions::Mode;
        const double efforts = accessesIn(code.body, machine.counters) / static_cast<double>(options.effort);
        std::optional<Sample> sampled;
        if (options.mode == Sampled || (options.mode == Automatic && efforts > 1))
            sampled = sample(code, caches, machine, options.effort, options.mode == Automatic && efforts < 10);
        Simulation result{.sampled = sampled.has_value(), .notes = code.notes};
        Sample drawn = sampled.value_or(Sample());
        if (!sampled) {
            machine.run(code.body);
            machine.collect(drawn.tallies, 1);
        }
        result.levels = levelsOf(code, caches, drawn.tallies);
        for (std::size_t level = 0; result.sampled && level < caches.size(); ++level) {
            countColdMisses(result.levels[level], drawn.forgetful[level], program, sizes, code);
            const LevelMisses& counted = result.levels[level];
            const bool onlyCold = std::ranges::all_of(
                counted.arrays, [](const MissCounts& share) { return share.capacity + share.conflict == 0; });
            result.levels[level].error = onlyCold ? 0 : drawn.errors[level];
        }
        settle(result.levels);
        for (const Tally<double>& tally : drawn.tallies) {
            result.transfers += std::round(tally.transfers);
            result.bytes += std::round(tally.bytes);
            result.waiting += std::round(accessCycles * tally.waits);
        }
        result.simulatedAccesses =
            result.sampled ? std::round(drawn.accessesSimulated) : result.levels.front().total.accesses;
        for (const CacheLevel& cache : caches)
            if (cache.ways == 0)
                result.notes.push_back(
                    message("The ways of %1 are not known. It is taken to be fully associative, and so has no "
                            "conflict misses.",
                            cache.name));
        return result;
    });
}

} // namespace loopscope
