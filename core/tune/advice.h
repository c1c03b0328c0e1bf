// Which point of a series to take, and which are close enough to need another look.
#pragma once

#include "tune/sweep.h"

namespace loopscope::tune {

/// Sets the series' best, ties and recommendation from the times so far.
void advise(const Sweep& sweep, Series& series);

/// The trials that a drifting host could have put in the wrong order: a few, with the best and the recommended.
std::vector<std::size_t> contendersOf(const Sweep& sweep, const Series& series);

/// One timing for several of the same code. Its spread is that within them or that between them, whichever is more.
Timing pooled(const std::vector<Timing>& timings);

/// Nothing verified these outputs, and no other variant has given the same, though some gave others.
bool isDisputed(const Sweep& sweep, const Series& series);

} // namespace loopscope::tune
