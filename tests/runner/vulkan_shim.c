// Stands in for the Vulkan loader, passes every call on to REAL_LOADER, and adds the one trait that SHIM_TRAIT names.
// So the tests can meet what lavapipe never does.
#define VK_NO_PROTOTYPES
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan_core.h>

static VkInstance instance;

static PFN_vkVoidFunction realFunction(const char* name) {
    void* loader = dlopen(REAL_LOADER, RTLD_NOW);
    return ((PFN_vkGetInstanceProcAddr)dlsym(loader, "vkGetInstanceProcAddr"))(instance, name);
}
#define REAL(name) ((PFN_##name)realFunction(#name))

static void doNothing(void) {}

static VkResult runOutOfMemory(void) {
    return VK_ERROR_OUT_OF_HOST_MEMORY;
}

static VkResult loseDevice(void) {
    return VK_ERROR_DEVICE_LOST;
}

static void listQueuesWithoutStamps(VkPhysicalDevice device, uint32_t* count, VkQueueFamilyProperties* families) {
    REAL(vkGetPhysicalDeviceQueueFamilyProperties)(device, count, families);
    for (uint32_t at = 0; families != NULL && at < *count; ++at)
        families[at].timestampValidBits = 0;
}

static VkResult listWithStatistics(VkPhysicalDevice device, const char* layer, uint32_t* count,
                                   VkExtensionProperties* extensions) {
    const VkResult result = REAL(vkEnumerateDeviceExtensionProperties)(device, layer, count, extensions);
    if (extensions != NULL)
        strcpy(extensions[*count].extensionName, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
    ++*count;
    return result;
}

static void offerStatistics(VkPhysicalDevice device, VkPhysicalDeviceFeatures2* features) {
    REAL(vkGetPhysicalDeviceFeatures2)(device, features);
    for (VkBaseOutStructure* link = features->pNext; link != NULL; link = link->pNext)
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR)
            ((VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR*)link)->pipelineExecutableInfo = VK_TRUE;
}

static VkResult openPlainDevice(VkPhysicalDevice device, const VkDeviceCreateInfo* info,
                                const VkAllocationCallbacks* allocator, VkDevice* made) {
    VkDeviceCreateInfo plain = *info;
    plain.pNext = NULL;
    plain.enabledExtensionCount = 0;
    return REAL(vkCreateDevice)(device, &plain, allocator, made);
}

static VkResult giveStatistics(VkDevice device, const VkPipelineExecutableInfoKHR* executable, uint32_t* count,
                               VkPipelineExecutableStatisticKHR* statistics) {
    *count = 2;
    for (int at = 0; statistics != NULL && at < 2; ++at) {
        strcpy(statistics[at].name, at == 0 ? "SGPRs" : "VGPRs");
        statistics[at].format = VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR;
        statistics[at].value.u64 = at == 0 ? 7 : 24;
    }
    return VK_SUCCESS;
}

static const struct {
    const char* trait;
    const char* name;
    void* function;
} replacements[] = {
    {"no barriers", "vkCmdPipelineBarrier", doNothing},
    {"small compiler", "vkCreateComputePipelines", runOutOfMemory},
    {"small memory", "vkAllocateMemory", runOutOfMemory},
    {"device loss", "vkQueueSubmit", loseDevice},
    {"no stamps", "vkGetPhysicalDeviceQueueFamilyProperties", listQueuesWithoutStamps},
    {"no stamps", "vkCmdWriteTimestamp", abort},
    {"statistics", "vkEnumerateDeviceExtensionProperties", listWithStatistics},
    {"statistics", "vkGetPhysicalDeviceFeatures2", offerStatistics},
    {"statistics", "vkCreateDevice", openPlainDevice},
    {"statistics", "vkGetPipelineExecutableStatisticsKHR", giveStatistics},
};

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance asked, const char* name) {
    instance = asked;
    for (size_t at = 0; at < sizeof replacements / sizeof *replacements; ++at)
        if (strcmp(getenv("SHIM_TRAIT"), replacements[at].trait) == 0 && strcmp(name, replacements[at].name) == 0)
            return (PFN_vkVoidFunction)replacements[at].function;
    return realFunction(name);
}
