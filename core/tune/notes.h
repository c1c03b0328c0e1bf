// What else there is to know about a sweep. A note on some points names them, so that it vouches for no others.
#pragma once

#include "tune/sweep.h"

namespace loopscope::tune {

/// Those on the sweep as a whole, on points with the same code, and those of the measurements.
std::vector<Message> notesOf(const Sweep& sweep);

} // namespace loopscope::tune
