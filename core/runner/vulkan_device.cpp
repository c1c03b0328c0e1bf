#include "runner/vulkan_device.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope::runner {
namespace {

/// The features that generated code may use, each set if the device has it. The structures point at one another.
class Features {
public:
    Features(const VulkanApi& api, const VulkanDevice& device) {
        const auto ask = [&](const char* extension, auto& link) {
            if (!device.extensions.contains(extension))
                return;
            extensions.push_back(extension);
            chain(all, link);
        };
        chain(all, storage16);
        ask(VK_KHR_8BIT_STORAGE_EXTENSION_NAME, storage8);
        ask(VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME, arithmetic);
        ask(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME, statistics);
        if (device.extensions.contains(VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME))
            extensions.push_back(VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME);
        api.vkGetPhysicalDeviceFeatures2(device.handle, &all);
        // Others, such as robust access, would slow the code down.
        all.features = {.shaderFloat64 = all.features.shaderFloat64, .shaderInt64 = all.features.shaderInt64};
    }
    Features(const Features&) = delete;
    Features& operator=(const Features&) = delete;

    std::set<Feature> listed() const {
        std::set features{Feature::Images};
        for (const auto& [feature, present] : {std::pair{Feature::Double, all.features.shaderFloat64},
                                               {Feature::Integer64, all.features.shaderInt64},
                                               {Feature::HalfArithmetic, arithmetic.shaderFloat16},
                                               {Feature::Storage8, storage8.storageBuffer8BitAccess},
                                               {Feature::Storage16, storage16.storageBuffer16BitAccess}})
            if (present != VK_FALSE)
                features.insert(feature);
        return features;
    }

    VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    VkPhysicalDevice16BitStorageFeatures storage16{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES};
    VkPhysicalDevice8BitStorageFeatures storage8{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_8BIT_STORAGE_FEATURES};
    VkPhysicalDeviceShaderFloat16Int8Features arithmetic{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES};
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR};
    std::vector<const char*> extensions;
};

/// All zero if the device lacks the extension. Those of Vulkan 1.1 need none.
template <class Properties>
Properties propertiesOf(const VulkanApi& api, const VulkanDevice& device, const char* extension, VkStructureType type) {
    Properties own{type};
    VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &own};
    if (extension == nullptr || device.extensions.contains(extension))
        api.vkGetPhysicalDeviceProperties2(device.handle, &all);
    return own;
}

/// Only vendors' extensions tell.
int computeUnitsOf(const VulkanApi& api, const VulkanDevice& device) {
    const auto amd = propertiesOf<VkPhysicalDeviceShaderCoreProperties2AMD>(
        api, device, VK_AMD_SHADER_CORE_PROPERTIES_2_EXTENSION_NAME,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_2_AMD);
    const auto nvidia = propertiesOf<VkPhysicalDeviceShaderSMBuiltinsPropertiesNV>(
        api, device, VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV);
    const auto arm = propertiesOf<VkPhysicalDeviceShaderCoreBuiltinsPropertiesARM>(
        api, device, VK_ARM_SHADER_CORE_BUILTINS_EXTENSION_NAME,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_BUILTINS_PROPERTIES_ARM);
    return static_cast<int>(std::max({amd.activeComputeUnitCount, nvidia.shaderSMCount, arm.shaderCoreCount}));
}

/// A shader's range may be more than a buffer or an allocation can hold.
std::int64_t largestBufferOf(const VulkanApi& api, const VulkanDevice& device) {
    const auto allocation = propertiesOf<VkPhysicalDeviceMaintenance3Properties>(
        api, device, nullptr, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES);
    const auto buffer = propertiesOf<VkPhysicalDeviceMaintenance4Properties>(
        api, device, VK_KHR_MAINTENANCE_4_EXTENSION_NAME, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES);
    VkDeviceSize bytes = device.properties.limits.maxStorageBufferRange;
    for (const VkDeviceSize most : {allocation.maxMemoryAllocationSize, buffer.maxBufferSize})
        bytes = most > 0 ? std::min(bytes, most) : bytes;
    return static_cast<std::int64_t>(bytes - (bytes % VulkanDevice::bufferGranule));
}

DeviceLimits limitsOf(const VulkanApi& api, const VulkanDevice& device) {
    const VkPhysicalDeviceLimits& own = device.properties.limits;
    DeviceLimits limits{.groupSize = own.maxComputeWorkGroupInvocations,
                        .localBytes = own.maxComputeSharedMemorySize,
                        .bufferBytes = largestBufferOf(api, device),
                        .buffersPerDispatch = own.maxPerStageDescriptorStorageBuffers,
                        .imageWidth = own.maxImageDimension2D,
                        .imageHeight = own.maxImageDimension2D};
    std::ranges::copy(own.maxComputeWorkGroupSize, limits.groupExtents.begin());
    std::ranges::copy(own.maxComputeWorkGroupCount, limits.groupCounts.begin());
    for (const VkMemoryHeap& heap : std::span(device.memory.memoryHeaps, device.memory.memoryHeapCount))
        if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0)
            limits.memoryBytes = std::max(limits.memoryBytes, static_cast<std::int64_t>(heap.size));
    return limits;
}

