#include "runner/judge.h"

#include "runner/narrow.h"
#include "runner/narrow_arguments.h"

#include <fmt/format.h>

namespace loopscope::runner {
namespace {

bool reordersNarrowSums(const Job& job) {
    return job.reassociates && job.narrowArithmetic;
}

} // namespace

Judge::Judge(const Job& job, Backend& backend, Worker& worker, Measurement& result)
    : job_(job), backend_(backend), worker_(worker), result_(result), original_(job, worker),
      asked_(buildForFloats(backend, job, Rounding::AsAsked, worker)), kernel_(asked_) {
    if (lowersPrecision(job) || !job.roundedSource.empty())
        narrow_.emplace(job, worker);
}

void Judge::measureErrors() {
    if (!narrow_ || !lowersPrecision(job_))
        return;
    const Standard standard = narrow_->standardForErrors();
    addErrors(standard, runOnce(*kernel_, standard).arrays, result_);
}

void Judge::keepBuilds() const {
    keepBuild(*asked_, worker_);
    if (strict_)
        keepBuild(*strict_, worker_);
}

Attempt Judge::runOnce(Executable& executable, const Standard& standard) {
    return attemptTrial(job_, worker_, executable, standard.trial, standard.output.summary().seconds);
}

Standard Judge::standardOf(const Problem& problem, DataKind kind, Placement placement) {
    Trial trial(job_, problem, kind, placement, placement == Placement::Aligned ? &worker_ : nullptr);
    if (narrow_ && !trial.timed())
        narrow_->confirmRoundedSource(trial);
    Cells output = original_.output(trial);
    return {std::move(trial), std::move(output)};
}

bool Judge::isExact() const {
    return !job_.reassociates && kernel_->roundsExactly && (kernel_->usesHostMath || !job_.callsInexactMath);
}

std::optional<std::string> Judge::approvalKey(const Arrays& arrays, const Standard& standard) const {
    if (!job_.brief || !standard.trial.timed() || narrow_)
        return {};
    std::string key =
        fmt::format("approved {} {}\n{}", isExact(), kernel_->roundsExactly, original_.describe(standard.trial));
    for (const Array& array : arrays)
        if (array.argument->written)
            key +=
                fmt::format(" {}", std::hash<std::string_view>{}({reinterpret_cast<char*>(array.data), array.bytes}));
    return key;
}

Comparison Judge::compareRounded(const Arrays& arrays, Standard& standard) {
    Comparison exact = compare(arrays, standard.output, nullptr, job_.precisions);
    if (exact.likeness == Likeness::Identical)
        return exact;
    if (const auto key = approvalKey(arrays, standard); key && worker_.store.find(*key) >= 0)
        return {Likeness::Approved, exact.where};
    if (!standard.noise)
        standard.noise = original_.noise(standard.trial);
    // More noise only widens the tolerance, so what is close with a part of it is close with all.
    Comparison found = compareToNoise(arrays, standard);
    while (found.likeness > Likeness::Close && original_.widenNoise(standard.trial, standard.output, *standard.noise))
        found = compareToNoise(arrays, standard);
    return found;
}

Comparison Judge::compareToNoise(const Arrays& arrays, Standard& standard) {
    // OpenCL allows its math functions up to 16 units in the last place. Fine data is about 1 in size, and a few
    // such terms can be exact in one order and not in another.
    const double slack = job_.callsInexactMath || !kernel_->roundsExactly ? 8 : 1;
    // In 16 bits that holds for coarse data too.
    const DataKind kind = standard.trial.kind;
    const bool narrowly = reordersNarrowSums(job_);
    const bool roundsTerms = kind == DataKind::Fine || (narrowly && kind == DataKind::Coarse);
    const Tolerance tolerance{*standard.noise,       8 * slack, 4 * slack, roundsTerms ? 1.0 : 0.0,
                              narrowEpsilonOf(job_), narrowly};
    return compare(arrays, standard.output, &tolerance, job_.precisions);
}

Comparison Judge::inspect(const Attempt& attempt, Standard& standard, bool bitForBit) {
    if (attempt.overrun != nullptr)
        return {Likeness::Stray, message("the kernel wrote outside %1", attempt.overrun->argument->name)};
    if (const auto stray = findStrayWrite(attempt.arrays, standard.trial.inputs))
        return {Likeness::Stray, *stray};
    // Where numbers overflow, a fused operation may not.
    const Evidence evidence = standard.output.summary().evidence;
    // Sums of wide data overflow f16 in one order and not in another.
    const bool mayOverflow = standard.trial.kind == DataKind::Wide && reordersNarrowSums(job_);
    if (!standard.trial.timed() && (evidence == Evidence::NotFinite || mayOverflow))
        return {};
    return bitForBit ? compare(attempt.arrays, standard.output, nullptr, job_.precisions)
                     : compareRounded(attempt.arrays, standard);
}

Verdict Judge::judge(const Attempt& attempt, Standard& standard) {
    const Comparison found = inspect(attempt, standard, isExact() && kernel_ == strict_);
    const Verdict verdict = weigh(found, attempt, standard);
    // Most schedules of a kernel fuse the same operations, so the next one is spared the strict run.
    if (verdict == Verdict::Right && found.likeness == Likeness::Close)
        if (const auto key = approvalKey(attempt.arrays, standard))
            worker_.store.keep(*key, memoryFile());
    return verdict;
}

Verdict Judge::weigh(const Comparison& found, const Attempt& attempt, Standard& standard) {
    const bool exact = isExact();
    // Fine data differs after nearly every fused operation; the other kinds make the exact test. Only fine data is sure
    // to show a narrow value that is rounded the wrong way, though.
    const bool mayDiffer = standard.trial.kind == DataKind::Fine && job_.roundedSource.empty();
    if (found.likeness < Likeness::Close || (found.likeness == Likeness::Close && (!exact || mayDiffer)))
        return Verdict::Right;
    if (found.likeness == Likeness::Unstable && !exact)
        return conclude(
            Verdict::Unproven, standard,
            message("%1; the kernel magnifies rounding errors so much that this verifies nothing", found.where));
    if (kernel_ == strict_ || found.likeness == Likeness::Stray)
        return conclude(Verdict::Wrong, standard, found.where);

    if (!strict_)
        strict_ = buildForFloats(backend_, job_, Rounding::Strict, worker_);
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

Verdict Judge::conclude(Verdict verdict, const Standard& standard, const Message& why) {
    const Values& sizes = standard.trial.problem.sizes;
    result_.mismatch = message("At %1, %2.", sizesText(job_.arguments, sizes), why);
    if (const Message cause = kernel_->likelyCause(sizes); verdict == Verdict::Wrong && !cause.empty())
        result_.mismatch = message("%1 %2", result_.mismatch, cause);
    return verdict;
}

} // namespace loopscope::runner
