// How measurements are worded, the same in every view.
#pragma once

#include "document/measurements.h"

namespace loopscope::views {

/// "CPU", "PoCL (software)"
QString shortName(const Device& device);
/// Its full name and driver, and what its times are worth.
QString describe(const Device& device);

/// "12.7 ms ±2%"
QString timingText(const Timing& timing);
/// "×1.4" if `after` is the faster, or "tie". Empty unless both have times that belong together.
QString gainText(const Figure& before, const Figure& after);
/// "wrong result" or "failed"; empty if neither.
QString faultText(const Figure& figure);
/// All that is known, a line each.
QString describe(const Figure& figure);

/// "⚠ " for a program with a forced step, "≈ " for one that reassociates; otherwise empty.
QString caveatSign(const Program& program);
/// What that sign means.
QString caveatText(const Program& program);

/// The stage of a row's last enabled predecessor; null for the original.
const Stage* stageBefore(const std::vector<Stage>& stages, int row);

} // namespace loopscope::views
