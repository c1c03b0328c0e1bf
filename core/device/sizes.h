// Chooses sizes: the ladder that default sizes are taken from, and the small ones at which variants are checked.
#pragma once

#include "device/size_rules.h"
#include "ir/program.h"
#include "runner/report.h"

namespace loopscope::device {

/// Fails with Kind::Input if a name is no size of the kernel or a value does not fit it. Sizes may be left out.
void requireKnownSizes(const Kernel& kernel, const Values& sizes);
/// Also fails unless all sizes are there, and the original can run at them on this machine.
void requireRunnableSizes(const Kernel& kernel, const SizeRules& rules, const Values& sizes, const Host& host = {});

struct Rung {
    Values sizes;
    double iterations = 0;
};

/// Round sizes that complete `given`. Each rung does about twice the work of the one before, so that noise seldom
/// changes which is nearest to a time. The ladder ends where arrays get large, and is never empty.
std::vector<Rung> sizeLadder(const Kernel& kernel, const Values& given);
/// The index of the rung whose work is nearest to this, by ratio.
std::size_t nearestRung(const std::vector<Rung>& ladder, double iterations);
/// The sizes at which the original takes about 0.1 s. It climbs by measuring: a rung's time foretells the others' only
/// roughly, as larger arrays leave the caches.
Values measuredSizes(const std::vector<Rung>& ladder, const std::function<double(const Values&)>& secondsAt);
/// Small sizes that complete `given`. An emulated device is thousands of times slower, and gives no times that large
/// sizes would improve.
Values emulatorSizes(const Kernel& kernel, const Values& given);

/// Awkward sizes: ones, primes, unequal ones, and those just below, at and beyond the program's tiles.
std::vector<Rung> checkSizes(const Program& program, const SizeRules& rules, const Values& timed);

} // namespace loopscope::device
