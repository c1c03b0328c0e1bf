// The part of checking that 16-bit cells add: holding the rounded nest to the user's own, and measuring the error.
#pragma once

#include "runner/original.h"

namespace loopscope::runner {

class NarrowCheck {
public:
    NarrowCheck(const Job& job, Worker& worker);

    /// Job::roundedSource comes from Loopscope's reading of the nest. Fails unless it is the original but for its
    /// roundings.
    void confirmRoundedSource(const Trial& trial);

    /// The timed size with data that uses every bit; the data of the checks mostly fits a narrow type exactly.
    Standard standardForErrors();

private:
    const Job& job_;
    Original source_;
    std::optional<Original> unrounded_;
};

/// Adds how far a kernel's arrays are from the standard's.
void addErrors(const Standard& standard, const Arrays& arrays, Measurement& result);

/// The greatest epsilon of the types to which the job rounds its results; 0 if it rounds only inputs.
double narrowEpsilonOf(const Job& job);

} // namespace loopscope::runner
