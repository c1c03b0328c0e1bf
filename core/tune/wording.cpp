#include "tune/wording.h"

#include "device/profile_verdict.h"
#include "transform/editing.h"
#include "tune/advice.h"
#include "tune/prediction.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace loopscope::tune {
namespace {

using State = Trial::State;

std::string valuesText(const Sweep& sweep, const Point& point, bool chosen) {
    std::vector<std::string> parts;
    for (std::size_t at = 0; at < point.size(); ++at)
        if (const Factor& factor = sweep.space.factors[at]; sweep.chosen[at] == chosen)
            parts.push_back(factor.name + " = " + factor.text(point[at]));
    return joined(parts, ", ");
}

Message whyNoAdvice(const Sweep& sweep, const Series& series) {
    if (isDisputed(sweep, series))
        return message("Nothing is recommended: no variant's outputs could be confirmed.");
    if (sweep.devices[series.device].emulated)
        return message("Nothing is recommended: an emulated device gives no times.");
    if (std::ranges::any_of(series.trials, [&](std::size_t index) { return sweep.trials[index].timing() != nullptr; }))
        return message("Nothing is recommended: this kernel's work cannot be counted, so sizes cannot be compared.");
    return message("Nothing is recommended: no point has a time.");
}

Message choiceOf(const Sweep& sweep, const Series& series) {
    const std::string taken = choiceText(sweep, sweep.trials[*series.recommended]);
    const std::string best = choiceText(sweep, sweep.trials[*series.best]);
    if (std::ranges::count_if(series.trials,
                              [&](std::size_t each) { return sweep.trials[each].timing() != nullptr; }) == 1)
        return message("Only %1 has a time.", taken);
    if (isTooNoisy(sweep, series))
        return message("The times are too noisy to compare, so %1 is only a guess. Measure again on a quieter machine, "
                       "or at a larger size.",
                       taken);
    if (sweep.byRate)
        return taken == best ? message("The rate is highest at %1.", best)
                             : message("The rate at %1 is already within noise of the highest, at %2.", taken, best);
    if (taken != best)
        return message("Take %1: it is the smallest within noise of the fastest, %2.", taken, best);
    return message("Take %1: it is the fastest, and nothing smaller is within noise of it.", taken);
}

std::optional<Message> objectingProfile(const Trial& trial) {
    return trial.failure ? device::objectingProfile(*trial.failure) : std::nullopt;
}

/// Adds where the code first is too large, and where a profile's limit is first broken.
Message withObstacles(Message advice, const Sweep& sweep, const Series& series) {
    bool sizeTold = false;
    bool limitTold = false;
    for (const std::size_t index : series.trials) {
        const Trial& trial = sweep.trials[index];
        const std::optional<Message> profile = objectingProfile(trial);
        if ((!profile && !trial.isTooLarge()) || std::exchange(trial.isTooLarge() ? sizeTold : limitTold, true))
            continue;
        const std::string point = choiceText(sweep, trial);
        if (!profile)
            advice = message("%1 At %2 the code is too large.", advice, point);
        else if (trial.isTooLarge())
            advice =
                message("%1 At %2 the code is over the budget of the profile %3 (a check, not a real build failure).",
                        advice, point, *profile);
        else
            advice = message("%1 At %2 it breaks a limit of the profile %3 (a check, not a real build failure).",
                             advice, point, *profile);
    }
    return advice;
}

std::vector<std::string> figuresOf(const Trial& trial) {
    const auto text = [](const auto& value) { return value ? fmt::to_string(*value) : std::string(); };
    std::vector<std::string> figures(4);
    if (const Timing* timing = trial.timing())
        figures = {fmt::format("{:.6g}", timing->median), fmt::format("{:.6g}", timing->min),
                   fmt::format("{:.4f}", timing->spread),
                   trial.countsFlops() ? fmt::format("{:.6g}", trial.rate()) : ""};
    if (const auto& code = trial.code)
        figures.insert(figures.end(),
                       {fmt::to_string(code->sourceBytes), text(code->binaryBytes), text(code->spirvWords),
                        code->buildSeconds > 0 && !trial.sameCodeAs ? fmt::format("{:.4g}", code->buildSeconds) : ""});
    figures.resize(8);
    return figures;
}

} // namespace

std::string choiceText(const Sweep& sweep, const Trial& trial) {
    return valuesText(sweep, trial.point, true);
}

std::string settingText(const Sweep& sweep, const Series& series) {
    return valuesText(sweep, sweep.trials[series.trials.front()].point, false);
}

Message verdictOf(const Sweep& sweep, std::size_t index) {
    const Trial& trial = sweep.trials[index];
    const Series& series = sweep.series[trial.series];
    switch (trial.state) {
    case State::Waiting: return {};
    case State::NotTried: return message("not tried");
    case State::Wrong: return message("wrong result");
    case State::Failed:
        if (objectingProfile(trial))
            return trial.isTooLarge() ? message("over profile's budget") : message("over profile's limit");
        if (trial.isTooLarge())
            return message("too large");
        return trial.failure->kind == Failure::Kind::Refused ? message("refused") : message("failed");
    case State::Measured: break;
    }
    Message verdict;
    if (series.recommended == index)
        verdict = isTooNoisy(sweep, series) ? message("a guess") : message("recommended");
    else if (trial.sameCodeAs)
        verdict = message("same code");
    else if (series.best == index)
        verdict = message("fastest");
    else if (std::ranges::count(series.ties, index) > 0)
        verdict = isTooNoisy(sweep, index) ? message("too noisy") : message("tie");
    else if (trial.measurement->emulated)
        verdict = message("emulated");
    if (trial.measurement->verified)
        return verdict;
    return verdict.empty() ? message("unchecked") : message("%1, unchecked", verdict);
}

