#include "tune/advice.h"

#include "device/contrast.h"
#include "runner/timing.h"

#include <algorithm>
#include <cmath>

namespace loopscope::tune {
namespace {

/// How far a host's speed may move between two measurements.
constexpr double drift = 1.3;
/// How far other work on the host may slow one measurement, which then is noisy.
constexpr double disturbance = 3;
constexpr std::size_t mostContenders = 6;

bool isNoisy(const Timing& timing) {
    return !timing.steady || timing.spread > 0.05;
}

/// The time, or the time for one unit of work.
Timing costOf(const Sweep& sweep, std::size_t index) {
    const Trial& trial = sweep.trials[index];
    Timing cost = *trial.timing();
    cost.median /= sweep.byRate ? trial.work : 1;
    cost.min /= sweep.byRate ? trial.work : 1;
    return cost;
}

/// What "smallest" means with several factors: their product, and then the size of the code.
std::pair<double, std::int64_t> bulkOf(const Sweep& sweep, std::size_t index) {
    const Trial& trial = sweep.trials[index];
    double product = 1;
    for (std::size_t at = 0; at < trial.point.size(); ++at)
        if (const Factor& factor = sweep.space.factors[at]; factor.words.empty())
            product *= std::max(0.5, std::abs(static_cast<double>(factor.values[trial.point[at]])));
    const CodeSize& code = trial.measurement->code;
    return {product, code.binaryBytes.value_or(code.sourceBytes)};
}

/// Those that can be compared, the fastest first.
std::vector<std::size_t> rankingOf(const Sweep& sweep, const Series& series) {
    std::vector<std::size_t> ranking;
    for (const std::size_t index : series.trials)
        if (const Trial& trial = sweep.trials[index]; trial.timing() != nullptr && (!sweep.byRate || trial.work > 0))
            ranking.push_back(index);
    std::ranges::stable_sort(ranking, {}, [&](std::size_t index) { return costOf(sweep, index).median; });
    return ranking;
}

} // namespace

void advise(const Sweep& sweep, Series& series) {
    series.best.reset();
    series.recommended.reset();
    series.ties.clear();
    const std::vector<std::size_t> ranking = rankingOf(sweep, series);
    if (ranking.empty() || series.trials.size() < 2 || isDisputed(sweep, series))
        return;
    series.best = ranking.front();
    for (const std::size_t index : ranking)
        if (isTie(costOf(sweep, index), costOf(sweep, ranking.front())))
            series.ties.push_back(index);
    std::ranges::sort(series.ties);
    series.recommended = std::ranges::min(series.ties, {}, [&](std::size_t index) { return bulkOf(sweep, index); });
}

bool isTooNoisy(const Sweep& sweep, std::size_t trial) {
    const Series& series = sweep.series[sweep.trials[trial].series];
    return std::ranges::count(series.ties, trial) > 0 &&
           contrastOf(costOf(sweep, trial), costOf(sweep, *series.best)) == Contrast::TooNoisy;
}

bool isTooNoisy(const Sweep& sweep, const Series& series) {
    if (series.recommended != series.best)
        return isTooNoisy(sweep, *series.recommended);
    return std::ranges::any_of(series.ties, [&](std::size_t trial) { return isTooNoisy(sweep, trial); });
}

std::vector<std::size_t> doubtsOf(const Sweep& sweep, const Series& series) {
    if (!series.best)
        return {};
    const Timing best = costOf(sweep, *series.best);
    std::vector<std::size_t> doubts = rankingOf(sweep, series);
    std::erase_if(doubts, [&](std::size_t index) {
        const Timing cost = costOf(sweep, index);
        const bool isOpen = cost.median <= drift * best.median ||
                            ((isNoisy(cost) || isNoisy(best)) && cost.min <= disturbance * best.median);
        return !isOpen || sweep.trials[index].timings.size() >= timingsWanted ||
               bulkOf(sweep, index) >= bulkOf(sweep, *series.recommended);
    });
    return doubts;
}

std::vector<std::size_t> contendersOf(const Sweep& sweep, const Series& series) {
    if (!series.best)
        return {};
    std::vector<std::size_t> wanted = doubtsOf(sweep, series);
    wanted.insert(wanted.begin(), {*series.best, *series.recommended});
    for (const std::size_t index : rankingOf(sweep, series))
        if (costOf(sweep, index).median <= drift * costOf(sweep, *series.best).median ||
            std::ranges::count(series.ties, index) > 0)
            wanted.push_back(index);
    std::set<std::size_t> chosen;
    for (const std::size_t index : wanted)
        if (chosen.size() < mostContenders)
            chosen.insert(sweep.trials[index].sameCodeAs.value_or(index));
    return {chosen.begin(), chosen.end()};
}

Timing pooled(std::vector<Timing> timings) {
    if (std::ssize(timings) - std::ranges::count_if(timings, isNoisy) >= 2)
        std::erase_if(timings, isNoisy);
    Timing all{.min = timings.front().min, .steady = true};
    std::vector<double> medians;
    std::vector<double> spreads;
    for (const Timing& timing : timings) {
        medians.push_back(timing.median);
        spreads.push_back(timing.spread);
        all.min = std::min(all.min, timing.min);
        all.runs += timing.runs;
        all.steady = all.steady && timing.steady;
        all.trend = all.drifts() ? all.trend : timing.trend;
    }
    all.median = runner::quantile(medians, 0.5);
    const double between =
        all.median > 0 ? (runner::quantile(medians, 0.75) - runner::quantile(medians, 0.25)) / 2 / all.median : 0;
    all.spread = std::max(runner::quantile(spreads, 0.5), between);
    return all;
}

bool isDisputed(const Sweep& sweep, const Series& series) {
    bool differs = false;
    for (const std::size_t index : series.trials) {
        const Trial& trial = sweep.trials[index];
        if (trial.state == Trial::State::Measured && trial.measurement->verified)
            return false;
        differs = differs || trial.state == Trial::State::Wrong;
    }
    return differs;
}

} // namespace loopscope::tune
