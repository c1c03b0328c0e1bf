#pragma once

#include "export/api.h"

namespace loopscope::exporting {

/// The comment that says where the code comes from.
std::string originOf(const Api& api);
/// The comment on one schedule, by its number from 1: its steps, check, time, launch sizes and assumptions.
std::string aboutSchedule(const Api& api, std::size_t schedule);
/// "NVIDIA H100 (driver)", and whether it is a software device or a model.
std::string deviceText(const Device& device);
/// What the exported benchmark's time is to be held against; 0 if there is no time.
double secondsToMatch(const Variant& variant);

} // namespace loopscope::exporting
