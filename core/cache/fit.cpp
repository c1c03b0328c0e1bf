// A tile grows along the loop that gains the most iterations for its bytes, until it fills a share of the cache. How
// large a share is best depends on the sets and on what else streams by, so the simulator chooses among a few.
#include "cache/fit.h"

#include "cache/band.h"
#include "cache/conflicts.h"
#include "ir/canceled.h"
#include "ir/opencl_origin.h"
#include "transform/editing.h"
#include "transform/schedule.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace loopscope {
namespace {

using cache::Band;
using Tile = Band::Tile;
using Steps = std::vector<std::string>;

/// A smaller gain is within the error of sampling.
constexpr double leastGain = 1.1;
constexpr std::int64_t effortOfTrial = 8'000'000;

Program after(const Program& program, const Steps& steps) {
    return *applySteps(program, *parseSchedule(joined(steps, "\n")), Repairs::Skip);
}

class Fitter {
public:
    Fitter(const Program& base, const Values& sizes, const CacheHierarchy& caches, SimulationOptions options)
        : base_(base), sizes_(sizes), caches_(caches), options_(std::move(options)) {
        options_.mode = SimulationOptions::Mode::Automatic;
        options_.effort = std::min(options_.effort, effortOfTrial);
    }

    /// The levels are nearest first, and each tile is a multiple of the one before. Gives what stood in the way.
    std::vector<Message> fit(const std::vector<std::size_t>& levels, CacheFit& result, const FitProgress& onNest) {
        std::vector<Message> obstacles;
        bool anyTilable = false;
        for (const std::string& loop : cache::busyLoopsOf(base_, sizes_)) {
            const Program program = after(base_, result.steps);
            const std::optional<Placed> innermost = findLoop(program.body, loop);
            if (!innermost)
                continue;
            if (onNest)
                onNest(loop);
            const auto band = attempt(
                [&] { return cache::bandOf(program, *innermost, sizes_, caches_, caches_[levels.front()].bytes); });
            if (const Message obstacle = band ? band->obstacle : band.failure().message; !obstacle.empty())
                obstacles.push_back(obstacle);
            anyTilable = anyTilable || band;
            if (band)
                addTiles(*band, levels, result);
        }
        if (!anyTilable && !obstacles.empty())
            fail(Failure::Kind::Refused, obstacles.front());
        if (!result.steps.empty())
            addCures(levels, result.steps);
        return obstacles;
    }

private:
    struct Choice {
        std::size_t level = 0;
        Tile sizes;
    };

    void addTiles(const Band& band, const std::vector<std::size_t>& levels, CacheFit& result) {
        band_ = band;
        footprints_.clear();
        chosen_.clear();
        for (const std::size_t level : levels)
            addBestTile(level);
        if (!chosen_.empty())
            result.steps.insert(result.steps.end(), band_.preparation.begin(), band_.preparation.end());
        for (auto choice = chosen_.rbegin(); const std::string& step : stepsFor(chosen_)) {
            result.tiles.push_back({choice->level, step, footprintOf(choice->sizes).bytes});
            result.steps.push_back(step);
            ++choice;
        }
    }

    const Footprint& footprintOf(const Tile& tile) {
        if (options_.stop.stop_requested())
            failCanceled();
        if (!footprints_.contains(tile))
            footprints_[tile] = band_.footprintOf(tile, sizes_, caches_);
        return footprints_.at(tile);
    }

    /// The next size of the series 1, 2, 4, … or, if `finely`, of 1, 2, 3, 4, 6, 8, 12, …, in grains.
    std::int64_t nextSize(std::size_t member, std::int64_t size, std::int64_t grain, bool finely) const {
        constexpr std::int64_t largestTile = 1 << 20;
        const std::int64_t grains = size / grain;
        const std::int64_t whole = (std::min(band_.members[member].trips, largestTile - grain) + grain - 1) / grain;
        return grain *
               std::max(grains, std::min(whole, grains + (finely ? std::max<std::int64_t>(1, grains / 2) : grains)));
    }

    Tile grown(const Tile& grains, std::int64_t mostBytes) {
        Tile tile = grains;
        for (const bool finely : {false, true}) {
            for (std::optional<Tile> best = tile; best;) {
                tile = *std::exchange(best, std::nullopt);
                std::pair<double, std::int64_t> bestScore;
                for (std::size_t member = tile.size(); member-- > 0;) {
                    Tile next = tile;
                    next[member] = nextSize(member, tile[member], grains[member], finely);
                    if (next == tile || footprintOf(next).bytes > mostBytes)
                        continue;
                    const auto ratio = [](std::int64_t a, std::int64_t b) {
                        return std::log(static_cast<double>(a) / static_cast<double>(std::max<std::int64_t>(1, b)));
                    };
                    const double cost =
                        ratio(footprintOf(next).bytes, footprintOf(tile).bytes) / ratio(next[member], tile[member]);
                    // Among equals, the shortest side grows.
                    if (const std::pair score(-std::round(20 * cost), -tile[member]); !best || score > bestScore) {
                        best = next;
                        bestScore = score;
                    }
                }
            }
        }
        return tile;
    }

    /// Outermost first.
    Steps stepsFor(const std::vector<Choice>& nested) const {
        Steps steps;
        Band band{.members = band_.members};
        for (auto tile = nested.rbegin(); tile != nested.rend(); ++tile) {
            steps.push_back(band.stepFor(tile->sizes));
            for (Band::Member& member : band.members)
                member.loop = cache::innerPartOf(member.loop);
        }
        return steps;
    }

