// Finds and opens a Vulkan 1.1 device, and submits commands to it.
#pragma once

#include "host.h"

#include <vulkan/vulkan.h>

enum { HOST_MOST_QUEUED = 256 };

typedef struct {
    const char *name;
    int is_image;
    long long width, height; // A buffer's width is in bytes.
    VkDeviceMemory memory;
    VkBuffer buffer;
    char *mapped;
    VkImage image;
    VkImageView view;
    VkImageLayout layout;
} host_memory;

typedef struct {
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    host_memory uniform;
    int is_bound; // Its set has been filled since the last host_end.
    double timed_groups, seconds; // Of the last dispatch that host_pace waited for.
} host_pipeline;

struct host {
    host_state state;
    VkInstance instance;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFloatControlsProperties floats;
    VkPhysicalDeviceFeatures2 features;
    VkPhysicalDevice16BitStorageFeatures storage16;
    VkPhysicalDevice8BitStorageFeatures storage8;
    VkPhysicalDeviceShaderFloat16Int8Features arithmetic;
    uint32_t family, stamp_bits;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkQueryPool stamps;
    VkSampler sampler;
    int is_recording, queued;
    double queued_seconds; // An estimate.
    uint32_t stamp_count;
    host_memory staging, memories[HOST_MEMORIES];
    host_pipeline pipelines[HOST_KERNELS];
};

static inline const char *host_error_name(VkResult result) {
#define HOST_NAME(error) case error: return #error
    switch (result) {
        HOST_NAME(VK_ERROR_OUT_OF_HOST_MEMORY);
        HOST_NAME(VK_ERROR_OUT_OF_DEVICE_MEMORY);
        HOST_NAME(VK_ERROR_INITIALIZATION_FAILED);
        HOST_NAME(VK_ERROR_DEVICE_LOST);
        HOST_NAME(VK_ERROR_FEATURE_NOT_PRESENT);
        HOST_NAME(VK_ERROR_INCOMPATIBLE_DRIVER);
    default: return "an error";
    }
#undef HOST_NAME
}

static inline int host_check(host *h, VkResult result, const char *call) {
    if (result != VK_SUCCESS) host_fail(h, "%s failed with %s (%d).", call, host_error_name(result), (int)result);
    return !host_failed(h);
}

/// Makes the call unless there has been an error, and tells whether all is still well.
#define HOST_TRY(h, function, ...) (!host_failed(h) && host_check(h, function(__VA_ARGS__), #function))

/// Of the queues that compute, one with time stamps if there is any. 0 if there is none.
static inline int host_choose_queue(VkPhysicalDevice device, uint32_t *family, uint32_t *stamp_bits) {
    VkQueueFamilyProperties families[16];
    uint32_t count = 16;
    int found = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    for (uint32_t each = 0; each < count; each++) {
        if (!(families[each].queueFlags & VK_QUEUE_COMPUTE_BIT) || (found && *stamp_bits > 0)) continue;
        found = 1;
        *family = each;
        *stamp_bits = families[each].timestampValidBits;
    }
    return found;
}

/// Finds a device with `wanted` in its name, or any if that is null. A GPU comes first.
static inline void host_find(host *h, const char *wanted) {
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkInstance instance;
    if (!HOST_TRY(h, vkCreateInstance, &info, NULL, &instance)) return;
    h->instance = instance;
    VkPhysicalDevice devices[32];
    uint32_t count = 32;
    if (vkEnumeratePhysicalDevices(instance, &count, devices) < 0) count = 0;
    for (uint32_t each = 0; each < count; each++) {
        VkPhysicalDeviceProperties facts;
        vkGetPhysicalDeviceProperties(devices[each], &facts);
        const int is_better = !h->physical || (h->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU &&
                                               facts.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU);
        if (!is_better || facts.apiVersion < VK_API_VERSION_1_1 || (wanted && !device_name_has(facts.deviceName, wanted)) ||
            !host_choose_queue(devices[each], &h->family, &h->stamp_bits))
            continue;
        h->physical = devices[each];
        h->properties = facts;
        strcpy(h->state.name, facts.deviceName);
    }
    if (!h->physical) host_fail(h, "There is no Vulkan 1.1 device%s%s.", wanted ? " named " : "", wanted ? wanted : "");
}

