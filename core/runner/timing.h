// Clocks, and the statistics that turn repeated runs into one figure.
#pragma once

#include "runner/report.h"

#include <chrono>
#include <span>

namespace loopscope::runner {

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// The least time that a Stopwatch can tell from none: the clock's resolution or the cost of reading it.
double clockTick();

/// The value that this share of the values lies below, interpolated. There must be at least one.
double quantile(std::span<const double> values, double share);

/// The first tenth of the runs against their last third. Nothing for fewer than nine.
std::optional<Trend> trendOf(std::span<const double> seconds);

/// Steady means at least five runs, whose median is known to about 1 % and has not drifted from their first half to
/// their second.
Timing summarize(const std::vector<double>& seconds);

/// Runs the contestants in turn, so that all meet the same noise: first to warm up, unless they are `warm`, then until
/// all are steady or the budget is spent. Each gives the seconds of one run, and is timed at least `fewestRuns` times,
/// and for at least `sustainSeconds`.
std::vector<Timing> timeInTurn(const std::vector<std::function<double()>>& contestants, double budgetSeconds,
                               bool warm = false, std::size_t fewestRuns = 3, double sustainSeconds = 0);

struct Paced {
    std::function<double()> run;
    double usualSeconds = 0; ///< What an earlier run took, which also serves a long one as its warm-up.
};

/// Like `timeInTurn`, for contestants whose times may be far apart. Those that are long for the budget run just
/// `fewestRuns` times, and after each of their turns the short ones take turns for a share of the budget.
std::vector<Timing> timeAtAnyPace(const std::vector<Paced>& contestants, double budgetSeconds, std::size_t fewestRuns,
                                  double sustainSeconds = 0);

} // namespace loopscope::runner
