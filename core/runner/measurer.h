// One kernel's way to a report: build, check at small sizes, check at the timed size, time, and check what was timed.
// A race does the timing itself, between `check` and `finish`.
#pragma once

#include "runner/judge.h"
#include "runner/library_rival.h"

namespace loopscope::runner {

/// The kinds of data that are tried at the timed size, in order.
std::vector<DataKind> timedDataKinds(const Job& job);

class Measurer {
public:
    /// Builds the original and the kernel.
    Measurer(const Job& job, Backend& backend, const Device& device, Worker& worker);

    /// All checks up to the first run at the timed size. The calls below, but for `finish`, need it to have passed.
    bool check();
    /// Times the kernel by itself, or in turn with the library.
    void time();
    Report finish();

    /// Those of the timed size.
    const Arrays& inputs() const { return standard_->trial.inputs; }
    /// Frees the memory that the kernel has run on, until `moveTo`.
    void release() { attempt_.reset(); }
    /// From now on the kernel runs on these copies of `inputs`, which other kernels may use too.
    Attempt& moveTo(std::shared_ptr<const Arrays> arrays);
    /// It works on the arrays that the kernel now has.
    LibraryRival library() { return {job_, worker_, judge_, *attempt_, *standard_}; }
    /// Holds the outputs that were fetched last against the original's.
    Comparison inspectLastRun() { return judge_.inspect(*attempt_, *standard_, false); }
    /// Records that a repeated run gave this wrong result.
    void reject(const Comparison& found);
    Measurement& result() { return result_; }

private:
    Verdict checkAllSizes();
    Verdict checkSmallSizes();
    Verdict checkTimedSize(DataKind kind, Evidence needed);
    void addNotesOnChecks();
    void takeSnapshots(const Trial& trial, const Arrays& outputs);

    const Job& job_;
    Worker& worker_;
    Report report_;
    Measurement& result_ = report_.measurement;
    Judge judge_;
    std::optional<Standard> standard_; ///< Of the timed size.
    std::optional<Attempt> attempt_;
    double firstSeconds_ = 0;
    bool isRight_ = false; ///< So far.
};

} // namespace loopscope::runner
