#include "explain/why.h"

#include "device/contrast.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace loopscope {
namespace {

/// The model is no finer than this.
constexpr double leastChange = 1.15;

bool differs(double before, double after, double ratio = leastChange) {
    return std::max(before, after) > ratio * std::min(before, after);
}

enum class Walk { None, InPlace, AlongRows, AcrossLines, FromData };

/// The worst of the array's accesses in the deepest loop that has any.
const AccessStride* worstAccessOf(const Evidence& evidence, const std::string& array) {
    const auto rank = [](const AccessStride& each) {
        return std::tuple(each.loops.size(), !each.innermost().bytes, -each.lineShare.value_or(2));
    };
    const AccessStride* worst = nullptr;
    for (const AccessStride& access : evidence.strides)
        if (access.array == array && (worst == nullptr || rank(access) > rank(*worst)))
            worst = &access;
    return worst;
}

Walk walkOf(const AccessStride* access) {
    if (access == nullptr || !access->innermost().bytes)
        return access == nullptr ? Walk::None : Walk::FromData;
    return !access->lineShare ? Walk::InPlace : *access->lineShare > 0.4 ? Walk::AlongRows : Walk::AcrossLines;
}

std::size_t countLoops(const Program& program, bool (*has)(const Loop&)) {
    return std::ranges::count_if(loopsOf(program.body), [&](const Placed& each) { return has(*each.node->loop); });
}

class Comparison {
public:
    Comparison(const Evidence& before, const Evidence& after)
        : before_(before), after_(after), was_(before.simulation), is_(after.simulation) {
        double most = 0;
        for (std::size_t at = 0; at < is_.levels.size(); ++at) {
            const double change = std::abs(is_.costAt(at) - was_.costAt(at));
            if (differs(missesIn(was_, at), missesIn(is_, at)) && change > std::max(most, 0.02 * was_.cost())) {
                level_ = at;
                most = change;
            }
        }
    }

    Message model() const {
        const Message core = changeInCore();
        if (!level_) {
            if (!core.empty())
                return message("Cache misses hardly change, but %1.", core);
            if (expectation() != 0)
                return expectation() > 0 ? message("There are about as many cache misses, but more of them come in "
                                                   "order, which costs less.")
                                         : message("There are about as many cache misses, but fewer of them come in "
                                                   "order, which costs more.");
            return addsThreads() ? message("The model counts one core, whose misses, loads and stores hardly change.")
                                 : message("Cache misses, loads and stores hardly change.");
        }
        const Message effect = message("%1 misses %2", is_.levels[*level_].cache.name,
                                       change(missesIn(was_, *level_), missesIn(is_, *level_)));
        const Message why = cause();
        if (core.empty() && expectation() == 0)
            return 2 * is_.waiting > coreCost(is_)
                       ? message("%1; %2, but waiting for the innermost loop's sum costs far more than those.", why,
                                 effect)
                       : message("%1; %2, but those are a small part of the cost.", why, effect);
        if (core.empty())
            return message("%1; %2.", why, effect);
        return (coreCost(is_) < coreCost(was_)) == (missesIn(is_, *level_) < missesIn(was_, *level_))
                   ? message("%1; %2, and %3.", why, effect, core)
                   : message("%1; %2, but %3.", why, effect, core);
    }

