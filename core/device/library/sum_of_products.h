// Finds the statement `sum += a * b` at the heart of a kernel, and where its sums end up.
#pragma once

#include "device/library/sized_nest.h"

namespace loopscope::device::library {

struct SumOfProducts {
    struct Factor {
        Expr element;
        Expr zeroPoint; ///< Set for `element - zeroPoint`.
    };
    /// The kernel's, but with temporaries that only name an input (`float a = A[i][k]`) replaced by their values.
    std::vector<Statement> statements;
    std::size_t core = 0;
    std::vector<Factor> factors; ///< Two.
    std::vector<Expr> scalars;   ///< Further factors.
    std::vector<Expr> conditions;

    const Statement& statement() const { return statements[core]; }
    /// The last element of an argument that is assigned.
    Expr result(const Kernel& kernel) const;
    /// An element, in the counters of the core, that differs from sum to sum.
    Expr cellOfEachSum(const Kernel& kernel) const;
};

/// Declines unless there is exactly one, of types that oneDNN has.
SumOfProducts findSumOfProducts(const Kernel& kernel);

} // namespace loopscope::device::library
