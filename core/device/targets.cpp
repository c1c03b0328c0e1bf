// What code for a device is made for: its profile, its compiler's flags, its caches and its vectors.

#include "device/bench.h"
#include "device/device_profile.h"
#include "device/jobs.h"
#include "device/site.h"
#include "runner/processor.h"

namespace loopscope {

using namespace device;

Result<std::shared_ptr<const DeviceProfile>> profileFor(const Device& device,
                                                        std::shared_ptr<const DeviceProfile> chosen) {
    if (chosen && chosen->kind == device.kind)
        return chosen;
    return ownProfile(device);
}

DeviceTarget targetFor(const Device& device, const DeviceProfile* profile) {
    DeviceTarget target = targetOf(within(device, profile));
    target.prefersImages = profile != nullptr && profile->prefersImages;
    return target;
}

Result<DeviceTarget> targetFor(Device::Kind kind, const std::optional<Device>& connected,
                               std::shared_ptr<const DeviceProfile> chosen) {
    return attempt([&] {
        if (connected && connected->kind == kind)
            return targetFor(*connected, profileFor(*connected, chosen)->get());
        const DeviceProfile* profile = chosen && chosen->kind == kind ? chosen.get() : nullptr;
        if (kind == Device::Kind::Cpu)
            return targetFor(hostCpu(), profile != nullptr ? profile : ownProfile(hostCpu())->get());
        return profile != nullptr ? targetFor(profile->device(), profile) : DeviceTarget();
    });
}

std::vector<std::string> compilerFlagsOn(const Device& device, std::vector<std::string> flags) {
    if (!device.isRemote() || device.kind != Device::Kind::Cpu)
        return flags;
    const RemoteMachine machine = *loadMachine(device.host.name);
    return crossCompilerOf(machine, device.host.architecture).empty() ? flags : crossFlags(flags, machine, device.host);
}

CacheHierarchy cachesOf(const Host& host) {
    return host.name.empty() ? machineCaches() : host.caches;
}

std::int64_t instructionCacheOf(const Host& host) {
    return host.name.empty() ? machineInstructionCache() : host.instructionCacheBytes;
}

int hostVectorBytes() {
    return runner::widestVectorBytes();
}

DotSupport hostDotSupport() {
    return runner::dotSupport();
}

} // namespace loopscope
