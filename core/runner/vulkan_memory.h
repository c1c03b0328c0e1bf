// Buffers and images, each with an allocation of its own.
#pragma once

#include "runner/vulkan_device.h"

namespace loopscope::runner {

struct VulkanBuffer {
    /// In the device's own memory, for shaders and copies.
    static VulkanBuffer onDevice(const OpenVulkanDevice& device, std::size_t bytes);
    /// Mapped for the host, for copies and uniform blocks.
    static VulkanBuffer onHost(const OpenVulkanDevice& device, std::size_t bytes);

    Owned<VkDeviceMemory> memory;
    Owned<VkBuffer> handle;
    std::size_t bytes = 0;
    std::uint8_t* mapped = nullptr;
};

/// Two-dimensional, with four channels. Shaders can store to it and sample it.
struct VulkanImage {
    VulkanImage(const OpenVulkanDevice& device, Type channel, std::int64_t width, std::int64_t height);

    Owned<VkDeviceMemory> memory;
    Owned<VkImage> handle;
    Owned<VkImageView> view;
    /// As the commands recorded so far leave it.
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

constexpr VkImageSubresourceRange wholeImage{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

} // namespace loopscope::runner
