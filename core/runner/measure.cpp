// One measurement: build, check at small sizes, check at the timed size, time, and check what was timed.
//
// The build that is timed may fuse multiplies with adds, so its output may differ from the original's. A tolerance
// that allows for that could hide a lost term of a long sum. So where the two differ, the same source is built once
// more with strict rounding, and that build has to match bit for bit.
#include "runner/backend.h"
#include "runner/compare.h"
#include "runner/onednn.h"
#include "runner/timing.h"

#include <algorithm>

namespace loopscope::runner {
namespace {

/// Schedules can be much slower than the original, but not this much.
constexpr double slowestRatio = 200;
/// A run this long needs no warm-up beyond the one that checked it.
constexpr double warmSeconds = 0.3;

/// A kernel on a copy of a trial's inputs.
struct Attempt {
    Arrays arrays;
    std::unique_ptr<Run> run;
    double limitSeconds = 0;
    double firstSeconds = 0;
    const Array* overrun = nullptr; ///< From Run::fetch.
};

/// A trial with what the original makes of it.
struct Standard {
    Trial trial;
    Cells output;
    std::optional<Cells> noise;
};

enum class Verdict {
    Right,
    Wrong,
    Unproven,    ///< This data can show neither.
    NeedsStrict, ///< The strict build is right, but the one that was asked for strays too far from it.
};

std::vector<DataKind> timedDataKinds(const Job& job) {
    using enum DataKind;
    if (job.needsTameData)
        return {Dominant, Faint, Coarse, Wide};
    return {Coarse, Sparse, Dominant, Faint, Wide};
}

class Measurer {
public:
    Measurer(const Job& job, Backend& backend, Worker& worker)
        : job_(job), backend_(backend), worker_(worker), original_(job, worker) {}

    Report measure(const Device& device) {
        result_.device = device;
        result_.emulated = device.emulated;
        result_.sizes = job_.timed.sizes;
        kernel_ = asked_ = backend_.build(job_, Rounding::AsAsked, worker_);
        if (checkAndTime() == Verdict::NeedsStrict) {
            kernel_ = strict_;
            result_.notes = {message("Fused or reordered arithmetic changes this kernel's results by more than "
                                     "rounding, so these figures are from a build without it.")};
            checkAndTime();
        }
        result_.code = kernel_->code;
        result_.threads = kernel_->threads;
        if (kernel_->threads > device.computeUnits)
            result_.notes.push_back(message("The %1 threads share %2 cores.", kernel_->threads, device.computeUnits));
        return std::move(report_);
    }

private:
    Verdict checkAndTime() {
        worker_.announce(Phase::Checking);
        const Verdict small = checkSmallSizes();
        if (small != Verdict::Right)
            return small;
        worker_.watch.setCheck({});
        std::optional<Message> firstDoubt;
        for (const Evidence needed : {Evidence::Full, Evidence::Partial}) {
            for (const DataKind kind : timedDataKinds(job_)) {
                Verdict verdict = checkTimedSize(kind, needed);
                // A recurrence can stay finite and still be unstable, which tamer vectors may cure.
                if (verdict == Verdict::NeedsStrict && kind == DataKind::Dominant)
                    if (const Verdict tamer = checkTimedSize(DataKind::Faint, needed); tamer != Verdict::Unproven)
                        verdict = tamer;
                if (verdict != Verdict::Unproven)
                    return verdict;
                firstDoubt = firstDoubt.value_or(result_.mismatch);
            }
        }
        result_.mismatch = *firstDoubt;
        return Verdict::Unproven;
    }

