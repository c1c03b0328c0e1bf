#include "device_schedules.h"

#include "frontend/text_file.h"
#include "ir/plain_text.h"

#include <algorithm>

namespace loopscope::cli {
namespace {

bool hasScheduleFor(const std::vector<DeviceSchedule>& schedules, const std::string& device) {
    return std::ranges::any_of(schedules,
                               [&](const DeviceSchedule& each) { return lowerCase(each.device) == lowerCase(device); });
}

} // namespace

std::vector<DeviceSchedule> readDeviceSchedules(const std::vector<std::string>& settings) {
    std::vector<DeviceSchedule> given;
    for (const std::string& text : settings) {
        const std::size_t equals = text.find('=');
        const std::string device = trimmed(text.substr(0, equals));
        if (equals == std::string::npos || device.empty())
            fail(Failure::Kind::Input,
                 message("--for takes DEVICE=STEPS, as in 'Adreno (TM) 740=unroll k 8', not '%1'.", text));
        if (hasScheduleFor(given, device))
            fail(Failure::Kind::Input, message("There are two schedules for %1.", device));
        const std::string steps = trimmed(text.substr(equals + 1));
        given.push_back({device, steps.ends_with(".sched") ? readTextFile(steps)->text : steps});
    }
    return given;
}

std::vector<DeviceSchedule> overridden(std::vector<DeviceSchedule> stored, const std::vector<DeviceSchedule>& given) {
    std::erase_if(stored, [&](const DeviceSchedule& each) { return hasScheduleFor(given, each.device); });
    stored.insert(stored.end(), given.begin(), given.end());
    return stored;
}

} // namespace loopscope::cli
