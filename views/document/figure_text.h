// How measurements are worded, the same in every view.
#pragma once

#include "document/measurements.h"

namespace loopscope::views {

/// "CPU", "PoCL (software)", "Vulkan llvmpipe (software)"
QString shortName(const Device& device);
/// Its full name and driver, and what its times are worth.
QString describe(const Device& device);

/// "12.7 ms ±2%"
QString timingText(const Timing& timing);
QString timingText(const DispatchTime& dispatch);
/// "×1.4" if `after` is the faster, "tie" or "too noisy". Empty unless both have times that belong together.
QString gainText(const Figure& before, const Figure& after);
/// Not merely unchecked, as a `.cl` kernel with no original is.
bool isWrong(const Measurement& measured);
/// "✓" only after a check against the original; otherwise "✗", "unchecked", or "alike" against another variant.
QString checkSign(const Measurement& measured);
/// "✓ same results to rounding", "not checked: there is no original"
QString verdictText(const Program& program, const Measurement& measured);
/// "✗ CL_OUT_OF_HOST_MEMORY", "✗ too large", "✗ failed"
QString faultText(const Failure& failure);
/// That, or "✗ wrong result"; empty if neither.
QString faultText(const Figure& figure);
/// All that is known, a line each. A long build log is cut short unless `wholeLog` is set.
QString describe(const Figure& figure, bool wholeLog = false);
/// "n=256 m=64"
QString sizesText(const Values& sizes);

/// "⚠ " for a program with a forced step, "≈ " for one that reassociates or drops bits; otherwise empty.
QString caveatSign(const Program& program);
/// What that sign means.
QString caveatText(const Program& program);

/// The stage of a row's last enabled predecessor; null for the original.
const Stage* stageBefore(const std::vector<Stage>& stages, int row);

} // namespace loopscope::views
