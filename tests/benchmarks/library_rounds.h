// A kernel against oneDNN. Within a round the runner alternates between the two, so each ratio comes from one stretch
// of time.
#pragma once

#include "device/bench.h"
#include "emit/emit.h"
#include "frontend/frontend.h"
#include "transform/schedule.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope {

class LibraryRounds {
public:
    LibraryRounds(Bench& bench, const Program& program, const MeasureOptions& options) {
        while (results_.size() < rounds) {
            const Measurement& result = results_.emplace_back(*bench.measure(program, options));
            if (!result.verified)
                fail(Failure::Kind::Device, result.mismatch);
            if (!result.library)
                fail(Failure::Kind::Device, result.whyNoLibrary);
        }
        std::ranges::sort(results_, {}, ratioOf);
    }

    const Measurement& middle() const { return results_[rounds / 2]; }
    /// The kernel's speed over oneDNN's.
    double ratio() const { return ratioOf(middle()); }
    std::string range() const {
        return fmt::format("{:.2f}-{:.2f}", ratioOf(results_.front()), ratioOf(results_.back()));
    }

private:
    static constexpr std::size_t rounds = 5;

    static double ratioOf(const Measurement& result) { return result.library->timing.median / result.timing->median; }

    std::vector<Measurement> results_;
};

/// 0 if the benchmark runs and meets its targets.
inline int exitStatusOf(bool (*benchmark)()) {
    const Result<bool> met = attempt(benchmark);
    if (!met)
        fmt::print(stderr, "{}\n", met.failure().text());
    return met && *met ? 0 : 1;
}

} // namespace loopscope
