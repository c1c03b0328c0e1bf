// Decides whether a kernel's output is the original's.
//
// The build that is timed may fuse multiplies with adds, so its output may differ from the original's. A tolerance
// that allows for that could hide a lost term of a long sum. So where the two differ, the same source is built once
// more with strict rounding, and that build has to match bit for bit.
#pragma once

#include "runner/attempt.h"
#include "runner/compare.h"
#include "runner/narrow_check.h"

namespace loopscope::runner {

enum class Verdict {
    Right,
    Wrong,
    Unproven,    ///< This data can show neither.
    NeedsStrict, ///< The strict build is right, but the one that was asked for strays too far from it.
};

class Judge {
public:
    /// Builds the original and the kernel. What it finds goes into `result`.
    Judge(const Job& job, Backend& backend, Worker& worker, Measurement& result);

    /// The build that is judged, and then timed.
    Executable& kernel() const { return *kernel_; }
    /// After Verdict::NeedsStrict.
    void turnToStrictBuild() { kernel_ = strict_; }
    /// See Executable::keep.
    void keepBuilds() const;

    Standard standardOf(const Problem& problem, DataKind kind, Placement placement);
    Attempt runOnce(Executable& executable, const Standard& standard);

    Verdict judge(const Attempt& attempt, Standard& standard);
    /// Compares the outputs, bit for bit or to rounding.
    Comparison inspect(const Attempt& attempt, Standard& standard, bool bitForBit);
    Comparison compareRounded(const Arrays& arrays, Standard& standard);
    /// Records why the kernel is not verified, and gives `verdict`.
    Verdict conclude(Verdict verdict, const Standard& standard, const Message& why);
    /// After `precision`, runs the kernel once more to record how far it is from the original.
    void measureErrors();

private:
    bool isExact() const;
    /// In a brief job: what the Store has for outputs that have passed all tests at the timed size.
    std::optional<std::string> approvalKey(const Arrays& arrays, const Standard& standard) const;
    Comparison compareToNoise(const Arrays& arrays, Standard& standard);
    Verdict weigh(const Comparison& found, const Attempt& attempt, Standard& standard);

    const Job& job_;
    Backend& backend_;
    Worker& worker_;
    Measurement& result_;
    Original original_;
    std::optional<NarrowCheck> narrow_; ///< After `precision`, or where the source itself rounds to 16 bits.
    std::shared_ptr<Executable> asked_;
    std::shared_ptr<Executable> strict_; ///< Built when first needed.
    std::shared_ptr<Executable> kernel_; ///< One of the two.
};

} // namespace loopscope::runner
