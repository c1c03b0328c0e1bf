#include "device/measurement.h"

#include "ir/result.h"

#include <algorithm>
#include <cmath>

namespace loopscope {

void requireSense(const Pacing& pacing) {
    for (const double seconds : {pacing.coolDownSeconds, pacing.sustainSeconds})
        if (!(seconds >= 0 && seconds <= mostPacingSeconds))
            fail(Failure::Kind::Input,
                 message("A cool-down or a sustained run has to last between 0 and %1 seconds.", mostPacingSeconds));
}

bool isTie(const Timing& a, const Timing& b) {
    // A processor's clock moves by some 3 % between two series, however steady each of them is.
    const auto noise = [](const Timing& timing) { return std::max(timing.spread, 0.02) * timing.median; };
    return std::abs(a.median - b.median) <= noise(a) + noise(b);
}

} // namespace loopscope
