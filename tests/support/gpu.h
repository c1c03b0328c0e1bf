// With LOOPSCOPE_TEST_GPU set, the suites that check results on software devices check them on the GPU.
#pragma once

#include <QtGlobal>

#include <string>

namespace loopscope::test {

inline bool testsGpu() {
    return qEnvironmentVariableIsSet("LOOPSCOPE_TEST_GPU");
}

/// The device that runs the cases written for "pocl", "oclgrind" or "llvmpipe". Other names stay.
inline std::string deviceFor(const std::string& name) {
    if (testsGpu() && (name == "pocl" || name == "oclgrind"))
        return "opencl";
    return testsGpu() && name == "llvmpipe" ? "vulkan" : name;
}

} // namespace loopscope::test
