// What the cache model expects at the points of a sweep over tile sizes or problem sizes.
#pragma once

#include "tune/sweep.h"

namespace loopscope::tune {

/// Whether any factor is a size of that kind.
bool movesFootprint(const Space& space);

/// Nothing if the model has no answer.
std::optional<Prediction> predict(const Space& space, const Program& program, const Values& sizes,
                                  const CacheHierarchy& caches, const Device& cpu, const std::stop_token& stop);

/// "L1", or "memory".
Message fitText(const Prediction& prediction);

} // namespace loopscope::tune
