// Asks isl's scheduler how it would fuse, shift, skew and order a program's loops, and says that in ordinary steps.
#pragma once

#include "ir/program.h"

namespace loopscope::tune {

struct Reshaping {
    /// They have passed the legality check, and only move loops: split, fuse, shift, skew, reverse and reorder.
    std::vector<std::string> steps;
    /// After them: sets of two or more perfectly nested loops that can be tiled together, each outermost first.
    std::vector<std::vector<std::string>> bands;
    Message idea; ///< "fuse the sweeps, and skew them by t"
};

/// The different results of the scheduler's strategies, as far as steps can say them. For each that fuses innermost
/// loops there is also one that leaves those apart, since that keeps them fit for vectors. Empty if the program has
/// marks or tiles, or isl's budget runs out.
std::vector<Reshaping> polyhedralReshapings(const Program& program);

} // namespace loopscope::tune
