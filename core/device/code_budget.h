// How much code a device takes: what a profile's budget allows, and what its real builds have shown.
#pragma once

#include "device/device_profile.h"

namespace loopscope::device {

/// One failure with Cause::CodeSize for each measure that is known and above its budget.
std::vector<Failure> brokenBudget(const CodeSize& code, const DeviceProfile& profile);

/// A warning for a source that is larger than the profile's device is known to build, once a build there has failed.
std::optional<Message> sizeWarning(std::int64_t sourceBytes, const DeviceProfile& profile);

/// Keeps the size in the cache folder, in case a larger build fails one day. A profile with a record is updated.
void recordBuilt(const Device& device, std::int64_t sourceBytes);
/// Writes what is now known into the device's own profile, which is made if need be. Says what it did.
Message recordTooLarge(const Device& device, std::int64_t sourceBytes);

} // namespace loopscope::device
