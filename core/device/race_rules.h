// What the contestants of a race have to have in common. Each `require` fails with Kind::Input.
#pragma once

#include "device/bench.h"
#include "runner/race.h"

namespace loopscope::device {

void requireRaceable(const std::vector<Contestant>& contestants, const MeasureOptions& options);
/// `specialize` can give programs sizes of their own.
void requireSameSizes(const runner::Race& race);

/// See Job::team. `threads` is as in MeasureOptions.
int teamOf(const std::vector<Contestant>& contestants, int threads, const Host& host);

} // namespace loopscope::device
