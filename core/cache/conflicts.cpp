#include "cache/conflicts.h"

#include "cache/footprint.h"
#include "cache/strides.h"
#include "ir/canceled.h"
#include "transform/schedule.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope {
namespace {

/// Conflicts matter from this share of a level's misses on, unless the level's misses cost next to nothing.
constexpr double leastShareOfMisses = 0.15;
constexpr double leastShareOfCost = 0.05;

struct Culprit {
    const AccessStride* access = nullptr;
    std::size_t along = 0;

    const AccessStride::Along& stride() const { return access->loops[along]; }
};

class ConflictFinder {
public:
    ConflictFinder(const Program& program, const Values& sizes, const Simulation& simulation,
                   const SimulationOptions& options)
        : program_(program), sizes_(sizes), simulation_(simulation), options_(options), caches_(simulation.caches()) {
        options_.mode = SimulationOptions::Mode::Automatic;
        options_.effort = std::min<std::int64_t>(options_.effort, 10'000'000);
    }

    std::vector<Conflict> find() {
        std::vector<Conflict> conflicts;
        for (std::size_t share = 0; share < simulation_.levels.front().arrays.size(); ++share)
            if (const auto level = worstLevelOf(share))
                conflicts.push_back(explain(*level, simulation_.levels[*level].arrays[share]));
        return conflicts;
    }

private:
    std::optional<std::size_t> worstLevelOf(std::size_t share) const {
        std::optional<std::size_t> worst;
        double most = leastShareOfCost * simulation_.cost();
        for (std::size_t level = 0; level < caches_.size(); ++level) {
            const LevelMisses& counts = simulation_.levels[level];
            const double part = counts.arrays[share].conflict / std::max(1.0, counts.repeatedMisses());
            if (const double cost = part * simulation_.costAt(level); part >= leastShareOfMisses && cost > most) {
                worst = level;
                most = cost;
            }
        }
        return worst;
    }

    std::optional<Culprit> culpritOf(const LevelMisses::Share& share, const CacheLevel& cache) {
        if (!strides_)
            strides_ = *stridesOf(program_, sizes_, caches_.front().lineBytes);
        std::optional<Culprit> innermost;
        for (const AccessStride& access : *strides_)
            for (std::size_t along = 0; along < access.loops.size(); ++along)
                if (access.array == share.array && access.isBuffer == share.isBuffer &&
                    crowdsSets(access.loops[along].bytes.value_or(0), cache) &&
                    (!innermost || along < innermost->along))
                    innermost = {&access, along};
        return innermost;
    }

    Conflict explain(std::size_t level, const LevelMisses::Share& share) {
        const CacheLevel& cache = caches_[level];
        const std::string part = percentText(share.conflict / share.misses());
        Conflict conflict{.array = share.array, .level = level};
        const std::optional<Culprit> culprit = culpritOf(share, cache);
        if (!culprit) {
            conflict.cause =
                message("%1 of the misses of %2 in %3 are conflicts: its lines compete for their sets with "
                        "other rows or arrays.",
                        part, share.name(), cache.name);
            tryCures(conflict, {paddingOf(share.array)}, share.conflict);
            return conflict;
        }
        const std::int64_t stride = std::abs(*culprit->stride().bytes);
        conflict.cause =
            message("%1 moves by %2 along %3, a multiple of a large power of two, so its lines fall into %4 of the %5 "
                    "sets of %6. %7 of its misses there are conflicts.",
                    share.name(), sizeInBytes(stride), culprit->stride().loop, setsReached(stride, cache),
                    setsOf(cache), cache.name, part);
        if (share.isBuffer) {
            tryCures(conflict, paddedStagingsOf(share.array, culprit->access->cellBytes), share.conflict);
        } else {
            tryCures(conflict, {paddingOf(share.array)}, share.conflict);
            tryCures(conflict, stagingsAround(*culprit, cache), share.conflict);
        }
        std::ranges::stable_sort(conflict.cures, {}, &Conflict::Cure::misses);
        return conflict;
    }

