#include "runner/backend.h"

#include "runner/host.h"
#include "runner/vulkan_spirv.h"

namespace loopscope::runner {

std::vector<std::unique_ptr<Backend>> allBackends() {
    std::vector<std::unique_ptr<Backend>> backends;
    backends.push_back(makeCpuBackend());
    backends.push_back(makeOpenClBackend());
    backends.push_back(makeVulkanBackend());
    backends.push_back(makeAmxBackend());
    backends.push_back(makeSpirvBackend());
    return backends;
}

std::vector<Device> devicesOf(Backend& backend, Worker& worker) {
    std::vector<Device> devices = backend.devices(worker);
    for (Device& device : devices) {
        device.host = thisHost();
        device.emulated = device.emulated || device.host.emulated;
    }
    return devices;
}

std::vector<Device> listDevices(const std::string& prefix, Worker& worker) {
    std::vector<Device> devices;
    for (const auto& backend : allBackends())
        if (prefix.empty() ? backend->prefix() != "spirv" : prefix == backend->prefix())
            for (Device& device : devicesOf(*backend, worker))
                devices.push_back(std::move(device));
    return devices;
}

} // namespace loopscope::runner
