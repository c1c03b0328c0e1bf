// Buffers and images on a Vulkan device, and copies to and from them.
#pragma once

#include "vulkan_device.h"

enum { HOST_MOST_STAGED_BYTES = 16 << 20 };

static const VkImageSubresourceRange host_whole_image = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

static inline void host_release(host *h, host_memory *memory) {
    vkDestroyImageView(h->device, memory->view, NULL);
    vkDestroyImage(h->device, memory->image, NULL);
    vkDestroyBuffer(h->device, memory->buffer, NULL);
    vkFreeMemory(h->device, memory->memory, NULL);
    *memory = (host_memory){.name = memory->name, .is_image = memory->is_image};
}

/// From a kind of memory with the properties that are `wished`, or else with those that are `needed`.
static inline int host_allocate(host *h, host_memory *memory, VkMemoryRequirements needs, VkMemoryPropertyFlags needed,
                                VkMemoryPropertyFlags wished) {
    VkPhysicalDeviceMemoryProperties kinds;
    vkGetPhysicalDeviceMemoryProperties(h->physical, &kinds);
    for (int round = 0; round < 2; round++, wished = 0) {
        for (uint32_t kind = 0; kind < kinds.memoryTypeCount; kind++) {
            const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, kind};
            if ((needs.memoryTypeBits >> kind & 1) && (kinds.memoryTypes[kind].propertyFlags & (needed | wished)) == (needed | wished))
                return HOST_TRY(h, vkAllocateMemory, h->device, &info, NULL, &memory->memory);
        }
    }
    host_fail(h, "The device has no kind of memory that suits the arrays.");
    return 0;
}

/// On the device, or else mapped on the host.
static inline void host_make_buffer(host *h, host_memory *memory, long long bytes, int on_device) {
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = (VkDeviceSize)(host_max(bytes, 1) + 15) / 16 * 16, // Drivers may reach memory in pieces wider than a cell.
        .usage = (on_device ? VK_BUFFER_USAGE_STORAGE_BUFFER_BIT : VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT) |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkMemoryRequirements needs;
    void *mapped = NULL;
    host_release(h, memory);
    if (!HOST_TRY(h, vkCreateBuffer, h->device, &info, NULL, &memory->buffer)) return;
    vkGetBufferMemoryRequirements(h->device, memory->buffer, &needs);
    if (host_allocate(h, memory, needs, on_device ? 0 : VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                      on_device ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : VK_MEMORY_PROPERTY_HOST_CACHED_BIT) &&
        HOST_TRY(h, vkBindBufferMemory, h->device, memory->buffer, memory->memory, 0) &&
        (on_device || HOST_TRY(h, vkMapMemory, h->device, memory->memory, 0, VK_WHOLE_SIZE, 0, &mapped)))
        memory->width = (long long)info.size;
    memory->mapped = mapped;
}

static inline host_memory *host_memory_named(host *h, const char *name, int is_image) {
    host_memory *memory = h->memories;
    while (memory->name && (memory->is_image != is_image || strcmp(memory->name, name) != 0)) memory++;
    memory->name = name;
    memory->is_image = is_image;
    return memory;
}

static inline void host_buffer(host *h, const char *name, long long bytes) {
    host_memory *memory = host_memory_named(h, name, 0);
    const long long most = h->properties.limits.maxStorageBufferRange, padded = (host_max(bytes, 1) + 15) / 16 * 16;
    if (padded > most) host_fail(h, "%s needs %lld bytes, but the device's buffers hold %lld.", name, padded, most);
    if (!host_failed(h) && memory->width != padded) host_make_buffer(h, memory, bytes, 1);
}

static inline void host_image(host *h, const char *name, host_channel channel, long long width, long long height) {
    static const VkFormat formats[] = {VK_FORMAT_R8G8B8A8_SINT,       VK_FORMAT_R8G8B8A8_UINT,      VK_FORMAT_R16G16B16A16_SINT,
                                       VK_FORMAT_R16G16B16A16_UINT,   VK_FORMAT_R32G32B32A32_SINT,  VK_FORMAT_R32G32B32A32_UINT,
                                       VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT};
    host_memory *memory = host_memory_named(h, name, 1);
    const long long most = h->properties.limits.maxImageDimension2D;
    width = host_max(width, 1);
    height = host_max(height, 1);
    if (host_max(width, height) > most)
        host_fail(h, "%s needs an image of %lld by %lld texels, but the device allows %lld.", name, width, height, most);
    if (host_failed(h) || (memory->width == width && memory->height == height)) return;
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = formats[channel],
                                    .extent = {(uint32_t)width, (uint32_t)height, 1},
                                    .mipLevels = 1,
                                    .arrayLayers = 1,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT};
    VkMemoryRequirements needs;
    host_release(h, memory);
    if (!HOST_TRY(h, vkCreateImage, h->device, &info, NULL, &memory->image)) return;
    vkGetImageMemoryRequirements(h->device, memory->image, &needs);
    const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = memory->image,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                        .format = info.format,
                                        .subresourceRange = host_whole_image};
    if (!host_allocate(h, memory, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) ||
        !HOST_TRY(h, vkBindImageMemory, h->device, memory->image, memory->memory, 0) ||
        !HOST_TRY(h, vkCreateImageView, h->device, &view, NULL, &memory->view))
        return;
    memory->width = width;
    memory->height = height;
}

static inline VkImageLayout host_layout_for(host_kind use) {
    return use == HOST_IS_WRITTEN_IMAGE ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
}

static inline void host_prepare_image(host *h, host_memory *memory, host_kind use) {
    const VkImageMemoryBarrier change = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                         .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                         .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT,
                                         .oldLayout = memory->layout,
                                         .newLayout = host_layout_for(use),
                                         .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                         .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                         .image = memory->image,
                                         .subresourceRange = host_whole_image};
    if (change.newLayout != change.oldLayout)
        vkCmdPipelineBarrier(h->commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 0, NULL,
                             0, NULL, 1, &change);
    memory->layout = change.newLayout;
}

/// In pieces, through a buffer that both sides can reach. One of `from` and `to` is null.
static inline void host_copy(host *h, const char *name, const char *from, char *to, long long bytes) {
    const long long piece = host_min(bytes, HOST_MOST_STAGED_BYTES);
    if (host_failed(h) || !(from || to)) return;
    if (h->staging.width < piece) host_make_buffer(h, &h->staging, piece, 0);
    const VkBuffer own = host_memory_named(h, name, 0)->buffer, staging = h->staging.buffer;
    for (long long at = 0; at < bytes && host_record(h); at += piece) {
        const size_t count = (size_t)host_min(piece, bytes - at);
        const VkBufferCopy region = {from ? 0 : (VkDeviceSize)at, from ? (VkDeviceSize)at : 0, count};
        if (from) memcpy(h->staging.mapped, from + at, count);
        vkCmdCopyBuffer(h->commands, from ? staging : own, from ? own : staging, 1, &region);
        host_barrier(h);
        host_finish(h);
        if (to && !host_failed(h)) memcpy(to + at, h->staging.mapped, count);
    }
}

static inline void host_write(host *h, const char *name, const void *data, long long bytes) { host_copy(h, name, data, NULL, bytes); }
static inline void host_read(host *h, const char *name, void *data, long long bytes) { host_copy(h, name, NULL, data, bytes); }
