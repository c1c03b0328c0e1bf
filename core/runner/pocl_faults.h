// When a wrong result or a crash may be PoCL's fault, and not the kernel's.
#pragma once

#include "runner/report.h"

namespace loopscope::runner {

/// Empty if there is no reason to suspect the driver.
inline Message suspicionOfPocl(const Device& device, const std::string& source) {
    if (!device.driver.starts_with("PoCL") || source.find("barrier(") == std::string::npos)
        return {};
    return message("PoCL 3.1 optimises some kernels with barriers wrongly. Another device, or "
                   "POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable in the environment, tells whether this is one.");
}

} // namespace loopscope::runner
