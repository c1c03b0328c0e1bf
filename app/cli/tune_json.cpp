// A search as JSON.
#include "device/contrast.h"
#include "run.h"
#include "tune_report.h"

namespace loopscope::cli {
namespace {

Json toJson(const tune::Candidate& candidate) {
    static constexpr std::array states{"running", "measured", "dropped", "wrong"};
    return {{"schedule", joined(candidate.steps, "; ")},
            {"idea", candidate.idea.text()},
            {"status", states.at(static_cast<std::size_t>(candidate.state))},
            {"reason", candidate.problem.empty() ? Json() : Json(candidate.problem.text())},
            {"brief_seconds", candidate.timing ? cli::toJson(*candidate.timing) : Json()},
            {"code_bytes", candidate.codeBytes > 0 ? Json(candidate.codeBytes) : Json()},
            {"remembered", candidate.remembered}};
}

Json toJson(const tune::Finalist& finalist, const tune::Search& search) {
    static constexpr std::array contrasts{"apart", "tie", "too_noisy"};
    const Timing& timing = *finalist.measurement.timing;
    Json json{{"candidate", valueOrNull(finalist.candidate)},
              {"schedule", finalist.candidate ? joined(search.candidates[*finalist.candidate].steps, "; ") : ""},
              {"compiler_flags", finalist.compilerFlags},
              {"seconds", cli::toJson(timing)},
              {"code", cli::toJson(finalist.measurement.code)},
              {"speed_up", nullptr},
              {"against_original", nullptr}};
    if (const tune::Finalist* original = search.original(); original != nullptr && original != &finalist) {
        const Timing& base = *original->measurement.timing;
        json["speed_up"] = base.median / timing.median;
        json["against_original"] = contrasts.at(static_cast<std::size_t>(contrastOf(timing, base)));
    }
    return json;
}

} // namespace

Json toJson(const tune::Search& search) {
    Json json{{"schedule", joined(stepsOfBest(search), "; ")},
              {"best", valueOrNull(search.best)},
              {"original_wins", !search.finalists.empty() && !search.best},
              {"finished", !search.stopped},
              {"budget_seconds", search.budgetSeconds},
              {"spent_seconds", search.spentSeconds},
              {"code_bytes_of", search.sizesAreOfSource ? "source" : "binary"},
              {"finalists", Json::array()},
              {"pareto", search.paretoFront()},
              {"candidates", Json::array()}};
    for (const tune::Finalist& each : search.finalists)
        json["finalists"].push_back(toJson(each, search));
    for (const tune::Candidate& each : search.candidates)
        json["candidates"].push_back(toJson(each));
    return json;
}

} // namespace loopscope::cli
