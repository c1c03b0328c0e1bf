// What a check against a profile says. Its failures are worded in one way, by which they can be told from a device's.
#pragma once

#include "ir/result.h"

namespace loopscope {
struct DeviceProfile;
}

namespace loopscope::device {

/// The broken limit or budget, as the profile's objection and no device's.
Failure objectionOf(const DeviceProfile& profile, Failure breach);
/// The title of the profile whose objection this is; nothing for any other failure.
std::optional<Message> objectingProfile(const Failure& failure);

/// The note on a measurement to which the profile had no objection.
Message approvalOf(const DeviceProfile& profile);

} // namespace loopscope::device
