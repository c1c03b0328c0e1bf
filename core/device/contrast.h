// What two times say about each other. Times that their noise cannot tell apart are a tie only while that noise is
// small: a wide one could hide a large difference.
#pragma once

#include "device/measurement.h"

#include <algorithm>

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

enum class Standing { Fastest, Tie, TooNoisy, Slower };

/// Against the least of `all`, which point to it too. That one is the fastest only if it is apart from every other.
inline Standing standingOf(const Timing& timing, const std::vector<const Timing*>& all) {
    const Timing* best = std::ranges::min(all, {}, &Timing::median);
    const auto finds = [&](Contrast wanted) {
        return std::ranges::any_of(all, [&](const Timing* other) {
            return other != &timing && (best == &timing || best == other) && contrastOf(timing, *other) == wanted;
        });
    };
    if (finds(Contrast::Tie))
        return Standing::Tie;
    if (finds(Contrast::TooNoisy))
        return Standing::TooNoisy;
    return best == &timing ? Standing::Fastest : Standing::Slower;
}

} // namespace loopscope
