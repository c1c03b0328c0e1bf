#include "runner/measurer.h"

#include "runner/processor.h"
#include "runner/product_report.h"
#include "runner/strict_build.h"

namespace loopscope::runner {

std::vector<DataKind> timedDataKinds(const Job& job) {
    using enum DataKind;
    if (job.needsTameData)
        return {Dominant, Faint, Coarse, Wide};
    return {Coarse, Sparse, Dominant, Faint, Wide};
}

Measurer::Measurer(const Job& job, Backend& backend, const Device& device, Worker& worker)
    : job_(job), worker_(worker), judge_(job, backend, worker, result_) {
    result_.device = device;
    result_.emulated = device.emulated;
    result_.sizes = job.timed.sizes;
    result_.pacing = job.pacing;
}

bool Measurer::check() {
    Verdict verdict = checkAllSizes();
    if (verdict == Verdict::NeedsStrict) {
        judge_.turnToStrictBuild();
        result_.notes = {strictBuildNote()};
        verdict = checkAllSizes();
    }
    result_.threads = judge_.kernel().threads;
    isRight_ = verdict == Verdict::Right;
    return isRight_;
}

Verdict Measurer::checkAllSizes() {
    worker_.announce(Phase::Checking);
    const Verdict small = checkSmallSizes();
    worker_.watch.setCheck({});
    if (small != Verdict::Right)
        return small;
    std::optional<Message> firstDoubt;
    bool doesAnything = false;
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
            doesAnything = doesAnything || standard_->output.summary().evidence != Evidence::Unchanged;
        }
    }
    // That is the fault of the sizes or the source, and says nothing against the steps or the device.
    if (!doesAnything)
        fail(Failure::Kind::Input, *firstDoubt);
    result_.mismatch = *firstDoubt;
    return Verdict::Unproven;
}

Verdict Measurer::checkSmallSizes() {
    using enum DataKind;
    for (std::size_t check = 0; check < job_.checks.size(); ++check) {
        const Problem& problem = job_.checks[check];
        worker_.watch.setCheck(check);
        std::vector kinds{job_.needsTameData ? Dominant : Coarse, Fine, Wide, job_.needsTameData ? Faint : Dominant};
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

Verdict Measurer::checkTimedSize(DataKind kind, Evidence needed) {
    attempt_.reset();
    standard_.reset();
    Standard& standard = standard_.emplace(judge_.standardOf(job_.timed, kind, Placement::Aligned));
    const Evidence evidence = standard.output.summary().evidence;
    report_.originalSeconds = standard.output.summary().seconds;
    if (evidence < needed) {
        if (job_.wantsSnapshots && report_.snapshots.empty())
            takeSnapshots(standard.trial, judge_.runOnce(judge_.kernel(), standard).arrays);
        return judge_.conclude(Verdict::Unproven, standard,
                               evidence == Evidence::Unchanged
                                   ? message("the original changes nothing, so there is nothing to verify")
                                   : message("the original gives infinities or NaNs on the test data, and those verify "
                                             "nothing; try other sizes, scalars or inputs"));
    }
    Attempt& attempt =
        attempt_.emplace(attach(job_, worker_, judge_.kernel(), standard.trial, report_.originalSeconds));
    runFirst(worker_, attempt, result_.emulated ? std::nullopt : abandonLimit(job_, attempt, true));
    firstSeconds_ = attempt.firstSeconds;
    const Verdict verdict = judge_.judge(attempt, standard);
    takeSnapshots(standard.trial, attempt.arrays);
    return verdict;
}

void Measurer::time() {
    LibraryRival rival = library();
    if (result_.emulated) {
        // The kernel has no time, but the library really runs.
        if (job_.library && !result_.device.host.emulated)
            rival.addTo(result_, rival.timeAlone());
        return;
    }
    if (const std::optional<Times> first = timesOfFirstRun(job_, *attempt_))
        return first->addTo(result_);
    const Times times =
        timeAttempt(job_, worker_, *attempt_, job_.library ? [&] { return rival.prepare(); } : MakeRival());
    // A race, or state that one call leaves for the next, may show only now.
    if (const Comparison last = inspectLastRun(); last.likeness > Likeness::Close)
        return reject(last);
    times.addTo(result_);
    // On an H100, short series through Vulkan took several times as long as through OpenCL, and looked steady.
    if (result_.device.kind == Device::Kind::Vulkan && !result_.device.software && job_.pacing.sustainSeconds <= 0)
        result_.notes.push_back(message("A GPU may stay at its idle clock through a short series. Sustain the run for "
                                        "a few seconds to see whether the time falls."));
    rival.addTo(result_, times.rival);
}

Attempt& Measurer::moveTo(std::shared_ptr<const Arrays> arrays) {
    release();
    Attempt& attempt = attempt_.emplace(
        attach(job_, worker_, judge_.kernel(), standard_->trial, report_.originalSeconds, std::move(arrays)));
    // A device's new buffers are cold.
    if (isProcessor(job_.device))
        attempt.firstSeconds = firstSeconds_;
    else
        runFirst(worker_, attempt);
    return attempt;
}

void Measurer::reject(const Comparison& found) {
    judge_.conclude(Verdict::Wrong, *standard_, message("after repeated runs, %1", found.where));
    isRight_ = false;
}

Report Measurer::finish() {
    if (isRight_) {
        addProductReport(job_, worker_, *attempt_, report_.originalSeconds, result_);
        addNotesOnChecks();
        result_.verified = true;
        result_.mismatch = {};
    }
    attempt_.reset();
    standard_.reset();
    if (isRight_)
        judge_.measureErrors();
    judge_.keepBuilds();
    result_.code = judge_.kernel().code;
    if (const int cores = result_.device.computeUnits; cores > 0 && result_.threads > cores)
        result_.notes.push_back(message("The %1 threads share %2 cores.", result_.threads, cores));
    return std::move(report_);
}

void Measurer::addNotesOnChecks() {
    if (standard_->output.summary().evidence == Evidence::Partial)
        result_.notes.push_back(message("Some results are infinite or NaN, as they are in the original."));
    if (standard_->trial.kind == DataKind::Sparse)
        result_.notes.push_back(message("At the timed size, the test data had to be mostly zeros to give a result "
                                        "that can be compared. That checks less closely."));
    if (job_.checks.empty())
        result_.notes.push_back(message("No small sizes suit this kernel, so only the timed size was checked."));
}

void Measurer::takeSnapshots(const Trial& trial, const Arrays& outputs) {
    if (job_.wantsSnapshots)
        report_.snapshots = snapshotsOf(trial, outputs);
}

} // namespace loopscope::runner