static inline int host_has_extension(const host *h, const char *name) {
    uint32_t count = 0;
    int found = 0;
    vkEnumerateDeviceExtensionProperties(h->physical, NULL, &count, NULL);
    VkExtensionProperties *all = calloc(count + 1, sizeof *all);
    if (all && vkEnumerateDeviceExtensionProperties(h->physical, NULL, &count, all) >= 0)
        for (uint32_t each = 0; each < count; each++) found |= strcmp(all[each].extensionName, name) == 0;
    free(all);
    return found;
}

/// With all those features that the shaders may use.
static inline void host_create_device(host *h) {
    const char *extensions[3];
    uint32_t count = 0;
    h->storage16.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES;
    h->features = (VkPhysicalDeviceFeatures2){.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &h->storage16};
    if (host_has_extension(h, extensions[count] = VK_KHR_8BIT_STORAGE_EXTENSION_NAME)) {
        h->storage8.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_8BIT_STORAGE_FEATURES;
        h->storage8.pNext = h->features.pNext;
        h->features.pNext = &h->storage8;
        count++;
    }
    if (host_has_extension(h, extensions[count] = VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME)) {
        h->arithmetic.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES;
        h->arithmetic.pNext = h->features.pNext;
        h->features.pNext = &h->arithmetic;
        count++;
    }
    if (host_has_extension(h, extensions[count] = VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME)) {
        VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &h->floats};
        h->floats.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES;
        vkGetPhysicalDeviceProperties2(h->physical, &all);
        count++;
    }
    vkGetPhysicalDeviceFeatures2(h->physical, &h->features);
    // Others, such as robust access, would slow the code down.
    h->features.features = (VkPhysicalDeviceFeatures){.shaderFloat64 = h->features.features.shaderFloat64,
                                                      .shaderInt64 = h->features.features.shaderInt64};
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = h->family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = &h->features,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = count,
                                     .ppEnabledExtensionNames = extensions};
    VkDevice device;
    if (!HOST_TRY(h, vkCreateDevice, h->physical, &info, NULL, &device)) return;
    h->device = device;
    vkGetDeviceQueue(device, h->family, 0, &h->queue);

    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = h->family};
    const VkSamplerCreateInfo sampler = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    const VkQueryPoolCreateInfo stamps = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = 2 * HOST_MOST_QUEUED};
    if (!HOST_TRY(h, vkCreateCommandPool, device, &pool, NULL, &h->pool) ||
        !HOST_TRY(h, vkCreateSampler, device, &sampler, NULL, &h->sampler))
        return;
    const VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = h->pool, .commandBufferCount = 1};
    if (HOST_TRY(h, vkAllocateCommandBuffers, device, &commands, &h->commands) && h->state.is_timed && h->stamp_bits > 0)
        (void)HOST_TRY(h, vkCreateQueryPool, device, &stamps, NULL, &h->stamps);
}

/// Whether commands can be recorded now.
static inline int host_record(host *h) {
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (!h->is_recording)
        h->is_recording = HOST_TRY(h, vkResetCommandPool, h->device, h->pool, 0) && HOST_TRY(h, vkBeginCommandBuffer, h->commands, &info);
    return !host_failed(h);
}

/// All that follows sees what the commands so far have written.
static inline void host_barrier(host *h) {
    const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkAccessFlags writes = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
    const VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = writes,
        .dstAccessMask = writes | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(h->commands, stages, stages | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
}

/// Runs the recorded commands, even after an error, as the images' layouts count on them. Adds up the dispatches' times.
static inline void host_finish(host *h) {
    const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &h->commands};
    const uint32_t count = h->stamp_count;
    if (!h->is_recording) return;
    h->is_recording = h->queued = 0;
    h->stamp_count = 0;
    h->queued_seconds = 0;
    VkResult result = vkEndCommandBuffer(h->commands);
    if (result == VK_SUCCESS) result = vkQueueSubmit(h->queue, 1, &submit, VK_NULL_HANDLE);
    if (result == VK_SUCCESS) result = vkQueueWaitIdle(h->queue);
    uint64_t ticks[2 * HOST_MOST_QUEUED];
    if (!host_check(h, result, "Running the commands") || count == 0 ||
        !HOST_TRY(h, vkGetQueryPoolResults, h->device, h->stamps, 0, count, sizeof ticks, ticks, sizeof *ticks,
                  VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT))
        return;
    const uint64_t mask = h->stamp_bits >= 64 ? UINT64_MAX : ((uint64_t)1 << h->stamp_bits) - 1;
    for (uint32_t at = 0; at < count; at += 2)
        h->state.seconds += 1e-9 * h->properties.limits.timestampPeriod * (double)((ticks[at + 1] - ticks[at]) & mask);
}
