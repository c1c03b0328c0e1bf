// Stands in for the Vulkan loader, passes every call on to REAL_LOADER, and adds the traits that SHIM_TRAIT names.
// So the tests can meet what lavapipe never does. Of two replacements of a function, the later one counts.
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

static VkResult countOneExecutable(VkDevice device, const VkPipelineInfoKHR* pipeline, uint32_t* count, void* list) {
    *count = 1;
    return VK_SUCCESS;
}

static VkResult countNoExecutable(VkDevice device, const VkPipelineInfoKHR* pipeline, uint32_t* count, void* list) {
    *count = 0;
    return VK_SUCCESS;
}

static void poseAsGpu(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
    REAL(vkGetPhysicalDeviceProperties)(device, properties);
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

static void limitAllocations(VkPhysicalDevice device, VkPhysicalDeviceProperties2* properties) {
    REAL(vkGetPhysicalDeviceProperties2)(device, properties);
    for (VkBaseOutStructure* link = properties->pNext; link != NULL; link = link->pNext)
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES)
            ((VkPhysicalDeviceMaintenance3Properties*)link)->maxMemoryAllocationSize = 4096;
}

static VkResult allocateWithinLimit(VkDevice device, const VkMemoryAllocateInfo* info,
                                    const VkAllocationCallbacks* allocator, VkDeviceMemory* made) {
    return info->allocationSize > 4096 ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                       : REAL(vkAllocateMemory)(device, info, allocator, made);
}

static void offerOnlyNarrowStorage(VkPhysicalDevice device, VkPhysicalDeviceFeatures2* features) {
    REAL(vkGetPhysicalDeviceFeatures2)(device, features);
    features->features.shaderFloat64 = features->features.shaderInt64 = VK_FALSE;
    for (VkBaseOutStructure* link = features->pNext; link != NULL; link = link->pNext)
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES) {
            VkPhysicalDeviceShaderFloat16Int8Features* arithmetic = (void*)link;
            arithmetic->shaderFloat16 = arithmetic->shaderInt8 = VK_FALSE;
        }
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
    {"statistics", "vkGetPipelineExecutablePropertiesKHR", countOneExecutable},
    {"no executables", "vkGetPipelineExecutablePropertiesKHR", countNoExecutable},
    {"no executables", "vkGetPipelineExecutableStatisticsKHR", abort},
    {"a GPU", "vkGetPhysicalDeviceProperties", poseAsGpu},
    {"small allocations", "vkGetPhysicalDeviceProperties2", limitAllocations},
    {"small allocations", "vkAllocateMemory", allocateWithinLimit},
    {"32-bit arithmetic", "vkGetPhysicalDeviceFeatures2", offerOnlyNarrowStorage},
};

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance asked, const char* name) {
    instance = asked;
    for (size_t at = sizeof replacements / sizeof *replacements; at-- > 0;)
        if (strstr(getenv("SHIM_TRAIT"), replacements[at].trait) != NULL && strcmp(name, replacements[at].name) == 0)
            return (PFN_vkVoidFunction)replacements[at].function;
    return realFunction(name);
}
