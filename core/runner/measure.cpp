// One measurement: build, check at small sizes, check at the timed size, time, and check what was timed.
#include "runner/foreign.h"
#include "runner/judge.h"
#include "runner/library_rival.h"
#include "runner/product_report.h"
#include "runner/start_up.h"

namespace loopscope::runner {
namespace {

std::vector<DataKind> timedDataKinds(const Job& job) {
    using enum DataKind;
    if (job.needsTameData)
        return {Dominant, Faint, Coarse, Wide};
    return {Coarse, Sparse, Dominant, Faint, Wide};
}

class Measurer {
public:
    Measurer(const Job& job, Backend& backend, Worker& worker)
        : job_(job), worker_(worker), judge_(job, backend, worker, result_) {}

    Report measure(const Device& device) {
        result_.device = device;
        result_.emulated = device.emulated;
        result_.sizes = job_.timed.sizes;
        if (checkAndTime() == Verdict::NeedsStrict) {
            judge_.turnToStrictBuild();
            result_.notes = {message("Fused or reordered arithmetic changes this kernel's results by more than "
                                     "rounding, so these figures are from a build without it.")};
            checkAndTime();
        }
        if (result_.verified)
            judge_.measureErrors();
        judge_.keepBuilds();
        result_.code = judge_.kernel().code;
        result_.threads = judge_.kernel().threads;
        if (device.computeUnits > 0 && result_.threads > device.computeUnits)
            result_.notes.push_back(message("The %1 threads share %2 cores.", result_.threads, device.computeUnits));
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
                    judge_.standardOf(problem, kinds[at], at % 2 == 0 ? Placement::GuardAfter : Placement::GuardBefore);
                const Attempt attempt = judge_.runOnce(judge_.kernel(), standard);
                const Verdict verdict = judge_.judge(attempt, standard);
                if (verdict == Verdict::Wrong)
                    takeSnapshots(standard.trial, attempt.arrays);
                if (verdict == Verdict::Wrong || verdict == Verdict::NeedsStrict)
                    return verdict;
            }
        }
        return Verdict::Right;
    }

    Verdict checkTimedSize(DataKind kind, Evidence needed) {
        Standard standard = judge_.standardOf(job_.timed, kind, Placement::Aligned);
        const Evidence evidence = standard.output.summary().evidence;
        report_.originalSeconds = standard.output.summary().seconds;
        if (evidence < needed) {
            if (job_.wantsSnapshots && report_.snapshots.empty())
                takeSnapshots(standard.trial, judge_.runOnce(judge_.kernel(), standard).arrays);
            return judge_.conclude(
                Verdict::Unproven, standard,
                evidence == Evidence::Unchanged
                    ? message("the original changes nothing, so there is nothing to verify")
                    : message("the original gives infinities or NaNs on the test data, and those verify "
                              "nothing; try other sizes, scalars or inputs"));
        }
        Attempt attempt = judge_.runOnce(judge_.kernel(), standard);
        Verdict verdict = judge_.judge(attempt, standard);
        takeSnapshots(standard.trial, attempt.arrays);
        if (verdict == Verdict::Right)
            verdict = time(attempt, standard);
        if (verdict != Verdict::Right)
            return verdict;
        addProductReport(job_, worker_, attempt, report_.originalSeconds, result_);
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

    Verdict time(Attempt& attempt, Standard& standard) {
        LibraryRival library(job_, worker_, judge_, attempt, standard);
        if (result_.emulated) {
            // The kernel has no time, but the library really runs.
            if (job_.library)
                library.addTo(result_, library.timeAlone());
            return Verdict::Right;
        }
        const Times times =
            timeAttempt(job_, worker_, attempt, job_.library ? [&] { return library.prepare(); } : MakeRival());
        // A race, or state that one call leaves for the next, may show only now.
        if (const Comparison last = judge_.inspect(attempt, standard, false); last.likeness > Likeness::Close)
            return judge_.conclude(Verdict::Wrong, standard, message("after repeated runs, %1", last.where));
        times.addTo(result_);
        library.addTo(result_, times.rival);
        return Verdict::Right;
    }

    void takeSnapshots(const Trial& trial, const Arrays& outputs) {
        if (job_.wantsSnapshots)
            report_.snapshots = snapshotsOf(trial, outputs);
    }

    const Job& job_;
    Worker& worker_;
    Report report_;
    Measurement& result_ = report_.measurement;
    Judge judge_;
};

Report performOn(const Device& device, Backend& backend, const Job& job, Worker& worker) {
    if (job.goal == Job::Goal::Build) {
        worker.programs = {}; // Its build time is what is asked for.
        return {{.device = device,
                 .emulated = device.emulated,
                 .code = backend.build(job, Rounding::AsAsked, worker)->code}};
    }
    if (job.referenceSource.empty())
        return measureForeign(job, backend, device, worker);
    return Measurer(job, backend, worker).measure(device);
}

} // namespace

Report perform(const Job& job, Worker& worker) {
    worker.announce(Phase::Building);
    if (job.goal == Job::Goal::TimeOriginal) {
        Original original(job, worker);
        worker.announce(Phase::Reference);
        const Trial trial(job, job.timed, timedDataKinds(job).front(), Placement::Aligned);
        return {.originalSeconds = original.time(trial)};
    }
    StartUpTimer startUp(job, worker);
    const auto [backend, device] = openDevice(job.device, worker);
    Report report = performOn(device, *backend, job, worker);
    Measurement& measurement = report.measurement;
    if (measurement.timing)
        startUp.addTo(measurement);
    if (!job.whyNoLibrary.empty())
        measurement.whyNoLibrary = job.whyNoLibrary;
    if (!measurement.whyNoLibrary.empty())
        measurement.notes.push_back(measurement.whyNoLibrary);
    return report;
}

} // namespace loopscope::runner
