// Tells programs that give a device the same code, whatever steps led there, so that one timing can stand for them all.
#pragma once

#include "device/bench.h"

namespace loopscope::device {

struct GeneratedCode {
    /// The source without its list of steps, and the launches. It is only good for comparing.
    std::string identity;
    std::int64_t sourceBytes = 0; ///< With that list.
};

/// The profile may be null.
Result<GeneratedCode> generatedCode(const Program& program, const Device& device, const DeviceProfile* profile);

} // namespace loopscope::device
