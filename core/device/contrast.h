// What two times say about each other. Times that their noise cannot tell apart are a tie only while that noise is
// small: a wide one could hide a large difference.
#pragma once

#include "device/measurement.h"

namespace loopscope {

enum class Contrast { Apart, Tie, TooNoisy };

inline Contrast contrastOf(const Timing& a, const Timing& b) {
    constexpr double widestSpreads = 0.3;
    if (!isTie(a, b))
        return Contrast::Apart;
    // One series can stand for several variants with the same code.
    const bool sameSeries = a.median == b.median && a.min == b.min && a.spread == b.spread;
    return sameSeries || a.spread + b.spread <= widestSpreads ? Contrast::Tie : Contrast::TooNoisy;
}

} // namespace loopscope