    Verdict checkSmallSizes() {
        using enum DataKind;
        for (std::size_t check = 0; check < job_.checks.size(); ++check) {
            const Problem& problem = job_.checks[check];
            worker_.watch.setCheck(check);
            std::vector kinds{job_.needsTameData ? Dominant : Coarse, Fine, Wide,
                              job_.needsTameData ? Faint : Dominant};
            kinds.resize(problem.costly ? 2 : 4);
            for (std::size_t at = 0; at < kinds.size(); ++at) {
                Standard standard =
                    standardOf(problem, kinds[at], at % 2 == 0 ? Placement::GuardAfter : Placement::GuardBefore);
                const Attempt attempt = runOnce(*kernel_, standard);
                const Verdict verdict = judge(attempt, standard);
                if (verdict == Verdict::Wrong)
                    takeSnapshots(standard.trial, attempt.arrays);
                if (verdict == Verdict::Wrong || verdict == Verdict::NeedsStrict)
                    return verdict;
            }
        }
        return Verdict::Right;
    }

    Verdict checkTimedSize(DataKind kind, Evidence needed) {
        Standard standard = standardOf(job_.timed, kind, Placement::Aligned);
        const Evidence evidence = standard.output.summary().evidence;
        report_.originalSeconds = standard.output.summary().seconds;
        if (evidence < needed) {
            if (job_.wantsSnapshots && report_.snapshots.empty())
                takeSnapshots(standard.trial, runOnce(*kernel_, standard).arrays);
            return conclude(Verdict::Unproven, standard,
                            evidence == Evidence::Unchanged
                                ? message("the original changes nothing, so there is nothing to verify")
                                : message("the original gives infinities or NaNs on the test data, and those verify "
                                          "nothing; try other sizes, scalars or inputs"));
        }
        Attempt attempt = runOnce(*kernel_, standard);
        Verdict verdict = judge(attempt, standard);
        takeSnapshots(standard.trial, attempt.arrays);
        if (verdict == Verdict::Right && !result_.emulated)
            verdict = time(attempt, standard);
        if (verdict != Verdict::Right)
            return verdict;
        result_.verified = true;
        result_.mismatch = {};
        if (evidence == Evidence::Partial)
            result_.notes.push_back(message("Some results are infinite or NaN, as they are in the original."));
        if (kind == DataKind::Sparse)
            result_.notes.push_back(message("At the timed size, the test data had to be mostly zeros to give a result "
                                            "that can be compared. That checks less closely."));
        if (job_.checks.empty())
            result_.notes.push_back(message("No small sizes suit this kernel, so only the timed size was checked."));
        return verdict;
    }

    Standard standardOf(const Problem& problem, DataKind kind, Placement placement) {
        Trial trial(job_, problem, kind, placement);
        Cells output = original_.output(trial);
        return {std::move(trial), std::move(output)};
    }

    Attempt runOnce(Executable& executable, const Standard& standard) {
        const Trial& trial = standard.trial;
        Attempt attempt{.arrays = copyOf(trial.inputs, job_, trial.problem.sizes, trial.placement),
                        .limitSeconds = executable.patience *
                                        (job_.patienceSeconds + slowestRatio * standard.output.summary().seconds)};
        worker_.watch.guard(attempt.arrays);
        const Watch::Turn turn(worker_.watch, Actor::Variant, attempt.limitSeconds);
        attempt.run = executable.attach(trial.problem.sizes, trial.inputs, attempt.arrays, trial.placement);
        attempt.firstSeconds = attempt.run->once();
        attempt.overrun = attempt.run->fetch();
        return attempt;
    }

    Comparison compareRounded(const Arrays& arrays, Standard& standard) {
        Comparison exact = compare(arrays, standard.output, nullptr);
        if (exact.likeness == Likeness::Identical)
            return exact;
        if (!standard.noise)
            standard.noise = original_.noise(standard.trial, standard.output);
        // OpenCL allows its math functions up to 16 units in the last place. Fine data is about 1 in size, and a few
        // such terms can be exact in one order and not in another.
        const double slack = job_.callsInexactMath || !kernel_->roundsExactly ? 8 : 1;
        const Tolerance tolerance{*standard.noise, 8 * slack, 4 * slack,
                                  standard.trial.kind == DataKind::Fine ? 1.0 : 0.0};
        return compare(arrays, standard.output, &tolerance);
    }