Message reasonOf(const Sweep& sweep, const Trial& trial) {
    if (trial.state == State::NotTried) {
        const Trial& smaller = sweep.trials[trial.endedBy];
        if (const std::optional<Message> profile = objectingProfile(smaller))
            return message("The code was already over the budget of the profile %1 at %2.", *profile,
                           choiceText(sweep, smaller));
        return message("The code was already too large at %1.", choiceText(sweep, smaller));
    }
    if (trial.state == State::Wrong)
        return trial.measurement->mismatch;
    return trial.failure ? trial.failure->message : Message();
}

Message adviceOf(const Sweep& sweep, const Series& series) {
    if (series.trials.size() < 2)
        return {};
    if (!series.recommended)
        return withObstacles(whyNoAdvice(sweep, series), sweep, series);
    Message advice = withObstacles(choiceOf(sweep, series), sweep, series);
    for (const ProductUse& use : sweep.trials[*series.recommended].measurement->products)
        if (use.ran == ProductUse::Ran::Fallback)
            advice =
                message("%1 These times are the fallback's, and say nothing about %2.", advice, use.product.name());
    if (std::ranges::any_of(series.trials,
                            [&](std::size_t each) { return sweep.trials[each].state == State::Waiting; }))
        return message("%1 Some points have not been measured.", advice);
    return series.confirmed ? advice : message("%1 Further measurements have not confirmed this.", advice);
}

std::string statusOf(const Trial& trial) {
    switch (trial.state) {
    case State::Waiting: return "stopped";
    case State::Measured: return "measured";
    case State::Wrong: return "wrong";
    case State::NotTried: return "not_tried";
    case State::Failed: break;
    }
    if (trial.isTooLarge())
        return "too_large";
    return trial.failure->kind == Failure::Kind::Refused ? "refused" : "failed";
}

std::vector<std::vector<std::string>> tableOf(const Sweep& sweep) {
    std::vector<std::vector<std::string>> table(1);
    for (const Factor& factor : sweep.space.factors)
        table[0].push_back(factor.name);
    table[0].insert(table[0].end(),
                    {"device", "software_device", "schedule", "sizes", "status", "verified", "recommended",
                     "median_seconds", "min_seconds", "spread", "flops_per_second", "source_bytes", "binary_bytes",
                     "spirv_words", "build_seconds", "reason", "same_code_as"});
    const auto predicted =
        std::ranges::find_if(sweep.trials, [](const Trial& each) { return each.prediction.has_value(); });
    if (predicted != sweep.trials.end()) {
        table[0].insert(table[0].end(), {"modelled_footprint_bytes", "fits"});
        for (const LevelMisses& level : predicted->prediction->simulation.levels)
            table[0].push_back("modelled_" + level.cache.name + "_misses");
    }
    const std::size_t modelledEnd = table[0].size();
    table[0].insert(table[0].end(), {"device_id", "cache_state"});
    const auto answer = [](bool yes) { return yes ? "yes" : "no"; };
    for (std::size_t index = 0; index < sweep.trials.size(); ++index) {
        const Trial& trial = sweep.trials[index];
        std::vector<std::string>& row = table.emplace_back();
        for (std::size_t at = 0; at < trial.point.size(); ++at)
            row.push_back(sweep.space.factors[at].text(trial.point[at]));
        std::vector<std::string> sizes;
        for (const auto& [name, value] : trial.measurement ? trial.measurement->sizes : Values())
            sizes.push_back(fmt::format("{}={}", name, value));
        row.insert(row.end(), {sweep.deviceOf(trial).name, answer(sweep.deviceOf(trial).software),
                               scheduleText(sweep.space.stepsAt(trial.point)), joined(sizes, " "), statusOf(trial),
                               answer(trial.measurement && trial.measurement->verified),
                               answer(sweep.series[trial.series].recommended == index)});
        std::ranges::move(figuresOf(trial), std::back_inserter(row));
        row.push_back(reasonOf(sweep, trial).text());
        row.push_back(trial.sameCodeAs ? choiceText(sweep, sweep.trials[*trial.sameCodeAs]) : "");
        if (const auto& prediction = trial.prediction) {
            row.insert(row.end(), {std::to_string(prediction->footprintBytes), fitText(*prediction).text()});
            for (const LevelMisses& level : prediction->simulation.levels)
                row.push_back(fmt::format("{:.0f}", level.total.misses()));
        }
        row.resize(modelledEnd);
        row.push_back(sweep.deviceOf(trial).id);
        row.emplace_back(trial.timing() == nullptr ? "" : trial.measurement->pacing.coldCaches ? "cold" : "warm");
    }
    return table;
}

} // namespace loopscope::tune
