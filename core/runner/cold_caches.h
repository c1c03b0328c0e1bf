// Empties the processor's caches between timed runs. See Pacing::coldCaches.
#pragma once

#include "runner/arrays.h"

namespace loopscope::runner {

/// Twice the largest cache, or a generous guess if that is not known.
std::size_t sweptBytes();

/// Flushes these arrays from the caches of all cores. Then it reads `sweptBytes` of other memory, which pushes out of
/// this core's caches what the kernel keeps elsewhere, such as packed copies.
void evictFromCaches(const Arrays& arrays);

} // namespace loopscope::runner