    void holdAgainst(const Timing& before, const Timing& after, Why& why) const {
        const Contrast contrast = contrastOf(before, after);
        if (contrast == Contrast::TooNoisy) {
            why.measurement = message("The measured times are too noisy to compare.");
            return;
        }
        const double gain = before.median / after.median;
        const Message measured = contrast == Contrast::Tie ? message("the measured times are a tie")
                                 : gain > 1                ? message("it runs %1 times as fast", gainText(gain))
                                                           : message("it takes %1 times as long", gainText(1 / gain));
        const int seen = contrast == Contrast::Apart && differs(before.median, after.median) ? (gain > 1 ? 1 : -1) : 0;
        const int expected = expectation();
        const bool leansTheSameWay = (level_ || differs(was_.cost(), is_.cost(), 1.05)) &&
                                     (is_.cost() < was_.cost()) == (gain > 1) && contrast == Contrast::Apart &&
                                     !differs(gain, was_.cost() / is_.cost(), 1.5);
        why.agreement = seen == expected || leansTheSameWay ? Why::Agreement::Agrees : Why::Agreement::Disagrees;
        if (addsThreads()) {
            why.agreement = Why::Agreement::Unknown;
            why.measurement = message("With threads, %1.", measured);
        } else if (why.agreement == Why::Agreement::Agrees) {
            why.measurement = message("In keeping with that, %1.", measured);
        } else if (expected == 0 && level_) {
            why.measurement = message("The model expects little change, but %1.", measured);
        } else if (expected == 0) {
            why.measurement =
                message("Yet %1, which the cache model does not explain: look at the generated code.", measured);
        } else if (expected > 0) {
            why.measurement = message(
                "The model expects a gain, but %1: something other than these accesses sets the pace.", measured);
        } else {
            why.measurement =
                message("The model expects a loss, but %1: prefetching or the compiler may hide it.", measured);
        }
    }

private:
    /// 1 for a gain, -1 for a loss, and else 0.
    int expectation() const { return differs(was_.cost(), is_.cost(), 1.25) ? (is_.cost() < was_.cost() ? 1 : -1) : 0; }

    static double missesIn(const Simulation& simulation, std::size_t level) {
        return simulation.levels[level].total.misses();
    }

    static std::string gainText(double gain) { return gain < 1.095 ? fmt::format("{:.2f}", gain) : ratioText(gain); }

    static Message change(double before, double after) {
        const double ratio = std::max(before, after) / std::max(1.0, std::min(before, after));
        if (after < before)
            return ratio >= 2 ? message("fall %1-fold", ratioText(ratio))
                              : message("fall by %1", percentText(1 - (1 / ratio)));
        return ratio >= 2 ? message("rise %1-fold", ratioText(ratio)) : message("rise by %1", percentText(ratio - 1));
    }

    static double coreCost(const Simulation& simulation) {
        double cost = simulation.cost();
        for (std::size_t level = 0; level < simulation.levels.size(); ++level)
            cost -= simulation.costAt(level);
        return cost;
    }

    /// Empty unless it matters beside the misses.
    Message changeInCore() const {
        const double moved = coreCost(is_) - coreCost(was_);
        if (std::abs(moved) <= (leastChange - 1) * std::min(was_.cost(), is_.cost()))
            return {};
        if ((is_.waiting - was_.waiting) / moved < 0.5)
            return message("loads and stores %1", change(was_.transfers, is_.transfers));
        if (moved > 0)
            return message("the innermost loop now waits for each addition to its sum");
        return is_.waiting * 20 < was_.waiting
                   ? message("the innermost loop no longer waits for each addition to its sum")
                   : message("waits for the innermost loop's sum %1", change(was_.waiting, is_.waiting));
    }

    bool addsThreads() const {
        const auto isParallel = [](const Loop& loop) { return loop.parallel; };
        return countLoops(before_.program, isParallel) == 0 && countLoops(after_.program, isParallel) > 0;
    }

    /// It speaks of the array whose misses have moved furthest in the direction of all.
    Message cause() const {
        const LevelMisses& was = was_.levels[*level_];
        const LevelMisses& is = is_.levels[*level_];
        const bool falls = is.total.misses() < was.total.misses();
        const auto moveOf = [&](const LevelMisses::Share& share) {
            return (was.of(share.array).misses() - is.of(share.array).misses()) * (falls ? 1 : -1);
        };
        const auto& shares = (falls ? was : is).arrays;
        const LevelMisses::Share& share = *std::ranges::max_element(shares, {}, moveOf);
        const std::string& array = share.array;
        const AccessStride* old = worstAccessOf(before_, array);
        const AccessStride* now = worstAccessOf(after_, array);
        if (old != nullptr && now != nullptr && falls && now->isBuffer && !old->isBuffer)
            return message("%1 is now used from a dense buffer", array);
        if (Message walk = changeOfWalk(old, now, falls); !walk.empty())
            return walk;
        if (Message tile = newTile(falls); !tile.empty())
            return tile;
        if ((was.of(array).conflict - is.of(array).conflict) * (falls ? 1 : -1) > moveOf(share) / 2)
            return falls ? message("The lines of %1 no longer crowd into a few sets of %2", array, is.cache.name)
                         : message("The lines of %1 now crowd into a few sets of %2", array, is.cache.name);
        return falls ? message("%1 is now used again while it is still cached", array)
                     : message("%1 now leaves the cache before it is used again", array);
    }

