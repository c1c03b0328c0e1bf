// The Vulkan loader, opened at run time so that a machine without one only lacks those devices.
#pragma once

#include "ir/result.h"
#include "runner/posix.h"

#include <functional>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

namespace loopscope::runner {

/// Fails with Kind::Device, naming the call, the error and a likely cause, if `result` is an error.
void checkVulkan(VkResult result, const char* call);
/// The same for a call that compiles code, where a lack of memory means that the code is too large.
void checkVulkanBuild(VkResult result, const char* call, const std::string& log);

/// Owns a handle.
template <class Handle>
class Owned {
public:
    Owned() = default;
    Owned(Handle handle, std::function<void(Handle)> destroy) : handle_(handle), destroy_(std::move(destroy)) {}
    Owned(Owned&& other) noexcept { swap(other); }
    Owned& operator=(Owned other) noexcept {
        swap(other);
        return *this;
    }
    ~Owned() {
        if (destroy_)
            destroy_(handle_);
    }

    operator Handle() const { return handle_; }
    /// For calls that take arrays of handles.
    const Handle* address() const { return &handle_; }

private:
    void swap(Owned& other) noexcept {
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
    }

    Handle handle_ = VK_NULL_HANDLE;
    std::function<void(Handle)> destroy_;
};

/// The list that a `vkEnumerate…` or `vkGet…` function gives for these leading arguments. Each item starts as `blank`.
template <class Item, class Query, class... Arguments>
std::vector<Item> queryList(const Item& blank, Query query, const Arguments&... arguments) {
    std::uint32_t count = 0;
    query(arguments..., &count, nullptr);
    std::vector<Item> items(count, blank);
    if (count > 0)
        query(arguments..., &count, items.data());
    items.resize(count);
    return items;
}

/// Links a structure into the chain that starts at `head`.
template <class Head, class Link>
void chain(Head& head, Link& link) {
    link.pNext = const_cast<void*>(std::exchange(head.pNext, &link));
}

/// An instance of Vulkan 1.1. Constructing it fails if there is no loader or no driver.
class VulkanInstance {
public:
    VulkanInstance();
    VulkanInstance(const VulkanInstance&) = delete;
    VulkanInstance& operator=(const VulkanInstance&) = delete;

    VkInstance instance() const { return instance_; }
    /// Null for a function of a missing extension.
    template <class Function>
    Function find(const char* name) const {
        return reinterpret_cast<Function>(addressOf_(instance_, name));
    }

    /// Fails if a validation layer, which only the environment can turn on, has reported an error.
    void requireValidUse() const;
    /// What the driver and layers have said since the last call.
    std::string takeLog() const;

private:
    struct Reports;
    static VKAPI_ATTR VkBool32 VKAPI_CALL hear(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                               VkDebugUtilsMessageTypeFlagsEXT types,
                                               const VkDebugUtilsMessengerCallbackDataEXT* data, void* reports);
    void listen();

