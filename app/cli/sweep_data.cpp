// A sweep as JSON and as CSV.
#include "cache_model.h"
#include "device/profile_verdict.h"
#include "devices.h"
#include "profiles.h"
#include "run.h"
#include "sweep_report.h"
#include "tune/advice.h"
#include "tune/prediction.h"
#include "tune/wording.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace loopscope::cli {
namespace {

using tune::Sweep;
using tune::Trial;

/// Text that a spreadsheet would take for a formula stays text.
std::string csvField(const std::string& text) {
    const bool isFormula =
        text.find_first_of("=+-@\t\r") == 0 && text.find_first_not_of("0123456789", 1) != std::string::npos;
    std::string field = isFormula ? "'" : "";
    for (const char each : text)
        field.append(each == '"' ? 2 : 1, each);
    return field.find_first_of(",\"\r\n") == std::string::npos ? field : '"' + field + '"';
}

Json valueOf(const tune::Factor& factor, std::size_t index) {
    return factor.words.empty() ? Json(factor.values[index]) : Json(factor.words[index]);
}

Json textOrNull(const Message& text) {
    return text.empty() ? Json() : Json(text.text());
}

/// The fields of a `run` result that every variant has, for one that did not run.
Json unmeasured(const Sweep& sweep, const Trial& trial) {
    Json json{{"device", toJson(sweep.deviceOf(trial))},
              {"verified", false},
              {"emulated", sweep.deviceOf(trial).emulated},
              {"seconds", nullptr},
              {"code", nullptr},
              {"dispatches", Json::array()},
              {"library", nullptr}};
    if (trial.code) {
        json["code"] = toJson(*trial.code);
        json["code"]["build_seconds"] = nullptr;
    }
    return json;
}

Json variantOf(const Sweep& sweep, std::size_t index) {
    const Trial& trial = sweep.trials[index];
    Json json{{"schedule", tune::scheduleText(sweep.space.stepsAt(trial.point))},
              {"factors", Json::object()},
              {"status", tune::statusOf(trial)},
              {"reason", textOrNull(tune::reasonOf(sweep, trial))},
              {"detail", trial.failure && !trial.failure->detail.empty() ? Json(trial.failure->detail) : Json()},
              {"profile_check", trial.failure && device::objectingProfile(*trial.failure)},
              {"same_code_as", trial.sameCodeAs ? Json(*trial.sameCodeAs) : Json()},
              {"recommended", sweep.series[trial.series].recommended == index}};
    for (std::size_t at = 0; at < trial.point.size(); ++at)
        json["factors"][sweep.space.factors[at].name] = valueOf(sweep.space.factors[at], trial.point[at]);
    json["prediction"] = nullptr;
    if (const auto& prediction = trial.prediction)
        json["prediction"] = {{"footprint_bytes", prediction->footprintBytes},
                              {"fits", tune::fitText(*prediction).text()},
                              {"sampled", prediction->simulation.sampled},
                              {"levels", levelsJson(prediction->simulation)}};
    if (!trial.measurement) {
        json.update(unmeasured(sweep, trial));
        return json;
    }
    std::vector<std::string> notes;
    for (const Message& note : trial.measurement->notes)
        notes.push_back(note.text());
    json.update(toJson(*trial.measurement, *trial.program, notes));
    return json;
}

Json seriesOf(const Sweep& sweep, const tune::Series& series) {
    const auto& profile = sweep.profiles[series.device];
    const auto& taken = series.recommended;
    return {{"device", sweep.devices[series.device].id},
            {"profile", profile ? Json(profile->id) : Json()},
            {"budget", profile ? budgetJson(*profile) : Json()},
            {"variants", series.trials},
            {"best", series.best ? Json(*series.best) : Json()},
            {"ties", series.ties},
            {"recommended", taken ? Json(*taken) : Json()},
            {"too_noisy", tune::isTooNoisy(sweep, series)},
            {"schedule", taken ? Json(tune::scheduleText(sweep.space.stepsAt(sweep.trials[*taken].point))) : Json()},
            {"confirmed", taken && series.confirmed},
            {"advice", textOrNull(tune::adviceOf(sweep, series))}};
}

} // namespace

void printSweepCsv(const Sweep& sweep) {
    for (std::vector<std::string>& row : tune::tableOf(sweep)) {
        std::ranges::transform(row, row.begin(), csvField);
        fmt::print("{}\r\n", joined(row, ","));
    }
}

void printSweepJson(const Sweep& sweep, const Input& input) {
    Json json{{"variants", Json::array()},
              {"series", Json::array()},
              {"compared_by", sweep.byRate ? "rate" : "time"},
              {"finished", sweep.finished},
              {"notes", input.notes}};
    for (std::size_t index = 0; index < sweep.trials.size(); ++index)
        json["variants"].push_back(variantOf(sweep, index));
    for (const tune::Series& series : sweep.series)
        json["series"].push_back(seriesOf(sweep, series));
    printJson(json);
}

} // namespace loopscope::cli
