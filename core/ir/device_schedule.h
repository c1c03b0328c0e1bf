// Steps that suit one device better than the usual ones do.
#pragma once

#include <string>

namespace loopscope {

struct DeviceSchedule {
    std::string device; ///< Part of the device's name, in any letter case: "Adreno (TM) 740".
    std::string steps;  ///< As in a .sched file. They start from the original.

    bool operator==(const DeviceSchedule&) const = default;
};

} // namespace loopscope