    /// Conflicts count for less, as padding or staging can take them away afterwards.
    double missesOf(const std::vector<Choice>& nested, std::size_t level) const {
        const LevelMisses counted =
            simulate(after(band_.program, stepsFor(nested)), sizes_, upTo(caches_, level), options_)->levels[level];
        return counted.total.misses() - (0.9 * counted.total.conflict);
    }

    void addBestTile(std::size_t level) {
        Tile grains;
        for (const Band::Member& member : band_.members)
            grains.push_back(member.grain);
        if (!chosen_.empty())
            grains = chosen_.back().sizes;
        std::vector<Choice> best = chosen_;
        double fewest = missesOf(chosen_, level);
        std::set<Tile> tried;
        for (const std::int64_t quarters : {2, 3, 1}) {
            std::vector<Choice> nested = chosen_;
            const Tile tile = grown(grains, caches_[level].bytes * quarters / 4);
            if (!tried.insert(tile).second || footprintOf(tile).bytes > caches_[level].bytes)
                continue;
            nested.push_back({level, tile});
            if (const double misses = missesOf(nested, level); misses * leastGain < fewest) {
                best = std::move(nested);
                fewest = misses;
            }
        }
        chosen_ = std::move(best);
    }

    /// Staging goes first: unlike a padded layout, it needs no conversion outside the kernel.
    void addCures(const std::vector<std::size_t>& levels, Steps& steps) const {
        std::set<std::string> cured;
        for (bool more = true; std::exchange(more, false);) {
            const Program program = after(base_, steps);
            const std::vector<Conflict> conflicts = *conflictsOf(
                program, sizes_, *simulate(program, sizes_, upTo(caches_, levels.back()), options_), options_);
            for (const Conflict& conflict : conflicts) {
                if (conflict.cures.empty() || !cured.insert(conflict.array).second)
                    continue;
                const auto staging = std::ranges::find_if(
                    conflict.cures, [](const Conflict::Cure& cure) { return cure.step.starts_with("stage"); });
                steps.push_back((staging != conflict.cures.end() ? *staging : conflict.cures.front()).step);
                more = true;
            }
        }
    }

    const Program& base_;
    const Values& sizes_;
    const CacheHierarchy& caches_;
    SimulationOptions options_;
    Band band_;
    std::map<Tile, Footprint> footprints_;
    std::vector<Choice> chosen_; ///< Innermost first.
};

void describe(CacheFit& fit, const std::vector<std::size_t>& levels) {
    for (const CacheFit::Tile& tile : fit.tiles) {
        const CacheLevel& cache = fit.after.levels[tile.level].cache;
        fit.sentences.push_back(message("A tile of \"%1\" touches %2, of the %3 in %4.", tile.step,
                                        sizeInBytes(tile.bytes), sizeInBytes(cache.bytes), cache.name));
    }
    if (fit.steps.back() != fit.tiles.back().step)
        fit.sentences.push_back(message("The steps after the tiles cure conflict misses."));
    for (const std::size_t level : levels)
        fit.sentences.push_back(message("Modelled %1 misses go from %2 to %3.", fit.after.levels[level].cache.name,
                                        countText(fit.before.levels[level].total.misses()),
                                        countText(fit.after.levels[level].total.misses())));
}

} // namespace

Result<CacheFit> fitToCache(const Program& program, const Values& sizes, const CacheHierarchy& caches,
                            std::optional<std::size_t> level, SimulationOptions options, const FitProgress& onNest) {
    return attempt([&] {
        options.mode = SimulationOptions::Mode::Automatic;
        options.effort = std::min(options.effort, 2 * effortOfTrial);
        CacheFit fit{.before = *simulate(program, sizes, caches, options)};
        fit.after = fit.before;
        const std::size_t home = wholeFootprint(program, sizes, caches)->fits.value_or(caches.size());
        std::vector<std::size_t> levels;
        for (std::size_t each = 0; each < home; ++each)
            if (level.value_or(each) == each)
                levels.push_back(each);
        if (levels.empty()) {
            fit.sentences = {
                message("At these sizes all data fits in %1, so there is nothing to tile.", caches[home].name)};
            return fit;
        }

        Steps kept = program.steps;
        while (!kept.empty() && kept.back().starts_with("tile "))
            kept.pop_back();
        const Program base = kept == program.steps ? program : after(programOf(program.kernel), kept);
        const std::vector<Message> obstacles = Fitter(base, sizes, caches, options).fit(levels, fit, onNest);
        if (!fit.steps.empty())
            fit.after = *simulate(after(base, fit.steps), sizes, caches, options);
        const auto gains = [&](std::size_t each) {
            return fit.after.levels[each].total.misses() * leastGain < fit.before.levels[each].total.misses();
        };
        if (std::ranges::any_of(levels, gains)) {
            fit.replaces = program.steps.size() - kept.size();
            describe(fit, levels);
        } else {
            fit = {.before = fit.before, .after = fit.before};
            fit.sentences = {message("No tile size that was tried has clearly fewer modelled misses in %1 than these "
                                     "loops have already.",
                                     level ? verbatim(caches[*level].name) : message("any cache"))};
        }
        fit.sentences.insert(fit.sentences.end(), obstacles.begin(), obstacles.end());
        return fit;
    });
}

} // namespace loopscope
