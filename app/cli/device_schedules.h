// The option --for, which `export` and `save` share.
#pragma once

#include "ir/device_schedule.h"

#include <vector>

namespace loopscope::cli {

/// Each setting is like "Adreno 740=unroll k 8", or has a .sched file in place of the steps.
std::vector<DeviceSchedule> readDeviceSchedules(const std::vector<std::string>& settings);

/// The given ones take the place of those stored for the same device.
std::vector<DeviceSchedule> overridden(std::vector<DeviceSchedule> stored, const std::vector<DeviceSchedule>& given);

} // namespace loopscope::cli
