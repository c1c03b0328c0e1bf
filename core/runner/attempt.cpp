#include "runner/attempt.h"

#include "runner/narrow_arguments.h"
#include "runner/processor.h"
#include "runner/timing.h"

#include <algorithm>
#include <thread>

namespace loopscope::runner {
namespace {

/// Schedules can be much slower than the original, but not this much.
constexpr double slowestRatio = 200;
/// A run this long needs no warm-up beyond the one that checked it.
constexpr double warmSeconds = 0.3;
constexpr double briefWarmSeconds = 0.005;
constexpr double mostSustainedRuns = 20'000;
/// Some drivers compile when asked for a binary.
constexpr double keepSeconds = 300;

// The watch sees more than a kernel's own time: the copying of its arrays, moments in which the system does other work,
// and on a device the gaps between dispatches and what the driver compiles for the first.
constexpr double slowCopyBytesPerSecond = 2e9;
constexpr double processorRoomSeconds = 0.05;
constexpr double deviceRoomSeconds = 1;
constexpr double compilingRoomSeconds = 5;

double runWatched(Worker& worker, const Attempt& attempt, std::optional<double> abandonAfter) {
    const bool abandons = abandonAfter && *abandonAfter < attempt.limitSeconds;
    const Watch::Turn turn(worker.watch, Actor::Variant, abandons ? *abandonAfter : attempt.limitSeconds,
                           abandons ? Overdue::TooSlow : Overdue::Hang);
    return attempt.run->once();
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

Attempt attach(const Job& job, Worker& worker, Executable& executable, const Trial& trial, double usualSeconds,
               std::shared_ptr<const Arrays> arrays) {
    if (!arrays)
        arrays = std::make_shared<Arrays>(copyOf(trial.inputs, job, trial.problem.sizes, trial.placement));
    Attempt attempt{.storage = std::move(arrays),
                    .limitSeconds = executable.patience * (job.patienceSeconds + slowestRatio * usualSeconds),
                    .buildSeconds = executable.code.buildSeconds};
    worker.watch.guard(attempt.arrays);
    const Watch::Turn turn(worker.watch, Actor::Variant, attempt.limitSeconds);
    attempt.run = executable.attach(trial.problem.sizes, trial.inputs, attempt.arrays, trial.placement);
    return attempt;
}

std::optional<double> abandonLimit(const Job& job, const Attempt& attempt, bool isFirstRun) {
    // On the CPU the first run tells. Stopping a later one would only punish a moment in which the machine was busy.
    if (job.abandonSeconds <= 0 || (isProcessor(job.device) && !isFirstRun))
        return {};
    double room = isProcessor(job.device) ? processorRoomSeconds
                  : isFirstRun            ? compilingRoomSeconds
                                          : deviceRoomSeconds;
    for (const Array& array : attempt.arrays)
        room += static_cast<double>(array.bytes) / slowCopyBytesPerSecond;
    return job.abandonSeconds + room;
}

void runFirst(Worker& worker, Attempt& attempt, std::optional<double> abandonAfter) {
    attempt.firstSeconds = runWatched(worker, attempt, abandonAfter);
    const Watch::Turn turn(worker.watch, Actor::Variant, attempt.limitSeconds);
    attempt.overrun = attempt.run->fetch();
}

Attempt attemptTrial(const Job& job, Worker& worker, Executable& executable, const Trial& trial, double usualSeconds) {
    Attempt attempt = attach(job, worker, executable, trial, usualSeconds);
    runFirst(worker, attempt);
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

Series::Series(const Job& job, Worker& worker, Attempt& attempt)
    : worker_(worker), attempt_(attempt), pacing_(job.pacing), abandonAfter_(abandonLimit(job, attempt, false)) {}

void Series::prepare() {
    worker_.watch.guard(attempt_.arrays);
    const Watch::Turn turn(worker_.watch, Actor::Variant, 25 * attempt_.limitSeconds);
    const Message caveat = pacing_.coldCaches ? attempt_.run->chillCaches() : Message();
    notes_ = attempt_.run->prepareTiming(attempt_.firstSeconds);
    if (!caveat.empty())
        notes_.push_back(caveat);
}

double Series::once() {
    // A sustained series of short runs would have too many to record, so most of them only keep the device busy.
    if (pacing_.sustainSeconds > 0 && attempt_.firstSeconds < pacing_.sustainSeconds / mostSustainedRuns)
        for (const Stopwatch busy; busy.seconds() < pacing_.sustainSeconds / mostSustainedRuns;)
            runWatched(worker_, attempt_, abandonAfter_);
    const double seconds = runWatched(worker_, attempt_, abandonAfter_);
    conversions_.push_back(attempt_.run->conversionSeconds());
    dispatches_.push_back(attempt_.run->dispatches(seconds));
    return seconds;
}

Times Series::summary(const Timing& timing) const {
    // The first ones belong to the warm-up.
    Times times{.kernel = timing,
                .dispatches = summarizeDispatches({dispatches_.end() - timing.runs, dispatches_.end()}),
                .notes = notes_};
    std::vector<double> conversions;
    for (const std::optional<double>& seconds : std::span(conversions_).last(timing.runs))
        if (seconds)
            conversions.push_back(*seconds);
    // Where conversions are dispatches, their total is that of the figures shown for them.
    for (const DispatchTime& dispatch : times.dispatches)
        if (dispatch.converts)
            times.conversionSeconds = times.conversionSeconds.value_or(0) + dispatch.seconds;
    if (!times.conversionSeconds && !conversions.empty())
        times.conversionSeconds = summarize(conversions).median;
    return times;
}

void Series::fetch() {
    const Watch::Turn turn(worker_.watch, Actor::Driver, attempt_.limitSeconds);
    attempt_.overrun = attempt_.run->fetch();
}

void Series::addStages(Times& times) const {
    times.stages = attempt_.run->transferTimes();
    if (times.stages) {
        times.stages->build = attempt_.buildSeconds;
        times.stages->conversion = times.conversionSeconds.value_or(0);
        times.stages->kernel = times.kernel.median;
    }
}

void coolDown(const Job& job, Worker& worker) {
    if (job.pacing.coolDownSeconds <= 0)
        return;
    worker.announce(Phase::Cooling);
    std::this_thread::sleep_for(std::chrono::duration<double>(job.pacing.coolDownSeconds));
    worker.announce(Phase::Timing);
}

std::optional<Times> timesOfFirstRun(const Job& job, const Attempt& attempt) {
    if (!job.brief || !isProcessor(job.device) || job.library || job.pacing != Pacing() ||
        attempt.firstSeconds <= std::max(job.budgetSeconds, briefWarmSeconds))
        return {};
    return Times{.kernel = summarize({attempt.firstSeconds}),
                 .conversionSeconds = attempt.run->conversionSeconds(),
                 .dispatches = attempt.run->dispatches(attempt.firstSeconds)};
}

Times timeAttempt(const Job& job, Worker& worker, Attempt& attempt, const MakeRival& makeRival) {
    worker.announce(Phase::Timing);
    Series series(job, worker, attempt);
    series.prepare();
    std::vector<std::function<double()>> contestants;
    if (auto rival = makeRival ? makeRival() : nullptr)
        contestants.push_back(std::move(rival));
    contestants.emplace_back([&] { return series.once(); });
    const bool warm = attempt.firstSeconds > (job.brief ? briefWarmSeconds : warmSeconds);
    coolDown(job, worker);
    const std::vector<Timing> timings =
        timeInTurn(contestants, job.budgetSeconds, warm, job.brief ? 1 : 3, job.pacing.sustainSeconds);
    Times times = series.summary(timings.back());
    if (timings.size() > 1)
        times.rival = timings.front();
    if (job.wantsTimeline) {
        const Watch::Turn turn(worker.watch, Actor::Variant, 10 * attempt.limitSeconds + 2 * job.budgetSeconds);
        times.timeline = attempt.run->timeline(job.budgetSeconds, warm);
    }
    series.fetch();
    series.addStages(times);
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
            for (Device& device : devicesOf(*backend, worker))
                if (device.id == id)
                    return {std::move(backend), std::move(device)};
    fail(Failure::Kind::Device, message("The device %1 is not there.", id));
}

} // namespace loopscope::runner
