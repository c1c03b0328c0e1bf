#pragma once

#include "device/bench.h"
#include "device/figure_words.h"
#include "output.h"

namespace loopscope::cli {

/// For commands that need one and were given none: a real one if there is any, of the first interface that has one.
Device usualComputeDevice(Bench& bench);

Json toJson(const Device& device);
/// What a figure from this device has to be labelled with, if anything.
std::string caveatOf(const Device& device);

} // namespace loopscope::cli
