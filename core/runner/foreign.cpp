// The kernel runs next to guards at both ends of its arrays, and then where it is timed. All of these runs have the
// same inputs, so they also show whether its results repeat.
#include "runner/foreign.h"

#include "runner/attempt.h"
#include "runner/compare.h"
#include "runner/foreign_outputs.h"

#include <algorithm>

namespace loopscope::runner {
namespace {

using Standard = Measurement::Standard;

class ForeignMeasurer {
public:
    ForeignMeasurer(const Job& job, Backend& backend, Worker& worker) : job_(job), backend_(backend), worker_(worker) {}

    Report measure(const Device& device) {
        result_.device = device;
        result_.emulated = device.emulated;
        result_.sizes = job_.timed.sizes;
        result_.pacing = job_.pacing;
        result_.standard = job_.baseline ? Standard::Variant : Standard::None;
        kernel_ = backend_.build(job_, Rounding::AsAsked, worker_);
        result_.code = kernel_->code;
        result_.threads = kernel_->threads;
        worker_.announce(Phase::Checking);
        worker_.watch.setCheck({});
        // Roots, logarithms and divisions want positive data.
        if (!checkAndTime(DataKind::Coarse, Evidence::Full))
            checkAndTime(DataKind::Dominant, Evidence::Unchanged);
        if (result_.mismatch.empty())
            keepBuild(*kernel_, worker_);
        return std::move(report_);
    }

private:
    /// False, with nothing concluded, if this data proves less than is needed.
    bool checkAndTime(DataKind kind, Evidence needed) {
        Trial trial(job_, job_.timed, kind, Placement::Aligned);
        const Attempt first = run(*kernel_, trial, Placement::GuardBefore);
        if (!staysInside(first, trial))
            return true;
        const Evidence evidence = evidenceOf(job_, first.arrays, trial.inputs);
        if (evidence < needed)
            return false;
        if (job_.wantsSnapshots)
            report_.snapshots = snapshotsOf(trial, first.arrays);
        if (endsCanTouchGuards(trial) && !repeats(run(*kernel_, trial, Placement::GuardAfter), first, trial))
            return true;
        Attempt last = run(*kernel_, trial, Placement::Aligned);
        if (!repeats(last, first, trial) || (job_.baseline && !matchesBaseline(first, trial)))
            return true;
        std::optional<Times> times;
        if (!result_.emulated) {
            times = timeAttempt(job_, worker_, last);
            if (!repeats(last, first, trial))
                return true;
        }
        if (unsteady_ && result_.standard == Standard::Variant) {
            conclude(message("its results change from run to run, as the first variant's do not: %1", *unsteady_));
            return true;
        }
        noteDoubts(evidence);
        result_.verified = result_.standard == Standard::Variant;
        if (times)
            times->addTo(result_);
        return true;
    }

    Attempt run(Executable& executable, Trial& trial, Placement placement) {
        trial.placement = placement;
        return attemptTrial(job_, worker_, executable, trial, 0);
    }

    /// A kernel may read any array in vectors, so moving one up to its guard must keep it aligned for those.
    static bool endsCanTouchGuards(const Trial& trial) {
        constexpr std::size_t vectorBytes = 16;
        return std::ranges::all_of(trial.inputs, [](const Array& array) {
            return array.bytes < vectorBytes || array.bytes % vectorBytes == 0;
        });
    }

    static std::optional<Message> strayIn(const Attempt& attempt, const Trial& trial) {
        if (attempt.overrun != nullptr)
            return message("the kernel wrote outside %1", attempt.overrun->argument->name);
        return findStrayWrite(attempt.arrays, trial.inputs);
    }

    bool staysInside(const Attempt& attempt, const Trial& trial) {
        const std::optional<Message> stray = strayIn(attempt, trial);
        return !stray || conclude(message("%1; check the launch size and the lengths", *stray));
    }

    /// Only an overrun ends the measurement: with atomics, results may differ between runs and all be right.
    bool repeats(const Attempt& attempt, const Attempt& first, const Trial& trial) {
        if (const auto found = differenceOf(job_, attempt.arrays, first.arrays); found && !found->isRounding)
            unsteady_ = message("%1 was %2 and then %3", found->cell, found->expected, found->value);
        return staysInside(attempt, trial);
    }

    bool matchesBaseline(const Attempt& own, Trial& trial) {
        Job other = job_;
        other.source = job_.baseline->source;
        other.plan = job_.baseline->plan;
        other.compilerFlags = job_.baseline->compilerFlags;
        const std::unique_ptr<Executable> baseline = backend_.build(other, Rounding::AsAsked, worker_);
        const Attempt expected = run(*baseline, trial, Placement::GuardBefore);
        if (const auto stray = strayIn(expected, trial))
            return leaveUnchecked(message("In the first variant, %1, so it is nothing to compare with.", *stray));
        const auto found = differenceOf(job_, own.arrays, expected.arrays);
        if (found && found->isRounding)
            result_.notes.push_back(message("Its results match the first variant's to rounding, not bit for bit."));
        if ((!found || found->isRounding) && !unsteady_)
            return true;
        for (const Placement placement : {Placement::GuardBefore, Placement::Aligned})
            if (const auto again = differenceOf(job_, run(*baseline, trial, placement).arrays, expected.arrays);
                again && !again->isRounding)
                return leaveUnchecked(message("The first variant's results change from run to run, so they are "
                                              "nothing to compare with."));
        return !found || found->isRounding ||
               conclude(
                   message("%1 is %2 where the first variant gives %3", found->cell, found->value, found->expected));
    }

    void noteDoubts(Evidence evidence) {
        if (unsteady_)
            result_.notes.push_back(message("Its results change from run to run: %1. Its work-items race, or it "
                                            "depends on the order of atomic operations.",
                                            *unsteady_));
        if (evidence == Evidence::Unchanged)
            leaveUnchecked(message("The kernel changes nothing on the test data, so its time may say little. Check "
                                   "its launch size and scalars."));
        else if (evidence == Evidence::NotFinite)
            leaveUnchecked(message("Most of its results are infinite or NaN on the test data, and those compare "
                                   "with nothing. Try other scalars or inputs."));
        else if (evidence == Evidence::Partial)
            result_.notes.push_back(message("Some of its results are infinite or NaN on the test data."));
    }

    /// True, since timing goes on.
    bool leaveUnchecked(const Message& why) {
        result_.standard = Standard::None;
        result_.notes.push_back(why);
        return true;
    }

    /// False, since nothing is timed.
    bool conclude(const Message& why) {
        result_.mismatch = message("At %1, %2.", sizesText(job_.arguments, job_.timed.sizes), why);
        return false;
    }

    const Job& job_;
    Backend& backend_;
    Worker& worker_;
    std::unique_ptr<Executable> kernel_;
    std::optional<Message> unsteady_; ///< A cell that differed between two runs.
    Report report_;
    Measurement& result_ = report_.measurement;
};

} // namespace

Report measureForeign(const Job& job, Backend& backend, const Device& device, Worker& worker) {
    return ForeignMeasurer(job, backend, worker).measure(device);
}

} // namespace loopscope::runner
