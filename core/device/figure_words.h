// Times and sizes in the words that the command line and reports share.
#pragma once

#include "runner/report.h"

namespace loopscope {

/// With three significant digits: "12.7 ms".
std::string durationText(double seconds);
/// "m=512, n=1024"
std::string valuesText(const Values& values);
/// "cold caches, after a rest of 30 s". Empty for the usual pacing.
Message pacingText(const Pacing& pacing);
/// "burst 1.20 ms, sustained 1.61 ms (34 % slower)". Empty unless the series drifted, or was sustained on purpose.
Message trendText(const Timing& timing, const Pacing& pacing);
/// The id in a form that suits a file's name: "opencl0", "phone-cpu".
std::string fileWordOf(const Device& device);

} // namespace loopscope