    SharedLibrary loader_{{"libvulkan.so.1", "libvulkan.so"}};
    PFN_vkGetInstanceProcAddr addressOf_;
    std::shared_ptr<Reports> reports_;
    Owned<VkInstance> instance_;
    Owned<VkDebugUtilsMessengerEXT> messenger_;
};

#define LOOPSCOPE_VULKAN_FUNCTION(name) const PFN_##name name = find<PFN_##name>(#name)

struct VulkanApi : VulkanInstance {
    LOOPSCOPE_VULKAN_FUNCTION(vkEnumeratePhysicalDevices);
    LOOPSCOPE_VULKAN_FUNCTION(vkEnumerateDeviceExtensionProperties);
    LOOPSCOPE_VULKAN_FUNCTION(vkGetPhysicalDeviceProperties);
    LOOPSCOPE_VULKAN_FUNCTION(vkGetPhysicalDeviceProperties2);
    LOOPSCOPE_VULKAN_FUNCTION(vkGetPhysicalDeviceFeatures2);
    LOOPSCOPE_VULKAN_FUNCTION(vkGetPhysicalDeviceMemoryProperties);
    LOOPSCOPE_VULKAN_FUNCTION(vkGetPhysicalDeviceQueueFamilyProperties);
    LOOPSCOPE_VULKAN_FUNCTION(vkCreateDevice);
    LOOPSCOPE_VULKAN_FUNCTION(vkDestroyDevice);
    LOOPSCOPE_VULKAN_FUNCTION(vkGetDeviceQueue);
    LOOPSCOPE_VULKAN_FUNCTION(vkDeviceWaitIdle);
    LOOPSCOPE_VULKAN_FUNCTION(vkCreateShaderModule);
    LOOPSCOPE_VULKAN_FUNCTION(vkCreateDescriptorSetLayout);
    LOOPSCOPE_VULKAN_FUNCTION(vkCreatePipelineLayout);
    LOOPSCOPE_VULKAN_FUNCTION(vkCreatePipelineCache);
    LOOPSCOPE_VULKAN_FUNCTION(vkCreateDescriptorPool);
    LOOPSCOPE_VULKAN_FUNCTION(vkCreateBuffer);
    LOOPSCOPE_VULKAN_FUNCTION(vkCreateImage);
    LOOPSCOPE_VULKAN_FUNCTION(vkCreateImageView);
    LOOPSCOPE_VULKAN_FUNCTION(vkCreateSampler);
    LOOPSCOPE_VULKAN_FUNCTION(vkCreateCommandPool);
    LOOPSCOPE_VULKAN_FUNCTION(vkCreateQueryPool);
    LOOPSCOPE_VULKAN_FUNCTION(vkCreateFence);
    LOOPSCOPE_VULKAN_FUNCTION(vkDestroyShaderModule);
    LOOPSCOPE_VULKAN_FUNCTION(vkDestroyDescriptorSetLayout);
    LOOPSCOPE_VULKAN_FUNCTION(vkDestroyPipelineLayout);
    LOOPSCOPE_VULKAN_FUNCTION(vkDestroyPipelineCache);
    LOOPSCOPE_VULKAN_FUNCTION(vkDestroyDescriptorPool);
    LOOPSCOPE_VULKAN_FUNCTION(vkDestroyBuffer);
    LOOPSCOPE_VULKAN_FUNCTION(vkDestroyImage);
    LOOPSCOPE_VULKAN_FUNCTION(vkDestroyImageView);
    LOOPSCOPE_VULKAN_FUNCTION(vkDestroySampler);
    LOOPSCOPE_VULKAN_FUNCTION(vkDestroyCommandPool);
    LOOPSCOPE_VULKAN_FUNCTION(vkDestroyQueryPool);
    LOOPSCOPE_VULKAN_FUNCTION(vkDestroyFence);
    LOOPSCOPE_VULKAN_FUNCTION(vkCreateComputePipelines);
    LOOPSCOPE_VULKAN_FUNCTION(vkDestroyPipeline);
    LOOPSCOPE_VULKAN_FUNCTION(vkGetPipelineCacheData);
    LOOPSCOPE_VULKAN_FUNCTION(vkGetPipelineExecutablePropertiesKHR);
    LOOPSCOPE_VULKAN_FUNCTION(vkGetPipelineExecutableStatisticsKHR);
    LOOPSCOPE_VULKAN_FUNCTION(vkAllocateDescriptorSets);
    LOOPSCOPE_VULKAN_FUNCTION(vkUpdateDescriptorSets);
    LOOPSCOPE_VULKAN_FUNCTION(vkAllocateMemory);
    LOOPSCOPE_VULKAN_FUNCTION(vkFreeMemory);
    LOOPSCOPE_VULKAN_FUNCTION(vkMapMemory);
    LOOPSCOPE_VULKAN_FUNCTION(vkGetBufferMemoryRequirements);
    LOOPSCOPE_VULKAN_FUNCTION(vkGetImageMemoryRequirements);
    LOOPSCOPE_VULKAN_FUNCTION(vkBindBufferMemory);
    LOOPSCOPE_VULKAN_FUNCTION(vkBindImageMemory);
    LOOPSCOPE_VULKAN_FUNCTION(vkAllocateCommandBuffers);
    LOOPSCOPE_VULKAN_FUNCTION(vkResetCommandPool);
    LOOPSCOPE_VULKAN_FUNCTION(vkBeginCommandBuffer);
    LOOPSCOPE_VULKAN_FUNCTION(vkEndCommandBuffer);
    LOOPSCOPE_VULKAN_FUNCTION(vkCmdBindPipeline);
    LOOPSCOPE_VULKAN_FUNCTION(vkCmdBindDescriptorSets);
    LOOPSCOPE_VULKAN_FUNCTION(vkCmdPushConstants);
    LOOPSCOPE_VULKAN_FUNCTION(vkCmdDispatch);
    LOOPSCOPE_VULKAN_FUNCTION(vkCmdPipelineBarrier);
    LOOPSCOPE_VULKAN_FUNCTION(vkCmdCopyBuffer);
    LOOPSCOPE_VULKAN_FUNCTION(vkCmdResetQueryPool);
    LOOPSCOPE_VULKAN_FUNCTION(vkCmdWriteTimestamp);
    LOOPSCOPE_VULKAN_FUNCTION(vkQueueSubmit);
    LOOPSCOPE_VULKAN_FUNCTION(vkWaitForFences);
    LOOPSCOPE_VULKAN_FUNCTION(vkResetFences);
    LOOPSCOPE_VULKAN_FUNCTION(vkGetQueryPoolResults);
};

#undef LOOPSCOPE_VULKAN_FUNCTION

} // namespace loopscope::runner