/// Of the queues that compute, the first with time stamps, or else the first.
bool chooseQueue(const VulkanApi& api, VulkanDevice& device) {
    const auto families =
        queryList(VkQueueFamilyProperties{}, api.vkGetPhysicalDeviceQueueFamilyProperties, device.handle);
    const auto merit = [](const VkQueueFamilyProperties& family) {
        return (family.queueFlags & VK_QUEUE_COMPUTE_BIT) == 0 ? 0 : family.timestampValidBits == 0 ? 1 : 2;
    };
    const auto best = std::ranges::max_element(families, {}, merit);
    if (best == families.end() || merit(*best) == 0)
        return false;
    device.queueFamily = best - families.begin();
    device.stampBits = device.properties.limits.timestampPeriod > 0 ? best->timestampValidBits : 0;
    return true;
}

void describe(const VulkanApi& api, VulkanDevice& device) {
    for (const auto& each :
         queryList(VkExtensionProperties{}, api.vkEnumerateDeviceExtensionProperties, device.handle, nullptr))
        device.extensions.insert(each.extensionName);
    api.vkGetPhysicalDeviceMemoryProperties(device.handle, &device.memory);
    device.floats = propertiesOf<VkPhysicalDeviceFloatControlsProperties>(
        api, device, VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES);
    const auto driver = propertiesOf<VkPhysicalDeviceDriverProperties>(
        api, device, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES);
    const Features features(api, device);
    device.hasStatistics = features.statistics.pipelineExecutableInfo != VK_FALSE;
    device.isLavapipe = driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;

    Device& description = device.description;
    description.name = device.properties.deviceName;
    description.kind = Device::Kind::Vulkan;
    // Each vendor packs its version number in a way of its own.
    description.driver =
        driver.driverName[0] == '\0'
            ? fmt::format("{:#x}", device.properties.driverVersion)
            : fmt::format("{} {}", device.isLavapipe ? "lavapipe" : driver.driverName, driver.driverInfo);
    description.software = device.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    description.computeUnits = computeUnitsOf(api, device);
    description.limits = limitsOf(api, device);
    description.limits.features = features.listed();
}

} // namespace

std::vector<VulkanDevice> VulkanDevice::all(const VulkanApi& api) {
    std::vector<VulkanDevice> devices;
    for (VkPhysicalDevice each : queryList(VkPhysicalDevice{}, api.vkEnumeratePhysicalDevices, api.instance())) {
        if (each == VK_NULL_HANDLE)
            continue;
        VulkanDevice device{.handle = each};
        api.vkGetPhysicalDeviceProperties(each, &device.properties);
        if (device.properties.apiVersion < VK_API_VERSION_1_1 || !chooseQueue(api, device))
            continue;
        describe(api, device);
        devices.push_back(std::move(device));
    }
    std::ranges::stable_sort(devices, {}, [](const VulkanDevice& each) { return each.description.software; });
    for (std::size_t number = 0; number < devices.size(); ++number)
        devices[number].description.id = "vulkan:" + std::to_string(number);
    return devices;
}

FloatControls VulkanDevice::floatControlsFor(const std::set<int>& widths, bool keepsFloatDenormals) const {
    FloatControls controls;
    const auto consider = [&](FloatControl control, VkShaderFloatControlsIndependence independence,
                              const std::map<int, bool>& available) {
        // Some devices have one switch for several widths.
        for (const int width : widths) {
            std::vector<int> together{16, 32, 64};
            if (independence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL ||
                (independence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY && width == 32))
                together = {width};
            else if (independence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY)
                together = {16, 64};
            if (std::ranges::all_of(together, [&](int each) { return available.at(each); }))
                for (const int each : together)
                    controls.emplace(control, each);
        }
    };
    consider(FloatControl::KeepInfinitiesAndNans, VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL,
             {{16, floats.shaderSignedZeroInfNanPreserveFloat16},
              {32, floats.shaderSignedZeroInfNanPreserveFloat32},
              {64, floats.shaderSignedZeroInfNanPreserveFloat64}});
    consider(FloatControl::RoundToEven, floats.roundingModeIndependence,
             {{16, floats.shaderRoundingModeRTEFloat16},
              {32, floats.shaderRoundingModeRTEFloat32},
              {64, floats.shaderRoundingModeRTEFloat64}});
    consider(FloatControl::KeepDenormals, floats.denormBehaviorIndependence,
             {{16, floats.shaderDenormPreserveFloat16},
              {32, floats.shaderDenormPreserveFloat32 != VK_FALSE && keepsFloatDenormals},
              {64, floats.shaderDenormPreserveFloat64}});
    return controls;
}

OpenVulkanDevice::OpenVulkanDevice(const VulkanApi& loaded, const VulkanDevice& found) : api(loaded), physical(found) {
    const Features features(api, physical);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queues{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = physical.queueFamily,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features.all,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queues,
                                  .enabledExtensionCount = static_cast<std::uint32_t>(features.extensions.size()),
                                  .ppEnabledExtensionNames = features.extensions.data()};
    VkDevice made = VK_NULL_HANDLE;
    checkVulkan(api.vkCreateDevice(physical.handle, &info, nullptr, &made), "vkCreateDevice");
    handle_ = {made, [destroy = api.vkDestroyDevice](VkDevice old) { destroy(old, nullptr); }};
    api.vkGetDeviceQueue(made, physical.queueFamily, 0, &queue);
}

} // namespace loopscope::runner
