#include "runner/vulkan_api.h"

#include <algorithm>
#include <mutex>

namespace loopscope::runner {
namespace {

constexpr std::size_t mostLogBytes = 8000;

std::string errorName(VkResult result) {
#define NAMED(error)                                                                                                   \
    case error: return #error
    switch (result) {
        NAMED(VK_ERROR_OUT_OF_HOST_MEMORY);
        NAMED(VK_ERROR_OUT_OF_DEVICE_MEMORY);
        NAMED(VK_ERROR_INITIALIZATION_FAILED);
        NAMED(VK_ERROR_DEVICE_LOST);
        NAMED(VK_ERROR_MEMORY_MAP_FAILED);
        NAMED(VK_ERROR_LAYER_NOT_PRESENT);
        NAMED(VK_ERROR_EXTENSION_NOT_PRESENT);
        NAMED(VK_ERROR_FEATURE_NOT_PRESENT);
        NAMED(VK_ERROR_INCOMPATIBLE_DRIVER);
        NAMED(VK_ERROR_TOO_MANY_OBJECTS);
        NAMED(VK_ERROR_FORMAT_NOT_SUPPORTED);
        NAMED(VK_ERROR_FRAGMENTED_POOL);
        NAMED(VK_ERROR_UNKNOWN);
        NAMED(VK_ERROR_OUT_OF_POOL_MEMORY);
        NAMED(VK_ERROR_FRAGMENTATION);
        NAMED(VK_ERROR_VALIDATION_FAILED_EXT);
        NAMED(VK_ERROR_INVALID_SHADER_NV);
    default: return std::to_string(result);
    }
#undef NAMED
}

bool lacksMemory(VkResult result) {
    return result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

Message likelyCauseOf(VkResult result) {
    if (lacksMemory(result))
        return message("The arrays may be too large for the memory that is free: try smaller sizes.");
    switch (result) {
    case VK_ERROR_DEVICE_LOST:
        return message("The driver has reset the device, most often because a dispatch ran for seconds or reached "
                       "outside its memory: try smaller sizes. The next run opens the device anew.");
    case VK_ERROR_INITIALIZATION_FAILED:
        return message("The device may be busy, or closed to this user: vulkaninfo shows whether it opens.");
    case VK_ERROR_EXTENSION_NOT_PRESENT:
    case VK_ERROR_FEATURE_NOT_PRESENT:
    case VK_ERROR_FORMAT_NOT_SUPPORTED:
        return message("The driver lacks something that it announces: try a newer one.");
    default: return message("This is likely a fault of the driver: try another device.");
    }
}

[[noreturn]] void failWith(VkResult result, const char* call, const Message& likely, const std::string& log,
                           Failure::Cause cause) {
    fail({.kind = Failure::Kind::Device,
          .message = message("Vulkan's %1 failed with %2. %3", call, errorName(result), likely),
          .detail = log,
          .cause = cause});
}

} // namespace

void checkVulkan(VkResult result, const char* call) {
    if (result < 0)
        failWith(result, call, likelyCauseOf(result), {}, Failure::Cause::Other);
}

void checkVulkanBuild(VkResult result, const char* call, const std::string& log) {
    if (lacksMemory(result))
        failWith(result, call, message("The code may be too large for the driver's compiler: try less unrolling."), log,
                 Failure::Cause::CodeSize);
    if (result < 0)
        failWith(result, call,
                 message("The driver's compiler rejects the shader: try less unrolling or staging, or another device."),
                 log, Failure::Cause::Other);
}

/// Drivers may report from threads of their own.
struct VulkanInstance::Reports {
    std::mutex mutex;
    std::string log;
    std::string misuse;
};

VulkanInstance::VulkanInstance()
    : addressOf_(loader_.find<std::remove_pointer_t<PFN_vkGetInstanceProcAddr>>("vkGetInstanceProcAddr")),
      reports_(std::make_shared<Reports>()) {
    const char* const reporting = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    const bool canListen = std::ranges::any_of(
        queryList(VkExtensionProperties{},
                  find<PFN_vkEnumerateInstanceExtensionProperties>("vkEnumerateInstanceExtensionProperties"), nullptr),
        [&](const VkExtensionProperties& each) { return std::string_view(each.extensionName) == reporting; });
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "Loopscope", .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &application,
                                    .enabledExtensionCount = canListen ? 1U : 0U,
                                    .ppEnabledExtensionNames = &reporting};
    VkInstance made = VK_NULL_HANDLE;
    checkVulkan(find<PFN_vkCreateInstance>("vkCreateInstance")(&info, nullptr, &made), "vkCreateInstance");
    const auto destroy = reinterpret_cast<PFN_vkDestroyInstance>(addressOf_(made, "vkDestroyInstance"));
    instance_ = {made, [destroy](VkInstance old) { destroy(old, nullptr); }};
    if (canListen)
        listen();
}

void VulkanInstance::listen() {
    const VkDebugUtilsMessengerCreateInfoEXT info{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                  .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                     VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                  .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                                                                 VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                  .pfnUserCallback = hear,
                                                  .pUserData = reports_.get()};
    VkDebugUtilsMessengerEXT made = VK_NULL_HANDLE;
    if (find<PFN_vkCreateDebugUtilsMessengerEXT>("vkCreateDebugUtilsMessengerEXT")(instance_, &info, nullptr, &made) <
        0)
        return;
    messenger_ = {made, [this](VkDebugUtilsMessengerEXT old) {
                      find<PFN_vkDestroyDebugUtilsMessengerEXT>("vkDestroyDebugUtilsMessengerEXT")(instance_, old,
                                                                                                   nullptr);
                  }};
}

VkBool32 VulkanInstance::hear(VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT types,
                              const VkDebugUtilsMessengerCallbackDataEXT* data, void* reports) {
    Reports& heard = *static_cast<Reports*>(reports);
    const std::scoped_lock lock(heard.mutex);
    const bool isMisuse = severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT &&
                          (types & VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT) != 0;
    if (std::string& text = isMisuse ? heard.misuse : heard.log; text.size() < mostLogBytes)
        text.append(data->pMessage).append("\n");
    return VK_FALSE;
}

void VulkanInstance::requireValidUse() const {
    const std::scoped_lock lock(reports_->mutex);
    if (!reports_->misuse.empty())
        fail({.kind = Failure::Kind::Device,
              .message = message("Vulkan's validation layer reports an error, so no result of this run is trusted."),
              .detail = reports_->misuse});
}

std::string VulkanInstance::takeLog() const {
    const std::scoped_lock lock(reports_->mutex);
    return std::exchange(reports_->log, {});
}

} // namespace loopscope::runner