    std::int64_t cellsInLine(int cellBytes) const { return std::max(1, caches_.front().lineBytes / cellBytes); }

    /// Empty for an array without rows.
    std::string paddingOf(const std::string& name) const {
        const Variable& array = *program_.find(name);
        std::string step = "layout " + name;
        for (std::size_t axis = 0; axis < array.extents.size(); ++axis)
            step += " " + std::to_string(axis);
        const Type type = program_.precisions.contains(name) ? program_.precisions.at(name) : array.type;
        return array.extents.size() < 2 ? "" : fmt::format("{} pad {}", step, cellsInLine(bytesOf(type)));
    }

    std::vector<std::string> paddedStagingsOf(const std::string& array, int cellBytes) const {
        std::vector<std::string> steps;
        const auto add = [&](const std::vector<Staging>& stagings, const std::string& place) {
            for (const Staging& staging : stagings)
                if (staging.array == array)
                    steps.push_back(fmt::format("stage {} at {}{} pad {}", array, place,
                                                staging.transpose ? " transpose" : "",
                                                staging.pad + cellsInLine(cellBytes)));
        };
        add(program_.stagings, "top");
        for (const Placed& placed : loopsOf(program_.body))
            add(placed.node->loop->stagings, placed.node->loop->name);
        return steps;
    }

    /// A buffer pays where it is used again, so it goes as far out as it still fits the cache.
    std::vector<std::string> stagingsAround(const Culprit& culprit, const CacheLevel& cache) const {
        const AccessStride& access = *culprit.access;
        std::vector<std::string> steps;
        for (std::size_t along = access.loops.size(); along-- > culprit.along + 1 && steps.size() < 2;) {
            const std::string& loop = access.loops[along].loop;
            const Footprint touched = footprintOf(program_, loop, sizes_, caches_)->iteration;
            const auto own = std::ranges::find(touched.arrays, access.array, &Footprint::Share::array);
            if (own != touched.arrays.end() && own->bytes <= cache.bytes)
                steps.push_back(fmt::format("stage {} at {}", access.array, loop));
        }
        for (std::size_t at = 0, plain = steps.size(); at < plain; ++at)
            steps.push_back(fmt::format("{} pad {}", steps[at], cellsInLine(access.cellBytes)));
        return steps;
    }

    /// Keeps the first of these that takes most of the conflicts away, if any does.
    void tryCures(Conflict& conflict, const std::vector<std::string>& steps, double conflicts) const {
        const double before = simulation_.levels[conflict.level].total.misses();
        for (const std::string& step : steps) {
            if (step.empty())
                continue;
            const auto cured = attempt([&] {
                return *simulate(*applySteps(program_, *parseSchedule(step), Repairs::Skip), sizes_,
                                 upTo(caches_, conflict.level), options_);
            });
            if (options_.stop.stop_requested())
                failCanceled();
            // Copying that adds much to the work is no cure.
            if (!cured || cured->transfers > 1.5 * simulation_.transfers)
                continue;
            if (const double after = cured->levels[conflict.level].total.misses(); before - after >= conflicts / 2) {
                conflict.cures.push_back({step, after});
                return;
            }
        }
    }

    const Program& program_;
    const Values& sizes_;
    const Simulation& simulation_;
    SimulationOptions options_;
    CacheHierarchy caches_;
    std::optional<std::vector<AccessStride>> strides_;
};

} // namespace

Result<std::vector<Conflict>> conflictsOf(const Program& program, const Values& sizes, const Simulation& simulation,
                                          const SimulationOptions& options) {
    return attempt([&] { return ConflictFinder(program, sizes, simulation, options).find(); });
}

Message effectOf(const Conflict& conflict, const Conflict::Cure& cure, const Simulation& simulation) {
    const LevelMisses& level = simulation.levels[conflict.level];
    return message("%1 misses fall from %2 to %3", level.cache.name, countText(level.total.misses()),
                   countText(cure.misses));
}

} // namespace loopscope
