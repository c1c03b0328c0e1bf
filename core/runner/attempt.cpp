#include "runner/attempt.h"

#include "runner/narrow_arguments.h"
#include "runner/timing.h"

#include <algorithm>

namespace loopscope::runner {
namespace {

/// Schedules can be much slower than the original, but not this much.
constexpr double slowestRatio = 200;
/// A run this long needs no warm-up beyond the one that checked it.
constexpr double warmSeconds = 0.3;
/// Some drivers compile when asked for a binary.
constexpr double keepSeconds = 300;

struct Sample {
    std::optional<double> conversionSeconds;
    std::vector<DispatchTime> dispatches;
};

void summarizeParts(std::span<Sample> samples, Times& times) {
    std::vector<double> conversions;
    std::vector<std::vector<DispatchTime>> runs;
    for (Sample& sample : samples) {
        if (sample.conversionSeconds)
            conversions.push_back(*sample.conversionSeconds);
        runs.push_back(std::move(sample.dispatches));
    }
    times.dispatches = summarizeDispatches(runs);
    // Where conversions are dispatches, their total is that of the figures shown for them.
    for (const DispatchTime& dispatch : times.dispatches)
        if (dispatch.converts)
            times.conversionSeconds = times.conversionSeconds.value_or(0) + dispatch.seconds;
    if (!times.conversionSeconds && !conversions.empty())
        times.conversionSeconds = summarize(conversions).median;
}

} // namespace

std::vector<DispatchTime> summarizeDispatches(const std::vector<std::vector<DispatchTime>>& runs) {
    std::vector<DispatchTime> dispatches = runs.back();
    std::vector<double> seconds(runs.size());
    for (std::size_t at = 0; at < dispatches.size(); ++at) {
        std::ranges::transform(runs, seconds.begin(), [at](const auto& run) { return run.at(at).seconds; });
        const Timing timing = summarize(seconds);
        dispatches[at].seconds = timing.median;
        dispatches[at].spread = timing.spread;
    }
    return dispatches;
}

Attempt attemptTrial(const Job& job, Worker& worker, Executable& executable, const Trial& trial, double usualSeconds) {
    Attempt attempt{.arrays = copyOf(trial.inputs, job, trial.problem.sizes, trial.placement),
                    .limitSeconds = executable.patience * (job.patienceSeconds + slowestRatio * usualSeconds),
                    .buildSeconds = executable.code.buildSeconds};
    worker.watch.guard(attempt.arrays);
    const Watch::Turn turn(worker.watch, Actor::Variant, attempt.limitSeconds);
    attempt.run = executable.attach(trial.problem.sizes, trial.inputs, attempt.arrays, trial.placement);
    attempt.firstSeconds = attempt.run->once();
    attempt.overrun = attempt.run->fetch();
    return attempt;
}

void Times::addTo(Measurement& measurement) const {
    measurement.timing = kernel;
    measurement.conversionSeconds = conversionSeconds;
    measurement.dispatches = dispatches;
    measurement.stages = stages;
    measurement.timeline = timeline;
    measurement.notes.insert(measurement.notes.end(), notes.begin(), notes.end());
}

Times timeAttempt(const Job& job, Worker& worker, Attempt& attempt, const MakeRival& makeRival) {
    worker.announce(Phase::Timing);
    worker.watch.guard(attempt.arrays);
    Run& run = *attempt.run;
    Times times;
    {
        const Watch::Turn turn(worker.watch, Actor::Variant, 25 * attempt.limitSeconds);
        times.notes = run.prepareTiming(attempt.firstSeconds);
    }
    std::vector<std::function<double()>> contestants;
    if (auto rival = makeRival ? makeRival() : nullptr)
        contestants.push_back(std::move(rival));
    std::vector<Sample> samples;
    contestants.emplace_back([&] {
        const Watch::Turn turn(worker.watch, Actor::Variant, attempt.limitSeconds);
        const double seconds = run.once();
        samples.push_back({run.conversionSeconds(), run.dispatches(seconds)});
        return seconds;
    });
    const bool warm = attempt.firstSeconds > warmSeconds;
    const std::vector<Timing> timings = timeInTurn(contestants, job.budgetSeconds, warm);
    times.kernel = timings.back();
    if (timings.size() > 1)
        times.rival = timings.front();
    // The first ones belong to the warm-up.
    summarizeParts(std::span(samples).last(times.kernel.runs), times);
    if (job.wantsTimeline) {
        const Watch::Turn turn(worker.watch, Actor::Variant, 10 * attempt.limitSeconds + 2 * job.budgetSeconds);
        times.timeline = run.timeline(job.budgetSeconds, warm);
    }
    const Watch::Turn turn(worker.watch, Actor::Driver, attempt.limitSeconds);
    attempt.overrun = run.fetch();
    times.stages = run.transferTimes();
    if (times.stages) {
        times.stages->build = attempt.buildSeconds;
        times.stages->conversion = times.conversionSeconds.value_or(0);
        times.stages->kernel = times.kernel.median;
    }
    return times;
}

void keepBuild(Executable& executable, Worker& worker) {
    const Watch::Turn turn(worker.watch, Actor::Driver, keepSeconds);
    executable.keep();
}

std::vector<Snapshot> snapshotsOf(const Trial& trial, const Arrays& outputs) {
    std::vector<Snapshot> snapshots;
    for (std::size_t at = 0; at < outputs.size(); ++at) {
        const Array& input = trial.inputs[at];
        const Argument& argument = *input.argument;
        if (argument.role == Variable::Role::Size)
            continue;
        snapshots.push_back({argument.name, argument.type, input.shape, Bytes(input.data, input.data + input.bytes)});
        if (argument.role == Variable::Role::Array)
            snapshots.back().after = Bytes(outputs[at].data, outputs[at].data + input.bytes);
        restoreHalves(argument, snapshots.back());
    }
    return snapshots;
}

std::pair<std::unique_ptr<Backend>, Device> openDevice(const std::string& id, Worker& worker) {
    for (auto& backend : allBackends())
        if (id.substr(0, id.find(':')) == backend->prefix())
            for (Device& device : backend->devices(worker))
                if (device.id == id)
                    return {std::move(backend), std::move(device)};
    fail(Failure::Kind::Device, message("The device %1 is not there.", id));
}

} // namespace loopscope::runner
