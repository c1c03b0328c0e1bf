// The one legality check: does a program compute what its kernel does?
//
// It does if each read sees the same write, the final values are the same, and live ranges that share a cell do not
// overlap. Most programs pass a simpler test that implies this: any two accesses to one cell, one of them a write,
// keep their order. Only where that fails is the exact flow of values followed.
// Updates such as `x += y` may change order among themselves: those of integers, and all if the program reassociates.
#pragma once

#include "analysis/homes.h"
#include "analysis/violation.h"

namespace loopscope {

struct CheckOptions {
    HomeOptions homes;
    /// Looks only at pairs inside this loop, for a program that differs from a legal one in that loop's marks alone.
    const Loop* within = nullptr;
};

std::optional<Violation> findViolation(const Program& program, const CheckOptions& options = {});

/// The arrays with updates inside this loop that may commute and that different iterations apply to one cell.
std::set<std::string> reductionsIn(const Program& program, const std::vector<LeafModel>& leaves,
                                   const std::vector<Home>& homes, const Loop& loop);

/// Whether a loop that is marked parallel can run so as it stands, without guarding any updates.
bool isIndependent(const Program& program, const Loop& loop, const HomeOptions& homes = {});

} // namespace loopscope
