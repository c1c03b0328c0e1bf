// Inputs that make a wrong result show. They depend only on the job, so every run on every machine sees the same.
#pragma once

#include "runner/arrays.h"

namespace loopscope::runner {

enum class DataKind {
    /// Sixteenths in [-1, 1], never zero. Their products, and sums of many millions of those, are exact in f32, so
    /// neither fusing nor reordering changes them, while a single lost term does.
    Coarse,
    /// All bits of the mantissa, which shows lost precision. Integers are 0 to 3, for masks and tests of equality.
    Fine,
    /// Magnitudes up to 1024, which pass the thresholds of most conditions.
    Wide,
    /// Positive; matrices are symmetric and their diagonals dominate, which keeps factorisations and solvers stable.
    Dominant,
    /// Likewise, and each vector sums to less than a half, which keeps recurrences stable.
    Faint,
    /// Mostly zeros, so that even a very long sum of positive terms stays exact.
    Sparse,
    /// Dominant with all bits of the mantissa, for measuring the error of `precision`.
    FineDominant,
};

/// `ownContents` uses Argument::contents where there are any.
Arrays makeInputs(const Job& job, const Problem& problem, DataKind kind, bool ownContents);

/// Equal only for calls of `makeInputs` that give the same.
std::string describeInputs(const Job& job, const Problem& problem, DataKind kind, bool ownContents);

} // namespace loopscope::runner
