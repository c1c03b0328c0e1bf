// What a Vulkan device can do, and the device opened for work.
#pragma once

#include "runner/vulkan_api.h"
#include "runner/vulkan_spirv.h"

namespace loopscope::runner {

struct VulkanDevice {
    /// Buffers are multiples of this: drivers may reach memory, and test its bounds, in pieces wider than a cell.
    static constexpr std::size_t bufferGranule = 16;

    /// All that have Vulkan 1.1 and can compute, those on real hardware first.
    static std::vector<VulkanDevice> all(const VulkanApi& api);

    /// Those that the device has for reals of these widths. Keeping the denormals of `float` can be slow.
    FloatControls floatControlsFor(const std::set<int>& widths, bool keepsFloatDenormals) const;

    VkPhysicalDevice handle = VK_NULL_HANDLE;
    Device description;
    VkPhysicalDeviceProperties properties{};
    VkPhysicalDeviceMemoryProperties memory{};
    VkPhysicalDeviceFloatControlsProperties floats{};
    std::set<std::string> extensions;
    std::uint32_t queueFamily = 0;
    std::uint32_t stampBits = 0; ///< 0 if the queue has no time stamps.
    bool hasStatistics = false;
    bool isLavapipe = false;
};

class OpenVulkanDevice {
public:
    /// It has all the features that the description lists. Both arguments outlive it.
    OpenVulkanDevice(const VulkanApi& loaded, const VulkanDevice& found);

    operator VkDevice() const { return handle_; }

    template <class Handle>
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    template <class Handle>
    Owned<Handle> own(Handle handle, Destroy<Handle> destroy) const {
        return {handle, [device = VkDevice{handle_}, destroy](Handle old) { destroy(device, old, nullptr); }};
    }

    /// Calls one of the `vkCreate…` functions, whose name is `call`.
    template <class Create, class Info, class Handle>
    Owned<Handle> make(const char* call, Create create, const Info& info, Destroy<Handle> destroy) const {
        Handle handle = VK_NULL_HANDLE;
        checkVulkan(create(handle_, &info, nullptr, &handle), call);
        return own(handle, destroy);
    }

    const VulkanApi& api;
    const VulkanDevice& physical;
    VkQueue queue = VK_NULL_HANDLE;

private:
    Owned<VkDevice> handle_;
};

} // namespace loopscope::runner
