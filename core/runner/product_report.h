// The figures that `amx`, `dot` and `constant` add to a measurement.
#pragma once

#include "runner/attempt.h"

namespace loopscope::runner {

/// Adds which instructions ran and, where there is a time, their share of the peak and the cost of packing. The
/// attempt has been verified, and timed if it can be.
void addProductReport(const Job& job, Worker& worker, const Attempt& attempt, double originalSeconds,
                      Measurement& result);

/// `seconds` is one call without the packing.
Packing packingOf(const Timing& once, double seconds, double originalSeconds);

} // namespace loopscope::runner
