// Work on several devices at once.
#pragma once

#include "runner/report.h"

#include <functional>

namespace loopscope {

/// Calls `work` with the index of each device. Those of one machine come in order, and each machine has a thread of
/// its own, unless there is only one. When all have ended, the first exception is thrown again.
void onEachMachine(const std::vector<Device>& devices, const std::function<void(std::size_t)>& work);

} // namespace loopscope