    static Message changeOfWalk(const AccessStride* old, const AccessStride* now, bool falls) {
        if (falls && walkOf(old) == Walk::AcrossLines && walkOf(now) == Walk::AlongRows)
            return now->writes ? message("%1 is now written along its rows", now->array)
                               : message("%1 is now read along its rows", now->array);
        if (falls && walkOf(old) == Walk::AcrossLines && walkOf(now) == Walk::InPlace)
            return message("The innermost loop now stays on one cell of %1", now->array);
        if (!falls && walkOf(old) != Walk::AcrossLines && walkOf(now) == Walk::AcrossLines)
            return message("%1 is now walked down its columns, using %2 of each line", now->array,
                           percentText(*now->lineShare));
        return {};
    }

    Message newTile(bool falls) const {
        const auto isNew = [&](const LoopFootprint& loop) {
            return findLoop(after_.program.body, loop.loop)->node->loop->blockSize > 0 &&
                   !before_.program.usedNames.contains(loop.loop);
        };
        const auto tile = std::ranges::find_if(after_.loops, isNew);
        if (tile == after_.loops.end() || (tile->whole.fits.value_or(*level_ + 1) <= *level_) != falls)
            return {};
        const std::string bytes = sizeInBytes(tile->whole.bytes);
        return falls ? message("A tile touches %1, which fits %2", bytes, is_.levels[*level_].cache.name)
                     : message("A tile touches %1, too much for %2", bytes, is_.levels[*level_].cache.name);
    }

    const Evidence& before_;
    const Evidence& after_;
    const Simulation& was_;
    const Simulation& is_;
    std::optional<std::size_t> level_; ///< Where the cost of misses has changed most, if it has at all.
};

} // namespace

Result<Evidence> evidenceOf(const Program& program, const Values& sizes, const CacheHierarchy& caches,
                            const SimulationOptions& options) {
    return attempt([&] {
        return Evidence{program, *simulate(program, sizes, caches, options),
                        *stridesOf(program, sizes, caches.front().lineBytes), *footprints(program, sizes, caches)};
    });
}

Why whyOf(const Evidence& original) {
    const Simulation& simulation = original.simulation;
    std::size_t costliest = 0;
    for (std::size_t level = 1; level < simulation.levels.size(); ++level)
        costliest = simulation.costAt(level) > simulation.costAt(costliest) ? level : costliest;
    const LevelMisses& level = simulation.levels[costliest];
    if (level.repeatedMisses() == 0)
        return {message("All data stays in %1 from one call to the next.", level.cache.name)};
    if (level.total.cold > 0.9 * level.total.misses())
        return {message("Nearly every miss in %1 is a line's first use, which no order of the loops avoids.",
                        level.cache.name)};
    const LevelMisses::Share& worst = *std::ranges::max_element(level.arrays, {}, &MissCounts::misses);
    const std::string share = percentText(worst.misses() / level.total.misses());
    const AccessStride* access = worstAccessOf(original, worst.array);
    if (walkOf(access) == Walk::AcrossLines)
        return {message("%1 is walked down its columns, using %2 of each line, and causes %3 of the %4 misses.",
                        worst.array, percentText(*access->lineShare), share, level.cache.name)};
    if (walkOf(access) == Walk::FromData)
        return {message("%1 is reached through data, and causes %2 of the %3 misses.", worst.array, share,
                        level.cache.name)};
    return {message("%1 leaves %2 before it is used again, and causes %3 of the misses there.", worst.array,
                    level.cache.name, share)};
}

Why whyOf(const Evidence& before, const Evidence& after, const Timing* timeBefore, const Timing* timeAfter) {
    const Comparison comparison(before, after);
    Why why{comparison.model()};
    if (timeBefore != nullptr && timeAfter != nullptr)
        comparison.holdAgainst(*timeBefore, *timeAfter, why);
    return why;
}

} // namespace loopscope