    /// Compares the outputs, bit for bit or to rounding.
    Comparison inspect(const Attempt& attempt, Standard& standard, bool bitForBit) {
        if (attempt.overrun != nullptr)
            return {Likeness::Stray, message("the kernel wrote outside %1", attempt.overrun->argument->name)};
        if (const auto stray = findStrayWrite(attempt.arrays, standard.trial.inputs))
            return {Likeness::Stray, *stray};
        // Where numbers overflow, a fused operation may not.
        const Evidence evidence = standard.output.summary().evidence;
        if (!standard.trial.timed() && evidence == Evidence::NotFinite)
            return {};
        return bitForBit ? compare(attempt.arrays, standard.output, nullptr) : compareRounded(attempt.arrays, standard);
    }

    Verdict judge(const Attempt& attempt, Standard& standard) {
        const bool exact =
            !job_.reassociates && kernel_->roundsExactly && (kernel_->usesHostMath || !job_.callsInexactMath);
        const Comparison found = inspect(attempt, standard, exact && kernel_ == strict_);
        // Fine data differs after nearly every fused operation; the other kinds make the exact test.
        if (found.likeness == Likeness::Identical ||
            (found.likeness == Likeness::Close && (!exact || standard.trial.kind == DataKind::Fine)))
            return Verdict::Right;
        if (found.likeness == Likeness::Unstable && !exact)
            return conclude(
                Verdict::Unproven, standard,
                message("%1; the kernel magnifies rounding errors so much that this verifies nothing", found.where));
        if (kernel_ == strict_ || found.likeness == Likeness::Stray)
            return conclude(Verdict::Wrong, standard, found.where);

        if (!strict_)
            strict_ = backend_.build(job_, Rounding::Strict, worker_);
        const Comparison strictly = inspect(runOnce(*strict_, standard), standard, exact);
        if (strictly.likeness >= Likeness::Different)
            return conclude(Verdict::Wrong, standard, (found.likeness == Likeness::Different ? found : strictly).where);
        if (found.likeness == Likeness::Close)
            return Verdict::Right;
        if (!haveSameOutputs(attempt.arrays, runOnce(*kernel_, standard).arrays))
            return conclude(Verdict::Wrong, standard, message("%1, and results change from run to run", found.where));
        // Small sizes also get data and shapes that do not suit the kernel, such as more vectors to orthogonalise
        // than there are dimensions. There rounding decides everything.
        const bool unsuited = job_.needsTameData || found.likeness == Likeness::Unstable ||
                              standard.output.summary().evidence == Evidence::Partial;
        return unsuited && !standard.trial.timed() ? Verdict::Right : Verdict::NeedsStrict;
    }

    Verdict conclude(Verdict verdict, const Standard& standard, const Message& why) {
        result_.mismatch = message("At %1, %2.", sizesText(job_.arguments, standard.trial.problem.sizes), why);
        return verdict;
    }

    /// The library works on the kernel's own arrays, so both find the same in the caches.
    std::function<double()> prepareLibrary(const Attempt& attempt, Standard& standard, std::string& implementation) {
        const auto prepared = loopscope::attempt([&] {
            const Watch::Turn turn(worker_.watch, Actor::Library, 60);
            return prepareOneDnn(*job_.library, attempt.arrays);
        });
        if (!prepared) {
            result_.notes.push_back(message("oneDNN was not timed. %1", prepared.failure().message));
            return {};
        }
        auto once = [this, &attempt, &standard, call = prepared->run] {
            restore(attempt.arrays, standard.trial.inputs);
            const Watch::Turn turn(worker_.watch, Actor::Library, 60 + attempt.limitSeconds);
            const Stopwatch stopwatch;
            call();
            return stopwatch.seconds();
        };
        once();
        if (const Comparison found = compareRounded(attempt.arrays, standard); found.likeness > Likeness::Close) {
            result_.notes.push_back(message("oneDNN was not timed, since its result differs: %1.", found.where));
            return {};
        }
        implementation = prepared->implementation;
        return once;
    }

