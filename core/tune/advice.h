// Which point of a series to take, and which are close enough to need another look.
#pragma once

#include "tune/sweep.h"

namespace loopscope::tune {

/// Sets the series' best, ties and recommendation from the times so far.
void advise(const Sweep& sweep, Series& series);

/// A trial is among the ties only because its noise, or the best one's, could hide a large difference.
bool isTooNoisy(const Sweep& sweep, std::size_t trial);
/// The recommendation rests on such a tie.
bool isTooNoisy(const Sweep& sweep, const Series& series);

/// A choice between close times rests on this many timings of each.
inline constexpr std::size_t timingsWanted = 3;

/// The trials that are smaller than the recommended one, and so far ruled out only narrowly or by a noisy time. The
/// fastest comes first.
std::vector<std::size_t> doubtsOf(const Sweep& sweep, const Series& series);

/// A few trials to measure again: the best, the recommended, the doubts, and others that a drifting host could have put
/// in the wrong order. No two have the same code.
std::vector<std::size_t> contendersOf(const Sweep& sweep, const Series& series);

/// One timing for several of the same code. Its spread is that within them or that between them, whichever is more.
/// Noisy ones are left out once there are two quiet ones.
Timing pooled(std::vector<Timing> timings);

/// Nothing verified these outputs, and no other variant has given the same, though some gave others.
bool isDisputed(const Sweep& sweep, const Series& series);

} // namespace loopscope::tune
