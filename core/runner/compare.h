// Holds a variant's arrays against the original's.
#pragma once

#include "runner/original.h"

namespace loopscope::runner {

/// From best to worst.
enum class Likeness {
    Identical,
    Approved, ///< The very bits of an output that was close, and has passed all further tests.
    Close,    ///< Within what rounding explains.
    Unstable, ///< Rounding could explain it, but the difference is too large for that to prove anything.
    Different,
    Stray, ///< Memory has changed that the original does not write.
};

struct Comparison {
    Likeness likeness = Likeness::Identical;
    Message where; ///< The first of the worst cells: "C[1][2] is 3 where the original gives 4".
};

/// A floating-point cell may differ by `noiseFactor` times its noise plus `roundings` times the type's epsilon times
/// its size. Both noise and size are at least the means of the array. Integers may not differ.
struct Tolerance {
    const Cells& noise;
    double noiseFactor = 8;
    double roundings = 4;
    double leastSize = 0;
    /// Where results are rounded to a narrow type on the way, its epsilon.
    double narrowEpsilon = 0;
    /// The `roundings` are those of that type.
    bool roundsNarrowly = false;
};

/// Without a tolerance, every difference is Likeness::Different.
/// A cell of a `narrowed` array that the nest leaves alone may come back rounded.
Comparison compare(const Arrays& arrays, const Cells& expected, const Tolerance* tolerance,
                   const std::map<std::string, Type>& narrowed = {});

bool haveSameOutputs(const Arrays& a, const Arrays& b);

/// Says so if an array that is only read has changed, or the margin of any.
std::optional<Message> findStrayWrite(const Arrays& arrays, const Arrays& inputs);

} // namespace loopscope::runner
