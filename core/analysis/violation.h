// Why a program is not the same as its kernel: two iterations that it would swap.
#pragma once

#include "analysis/instance.h"
#include "ir/message.h"

namespace loopscope {

struct Violation {
    /// One run of a statement.
    struct Iteration {
        int statement = 0;
        bool writes = false;
        std::vector<std::int64_t> counters; ///< The source's, outermost first.
        Values loops;                       ///< The program's.
    };
    std::string array;
    /// False if indirect subscripts only make the clash possible.
    bool proven = true;
    Iteration first; ///< The earlier one in the source.
    Iteration second;
    Values sizes; ///< Sizes at which both run.
    /// "A[2][1] is written at r=2, c=1 and read at r=3, c=0"
    Message clash;
    /// "this order would read it first"
    Message consequence;
};

enum class Harm {
    Swapped,     ///< The second may run first.
    Separated,   ///< The second no longer reads the cell that the first writes.
    Overwritten, ///< The second reuses the first's cell while that still holds a needed value.
};

/// Picks the earliest pair out of `pairs`, which is not empty, and puts it in words.
Violation describeViolation(const Kernel& kernel, const poly::Set& pairs, const Touch& first, const Touch& second,
                            Harm harm = Harm::Swapped);

} // namespace loopscope
