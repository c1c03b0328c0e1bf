#pragma once

#include "commands.h"
#include "device/device_profile.h"
#include "output.h"

namespace loopscope::cli {

/// The profile that --profile names, or else the document's. Null if there is neither.
std::shared_ptr<const DeviceProfile> profileOf(const Options& options);

/// "4096 bytes of source"; empty if it has no budget.
std::string budgetText(const DeviceProfile& profile);
Json budgetJson(const DeviceProfile& profile);

} // namespace loopscope::cli
