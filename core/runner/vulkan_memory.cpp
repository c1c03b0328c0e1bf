#include "runner/vulkan_memory.h"

namespace loopscope::runner {
namespace {

/// From the first kind of memory with the first of these properties that there is. Vulkan promises one with the last.
Owned<VkDeviceMemory> allocate(const OpenVulkanDevice& device, const VkMemoryRequirements& needs,
                               std::initializer_list<VkMemoryPropertyFlags> wishes) {
    const VkPhysicalDeviceMemoryProperties& kinds = device.physical.memory;
    for (const VkMemoryPropertyFlags wish : wishes)
        for (std::uint32_t kind = 0; kind < kinds.memoryTypeCount; ++kind)
            if ((needs.memoryTypeBits >> kind & 1) != 0 && (kinds.memoryTypes[kind].propertyFlags & wish) == wish)
                return device.make(
                    "vkAllocateMemory", device.api.vkAllocateMemory,
                    VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, kind},
                    device.api.vkFreeMemory);
    fail(Failure::Kind::Device, message("The device has no kind of memory that suits the arrays."));
}

VulkanBuffer bufferFor(const OpenVulkanDevice& device, std::size_t bytes, VkBufferUsageFlags usage,
                       std::initializer_list<VkMemoryPropertyFlags> wishes) {
    const VulkanApi& api = device.api;
    constexpr std::size_t granule = VulkanDevice::bufferGranule;
    VulkanBuffer buffer{.bytes = (bytes + granule - 1) / granule * granule};
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = buffer.bytes,
                                  .usage = usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    buffer.handle = device.make("vkCreateBuffer", api.vkCreateBuffer, info, api.vkDestroyBuffer);
    VkMemoryRequirements needs{};
    api.vkGetBufferMemoryRequirements(device, buffer.handle, &needs);
    buffer.memory = allocate(device, needs, wishes);
    checkVulkan(api.vkBindBufferMemory(device, buffer.handle, buffer.memory, 0), "vkBindBufferMemory");
    return buffer;
}

/// Every device can store to and sample these.
VkFormat formatOf(Type channel) {
    switch (channel) {
    case Type::I8: return VK_FORMAT_R8G8B8A8_SINT;
    case Type::U8: return VK_FORMAT_R8G8B8A8_UINT;
    case Type::I16: return VK_FORMAT_R16G16B16A16_SINT;
    case Type::U16: return VK_FORMAT_R16G16B16A16_UINT;
    case Type::I32: return VK_FORMAT_R32G32B32A32_SINT;
    case Type::U32: return VK_FORMAT_R32G32B32A32_UINT;
    case Type::F16: return VK_FORMAT_R16G16B16A16_SFLOAT;
    case Type::F32: return VK_FORMAT_R32G32B32A32_SFLOAT;
    default: throw std::logic_error("no image has channels of this type");
    }
}

} // namespace

VulkanBuffer VulkanBuffer::onDevice(const OpenVulkanDevice& device, std::size_t bytes) {
    return bufferFor(device, bytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT});
}

VulkanBuffer VulkanBuffer::onHost(const OpenVulkanDevice& device, std::size_t bytes) {
    constexpr VkMemoryPropertyFlags coherent =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VulkanBuffer buffer = bufferFor(device, bytes, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                                    {coherent | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, coherent});
    void* start = nullptr;
    checkVulkan(device.api.vkMapMemory(device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &start), "vkMapMemory");
    buffer.mapped = static_cast<std::uint8_t*>(start);
    return buffer;
}

VulkanImage::VulkanImage(const OpenVulkanDevice& device, Type channel, std::int64_t width, std::int64_t height) {
    const VulkanApi& api = device.api;
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = formatOf(channel),
                                 .extent = {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), 1},
                                 .mipLevels = 1,
                                 .arrayLayers = 1,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .tiling = VK_IMAGE_TILING_OPTIMAL,
                                 .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT};
    handle = device.make("vkCreateImage", api.vkCreateImage, info, api.vkDestroyImage);
    VkMemoryRequirements needs{};
    api.vkGetImageMemoryRequirements(device, handle, &needs);
    memory = allocate(device, needs, {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT});
    checkVulkan(api.vkBindImageMemory(device, handle, memory, 0), "vkBindImageMemory");
    view = device.make("vkCreateImageView", api.vkCreateImageView,
                       VkImageViewCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                             .image = handle,
                                             .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                             .format = info.format,
                                             .subresourceRange = wholeImage},
                       api.vkDestroyImageView);
}

} // namespace loopscope::runner
