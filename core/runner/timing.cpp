#include "runner/timing.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace loopscope::runner {
namespace {

constexpr std::size_t mostRuns = 100'000;
constexpr double warmUpSeconds = 0.02;

} // namespace

double clockTick() {
    double tick = 1;
    for (int trial = 0; trial < 16; ++trial) {
        const Stopwatch stopwatch;
        double seconds = 0;
        while (seconds <= 0)
            seconds = stopwatch.seconds();
        tick = std::min(tick, seconds);
    }
    return tick;
}

double quantile(std::span<const double> values, double share) {
    std::vector<double> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], place - std::floor(place));
}

std::optional<Trend> trendOf(std::span<const double> seconds) {
    constexpr std::size_t fewest = 3;
    constexpr double leastRise = 1.05;
    if (seconds.size() < 3 * fewest)
        return {};
    const auto first = seconds.first(std::max(fewest, seconds.size() / 10));
    const auto last = seconds.last(seconds.size() / 3);
    Trend trend{.burst = quantile(first, 0.5), .sustained = quantile(last, 0.5)};
    // A few runs can be fast by chance, so nearly all of the last have to be slower than nearly all of the first.
    trend.drifts = trend.sustained > leastRise * trend.burst && quantile(last, 0.1) > 1.02 * quantile(first, 0.8);
    return trend;
}

Timing summarize(const std::vector<double>& seconds) {
    Timing timing{
        .median = quantile(seconds, 0.5), .min = std::ranges::min(seconds), .runs = static_cast<int>(seconds.size())};
    if (timing.median <= 0)
        return timing;
    timing.spread = (quantile(seconds, 0.75) - quantile(seconds, 0.25)) / 2 / timing.median;
    if (timing.runs < 5)
        return timing;
    // For normal noise, the standard error of a median is 1.86 half-ranges over the root of the count.
    const double error = 1.86 * timing.spread / std::sqrt(timing.runs);
    const std::span all(seconds);
    const double drift = quantile(all.first(all.size() / 2), 0.5) - quantile(all.last(all.size() / 2), 0.5);
    timing.trend = trendOf(all);
    timing.steady =
        error <= 0.01 && timing.spread <= 0.1 && std::abs(drift) <= 0.03 * timing.median && !timing.drifts();
    return timing;
}

std::vector<Timing> timeInTurn(const std::vector<std::function<double()>>& contestants, double budgetSeconds, bool warm,
                               std::size_t fewestRuns, double sustainSeconds) {
    for (const Stopwatch warmUp; !warm; warm = warmUp.seconds() >= std::min(warmUpSeconds, budgetSeconds / 10))
        for (const auto& run : contestants)
            run();

    // A burst of short runs can agree with itself and still have met an unusual moment, so the series has to last.
    const double leastSeconds = std::max(budgetSeconds / 10, sustainSeconds);
    budgetSeconds = std::max(budgetSeconds, sustainSeconds);
    const Stopwatch series;
    std::vector<std::vector<double>> seconds(contestants.size());
    std::vector<Timing> timings(contestants.size());
    for (std::size_t runs = 1, nextLook = std::max<std::size_t>(5, fewestRuns);; ++runs) {
        for (std::size_t at = 0; at < contestants.size(); ++at)
            seconds[at].push_back(contestants[at]());
        const bool spent = runs == mostRuns || (runs >= fewestRuns && series.seconds() >= budgetSeconds);
        if (!spent && (runs < nextLook || series.seconds() < leastSeconds))
            continue;
        std::ranges::transform(seconds, timings.begin(), summarize);
        if (spent || std::ranges::all_of(timings, &Timing::steady))
            return timings;
        nextLook = runs + 1 + runs / 4;
    }
}

std::vector<Timing> timeAtAnyPace(const std::vector<Paced>& contestants, double budgetSeconds, std::size_t fewestRuns,
                                  double sustainSeconds) {
    const double share = std::max(budgetSeconds, sustainSeconds) / static_cast<double>(fewestRuns);
    const auto isLong = [&](const Paced& each) { return each.usualSeconds > std::max(share, warmUpSeconds); };
    if (std::ranges::none_of(contestants, isLong)) {
        std::vector<std::function<double()>> runs(contestants.size());
        std::ranges::transform(contestants, runs.begin(), &Paced::run);
        return timeInTurn(runs, budgetSeconds, false, fewestRuns, sustainSeconds);
    }
    std::vector<std::vector<double>> seconds(contestants.size());
    const auto takeTurns = [&](bool longOnes) {
        for (std::size_t at = 0; at < contestants.size(); ++at)
            if (isLong(contestants[at]) == longOnes)
                seconds[at].push_back(contestants[at].run());
    };
    for (std::size_t round = 0; round < fewestRuns; ++round) {
        takeTurns(true);
        const Stopwatch burst;
        for (std::size_t turns = 0; turns == 0 || (burst.seconds() < share && turns < mostRuns / fewestRuns); ++turns)
            takeTurns(false);
    }
    std::vector<Timing> timings(contestants.size());
    std::ranges::transform(seconds, timings.begin(), summarize);
    return timings;
}

} // namespace loopscope::runner
