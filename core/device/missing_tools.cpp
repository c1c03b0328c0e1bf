#include "device/missing_tools.h"

#include "device/compute_api.h"
#include "runner/compiler.h"

#include <algorithm>

namespace loopscope {

MissingTool toolFor(Device::Kind kind, const std::string& machine) {
    if (!machine.empty() && kind == Device::Kind::Cpu)
        return {kind, message("There is no C compiler for %1, so its CPU cannot be timed.", machine),
                message("Install gcc or clang there, or name a cross-compiler or an NDK on this machine.")};
    if (kind == Device::Kind::Cpu)
        return {kind, message("There is no C compiler, so no step can be checked or timed."), runner::compilerAdvice()};
    const ComputeApi& api = apiOf(kind);
    if (!machine.empty())
        return {kind, message("%1 has no %2 device.", machine, api.name), api.remoteRemedy};
    return {kind, message("There is no %1 device.", api.name), api.remedy};
}

std::vector<MissingTool> missingTools(const std::vector<Device>& devices) {
    std::vector<MissingTool> missing;
    for (const Device::Kind kind : deviceKinds()) {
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