    Verdict time(Attempt& attempt, Standard& standard) {
        worker_.announce(Phase::Timing);
        worker_.watch.guard(attempt.arrays);
        std::vector<Message> notes;
        {
            const Watch::Turn turn(worker_.watch, Actor::Variant, 25 * attempt.limitSeconds);
            notes = attempt.run->prepareTiming(attempt.firstSeconds);
        }
        std::vector<std::function<double()>> contestants;
        std::string implementation;
        if (job_.library)
            if (auto library = prepareLibrary(attempt, standard, implementation))
                contestants.push_back(std::move(library));
        std::vector<std::pair<double, std::vector<DispatchTime>>> parts;
        std::vector<double> conversions;
        contestants.emplace_back([&] {
            const Watch::Turn turn(worker_.watch, Actor::Variant, attempt.limitSeconds);
            const double seconds = attempt.run->once();
            parts.emplace_back(seconds, attempt.run->dispatches(seconds));
            if (const std::optional<double> converting = attempt.run->conversionSeconds())
                conversions.push_back(*converting);
            return seconds;
        });
        const std::vector<Timing> timings =
            timeInTurn(contestants, job_.budgetSeconds, attempt.firstSeconds > warmSeconds);
        {
            const Watch::Turn turn(worker_.watch, Actor::Driver, attempt.limitSeconds);
            attempt.overrun = attempt.run->fetch();
        }

        // A race, or state that one call leaves for the next, may show only now.
        if (const Comparison last = inspect(attempt, standard, false); last.likeness > Likeness::Close)
            return conclude(Verdict::Wrong, standard, message("after repeated runs, %1", last.where));
        result_.timing = timings.back();
        if (!conversions.empty()) {
            // The first ones belong to the warm-up.
            conversions.erase(conversions.begin(), conversions.end() - timings.back().runs);
            result_.conversionSeconds = summarize(conversions).median;
        }
        result_.dispatches = std::ranges::min_element(parts, {}, [&](const auto& run) {
                                 return std::abs(run.first - timings.back().median);
                             })->second;
        if (timings.size() > 1)
            result_.library = {implementation, timings.front()};
        result_.notes.insert(result_.notes.end(), notes.begin(), notes.end());
        return Verdict::Right;
    }

    void takeSnapshots(const Trial& trial, const Arrays& outputs) {
        report_.snapshots.clear();
        for (std::size_t at = 0; job_.wantsSnapshots && at < outputs.size(); ++at) {
            const Array& input = trial.inputs[at];
            const Argument& argument = *input.argument;
            if (argument.role == Variable::Role::Size)
                continue;
            report_.snapshots.push_back(
                {argument.name, argument.type, input.shape, Bytes(input.data, input.data + input.bytes)});
            if (argument.role == Variable::Role::Array)
                report_.snapshots.back().after = Bytes(outputs[at].data, outputs[at].data + input.bytes);
        }
    }

    const Job& job_;
    Backend& backend_;
    Worker& worker_;
    Original original_;
    std::shared_ptr<Executable> asked_;
    std::shared_ptr<Executable> strict_; ///< Built when first needed.
    std::shared_ptr<Executable> kernel_; ///< Whichever of the two is to be timed.
    Report report_;
    Measurement& result_ = report_.measurement;
};

} // namespace

Report perform(const Job& job, Worker& worker) {
    worker.announce(Phase::Building);
    if (job.goal == Job::Goal::TimeOriginal) {
        Original original(job, worker);
        worker.announce(Phase::Reference);
        const Trial trial(job, job.timed, timedDataKinds(job).front(), Placement::Aligned);
        return {.originalSeconds = original.time(trial)};
    }
    for (const auto& backend : allBackends())
        if (job.device.substr(0, job.device.find(':')) == backend->prefix())
            for (const Device& device : backend->devices(worker))
                if (device.id == job.device)
                    return Measurer(job, *backend, worker).measure(device);
    fail(Failure::Kind::Device, message("The device %1 is not there.", job.device));
}

} // namespace loopscope::runner
