#include "device/compute_api.h"

#include "ir/plain_text.h"

#include <algorithm>
#include <stdexcept>

namespace loopscope {

const std::vector<ComputeApi>& computeApis() {
    static const std::vector<ComputeApi> apis{
        {.kind = Device::Kind::OpenCl,
         .id = "opencl",
         .name = "OpenCL",
         .language = "OpenCL",
         .suffix = ".cl",
         .fileKind = message("OpenCL C"),
         .description = message("OpenCL C."),
         // PoCL's package does not bring the loader with it.
         .remedy = message("Install your GPU's driver, or PoCL (on Debian and Ubuntu: sudo apt install "
                           "ocl-icd-libopencl1 pocl-opencl-icd)."),
         .remoteRemedy = message("For OpenCL, install its GPU's driver. If that has an unusual name, give the launcher "
                                 "`env LOOPSCOPE_OPENCL_LIBRARY=PATH`."),
         .print = emitOpenCl},
        {.kind = Device::Kind::Vulkan,
         .id = "vulkan",
         .name = "Vulkan",
         .language = "GLSL",
         .suffix = ".comp",
         .fileKind = message("GLSL compute shader"),
         .description = message("GLSL compute shaders for Vulkan."),
         .remedy = message("Install your GPU's driver, or lavapipe (on Debian and Ubuntu: sudo apt install libvulkan1 "
                           "mesa-vulkan-drivers)."),
         .remoteRemedy = message("For Vulkan, install its GPU's driver and the loader; version 1.1 is needed."),
         .print = emitGlsl},
    };
    return apis;
}

const ComputeApi& apiOf(Device::Kind kind) {
    const auto found = std::ranges::find(computeApis(), kind, &ComputeApi::kind);
    if (found == computeApis().end())
        throw std::logic_error("this kind of device has no compute interface");
    return *found;
}

const ComputeApi* findApi(std::string_view id) {
    const auto found = std::ranges::find(computeApis(), id, &ComputeApi::id);
    return found == computeApis().end() ? nullptr : &*found;
}

std::vector<Device::Kind> deviceKinds() {
    std::vector<Device::Kind> kinds{Device::Kind::Cpu};
    for (const ComputeApi& api : computeApis())
        kinds.push_back(api.kind);
    return kinds;
}

std::string idOf(Device::Kind kind) {
    return kind == Device::Kind::Cpu ? "cpu" : apiOf(kind).id;
}

std::string targetNameOf(Device::Kind kind) {
    return kind == Device::Kind::Cpu ? "c" : lowerCase(apiOf(kind).language);
}

} // namespace loopscope
