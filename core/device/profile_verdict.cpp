#include "device/profile_verdict.h"

#include "device/device_profile.h"

namespace loopscope::device {
namespace {

Message objection(const Message& title, const Message& breach) {
    return message("The profile %1 rules this out (a check, not a real build failure). %2", title, breach);
}

} // namespace

Failure objectionOf(const DeviceProfile& profile, Failure breach) {
    breach.message = objection(profile.title(), breach.message);
    return breach;
}

std::optional<Message> objectingProfile(const Failure& failure) {
    if (failure.message.id == nullptr || std::string_view(failure.message.id) != objection({}, {}).id)
        return std::nullopt;
    return failure.message.arguments.front();
}

Message approvalOf(const DeviceProfile& profile) {
    return message("The kernel keeps to the profile %1.", profile.title());
}

} // namespace loopscope::device
