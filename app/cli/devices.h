#pragma once

#include "device/figure_words.h"
#include "device/measurement.h"
#include "output.h"

namespace loopscope::cli {

Json toJson(const Device& device);
/// What a figure from this device has to be labelled with, if anything.
std::string caveatOf(const Device& device);

} // namespace loopscope::cli
