#include "device/missing_tools.h"

#include "runner/compiler.h"

#include <algorithm>

namespace loopscope {

MissingTool toolFor(Device::Kind kind, const std::string& machine) {
    if (!machine.empty() && kind == Device::Kind::Cpu)
        return {kind, message("There is no C compiler for %1, so its CPU cannot be timed.", machine),
                message("Install gcc or clang there, or name a cross-compiler or an NDK on this machine.")};
    if (!machine.empty())
        return {kind, message("%1 has no %2 device.", machine, kind == Device::Kind::OpenCl ? "OpenCL" : "Vulkan"),
                kind == Device::Kind::OpenCl
                    ? message("For OpenCL, install its GPU's driver. If that has an unusual name, give the launcher "
                              "`env LOOPSCOPE_OPENCL_LIBRARY=PATH`.")
                    : message("For Vulkan, install its GPU's driver and the loader; version 1.1 is needed.")};
    if (kind == Device::Kind::Cpu)
        return {kind, message("There is no C compiler, so no step can be checked or timed."), runner::compilerAdvice()};
    // PoCL's package does not bring the loader with it.
    if (kind == Device::Kind::OpenCl)
        return {kind, message("There is no OpenCL device."),
                message("Install your GPU's driver, or PoCL (on Debian and Ubuntu: sudo apt install "
                        "ocl-icd-libopencl1 pocl-opencl-icd).")};
    return {kind, message("There is no Vulkan device."),
            message("Install your GPU's driver, or lavapipe (on Debian and Ubuntu: sudo apt install libvulkan1 "
                    "mesa-vulkan-drivers).")};
}

std::vector<MissingTool> missingTools(const std::vector<Device>& devices) {
    std::vector<MissingTool> missing;
    for (const Device::Kind kind : {Device::Kind::Cpu, Device::Kind::OpenCl, Device::Kind::Vulkan}) {
        // The CPU's driver is its compiler.
        const auto serves = [kind](const Device& each) {
            return each.kind == kind && (kind != Device::Kind::Cpu || !each.driver.empty());
        };
        if (!devices.empty() && std::ranges::none_of(devices, serves))
            missing.push_back(toolFor(kind));
    }
    return missing;
}

} // namespace loopscope
