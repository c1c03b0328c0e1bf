// Runs compute shaders on a Vulkan 1.1 device. HOST_KERNELS and HOST_MEMORIES say how many of each there are at most.
//
// A shader's buffers and images are bound in set 0, in the order of its arguments. Its values are push constants. If
// 128 bytes cannot hold them, all but the last sixteen are in a uniform buffer at the next binding.
#pragma once

#include "vulkan_memory.h"
#include "vulkan_shader.h"

#include <time.h>

enum { HOST_MOST_PUSHED_BYTES = 128, HOST_ALWAYS_PUSHED = 16 };

/// Refuses what the device lacks, as a driver need not.
static inline void host_check_shader(host *h, const host_kernel *kernel, const shader_module *module) {
    const VkPhysicalDeviceLimits *limits = &h->properties.limits;
    const struct { uint32_t capability; VkBool32 is_there; const char *name; } features[] = {
        {SHADER_FLOAT64, h->features.features.shaderFloat64, "doubles"},
        {SHADER_INT64, h->features.features.shaderInt64, "64-bit integers"},
        {SHADER_FLOAT16, h->arithmetic.shaderFloat16, "half arithmetic"},
        {SHADER_STORAGE16, h->storage16.storageBuffer16BitAccess, "buffers of 16-bit cells"},
        {SHADER_STORAGE8, h->storage8.storageBuffer8BitAccess, "buffers of 8-bit cells"}};
    for (size_t each = 0; each < sizeof features / sizeof *features; each++)
        if (!features[each].is_there && shader_find(module, SHADER_CAPABILITY, 1, features[each].capability))
            host_fail(h, "%s needs %s, which the device lacks.", kernel->name, features[each].name);
    const size_t *group = kernel->group;
    if (group[0] * group[1] * group[2] > limits->maxComputeWorkGroupInvocations || group[0] > limits->maxComputeWorkGroupSize[0] ||
        group[1] > limits->maxComputeWorkGroupSize[1] || group[2] > limits->maxComputeWorkGroupSize[2])
        host_fail(h, "%s needs groups of %zu x %zu x %zu, which is more than the device allows.", kernel->name, group[0], group[1], group[2]);
    if (kernel->local_bytes > (long long)limits->maxComputeSharedMemorySize)
        host_fail(h, "%s needs %lld bytes of shared memory, but the device has %u.", kernel->name, kernel->local_bytes,
                  limits->maxComputeSharedMemorySize);
}

/// Each pipeline is made at its first dispatch.
static inline void host_build(host *h, const host_schedule *code) {
    h->state.code = code;
    if (!host_failed(h)) host_create_device(h);
    for (int each = 0; each < code->kernel_count && !host_failed(h); each++) {
        const shader_module module = shader_copy(code->kernels[each].spirv, code->kernels[each].spirv_bytes);
        if (module.words) host_check_shader(h, &code->kernels[each], &module);
        free(module.words);
    }
    h->state.is_open = !host_failed(h);
}

static inline void host_release_pipeline(host *h, host_pipeline *pipeline) {
    host_release(h, &pipeline->uniform);
    vkDestroyDescriptorPool(h->device, pipeline->pool, NULL);
    vkDestroyPipeline(h->device, pipeline->pipeline, NULL);
    vkDestroyPipelineLayout(h->device, pipeline->layout, NULL);
    vkDestroyDescriptorSetLayout(h->device, pipeline->set_layout, NULL);
    memset(pipeline, 0, sizeof *pipeline);
}

static inline void host_close(host *h) {
    if (h->device) {
        for (int each = 0; each < HOST_KERNELS; each++) host_release_pipeline(h, &h->pipelines[each]);
        for (int each = 0; each < HOST_MEMORIES; each++) host_release(h, &h->memories[each]);
        host_release(h, &h->staging);
        vkDestroySampler(h->device, h->sampler, NULL);
        vkDestroyQueryPool(h->device, h->stamps, NULL);
        vkDestroyCommandPool(h->device, h->pool, NULL);
        vkDestroyDevice(h->device, NULL);
    }
    if (h->instance) vkDestroyInstance(h->instance, NULL);
}

/// Puts the values from number `first` to before `end` in a block, unless that is null. Gives its size.
static inline uint32_t host_lay_out(int count, const host_argument *arguments, int first, int end, char *block) {
    size_t bytes = 0;
    for (int at = 0, number = 0; at < count; at++) {
        const host_argument *each = &arguments[at];
        if (each->kind != HOST_IS_VALUE || number++ < first || number > end) continue;
        bytes = (bytes + each->bytes - 1) / each->bytes * each->bytes;
        if (block) memcpy(block + bytes, each->value, each->bytes);
        bytes += each->bytes;
    }
    return (uint32_t)bytes;
}

/// The number of values that are not pushed.
static inline int host_uniform_values(int count, const host_argument *arguments) {
    int values = 0;
    for (int at = 0; at < count; at++) values += arguments[at].kind == HOST_IS_VALUE;
    return host_lay_out(count, arguments, 0, count, NULL) > HOST_MOST_PUSHED_BYTES ? values - HOST_ALWAYS_PUSHED : 0;
}

static inline VkDescriptorType host_descriptor_type(host_kind kind) {
    return kind == HOST_IS_BUFFER          ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
           : kind == HOST_IS_READ_IMAGE    ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
           : kind == HOST_IS_WRITTEN_IMAGE ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                                           : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
}

static inline void host_make_set(host *h, const host_kernel *kernel, host_pipeline *pipeline, int count, const host_argument *arguments) {
    const VkPhysicalDeviceLimits *limits = &h->properties.limits;
    const uint32_t uniform = host_lay_out(count, arguments, 0, host_uniform_values(count, arguments), NULL);
    VkDescriptorSetLayoutBinding bindings[HOST_MEMORIES + 1];
    VkDescriptorPoolSize sizes[HOST_MEMORIES + 1];
    uint32_t used = 0, of_kind[HOST_IS_LOCAL] = {0};
    for (int at = 0; at < count + (uniform > 0); at++) {
        if (at < count && !arguments[at].memory) continue;
        const host_kind kind = at < count ? arguments[at].kind : HOST_IS_VALUE;
        bindings[used] = (VkDescriptorSetLayoutBinding){used, host_descriptor_type(kind), 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
        sizes[used++] = (VkDescriptorPoolSize){host_descriptor_type(kind), 1};
        of_kind[kind]++;
    }
    if (of_kind[HOST_IS_BUFFER] > limits->maxPerStageDescriptorStorageBuffers ||
        of_kind[HOST_IS_READ_IMAGE] > host_min(limits->maxPerStageDescriptorSampledImages, limits->maxPerStageDescriptorSamplers) ||
        of_kind[HOST_IS_WRITTEN_IMAGE] > limits->maxPerStageDescriptorStorageImages)
        host_fail(h, "%s uses more buffers or images than the device allows.", kernel->name);
    const VkDescriptorSetLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = used, .pBindings = bindings};
    const VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = used, .pPoolSizes = sizes};
    if (!HOST_TRY(h, vkCreateDescriptorSetLayout, h->device, &layout, NULL, &pipeline->set_layout) || used == 0 ||
        !HOST_TRY(h, vkCreateDescriptorPool, h->device, &pool, NULL, &pipeline->pool))
        return;
    const VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                             .descriptorPool = pipeline->pool,
                                             .descriptorSetCount = 1,
                                             .pSetLayouts = &pipeline->set_layout};
    if (HOST_TRY(h, vkAllocateDescriptorSets, h->device, &set, &pipeline->set) && uniform > 0)
        host_make_buffer(h, &pipeline->uniform, uniform, 0);
}

static inline void host_make_pipeline(host *h, const host_kernel *kernel, host_pipeline *pipeline, uint32_t pushed) {
    shader_module module = shader_copy(kernel->spirv, kernel->spirv_bytes);
    if (module.words) shader_control_floats(&module, &h->floats, h->state.code->is_strict);
    else host_fail(h, "There is no memory for the shader %s.", kernel->name);
    const VkShaderModuleCreateInfo code = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = 4 * module.count, .pCode = module.words};
    const VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &pipeline->set_layout,
                                               .pushConstantRangeCount = pushed > 0,
                                               .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, pushed}};
    VkShaderModule shader;
    if (HOST_TRY(h, vkCreatePipelineLayout, h->device, &layout, NULL, &pipeline->layout) &&
        HOST_TRY(h, vkCreateShaderModule, h->device, &code, NULL, &shader)) {
        const VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                                  .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                            .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                            .module = shader,
                                                            .pName = "main"},
                                                  .layout = pipeline->layout};
        (void)HOST_TRY(h, vkCreateComputePipelines, h->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline->pipeline);
        vkDestroyShaderModule(h->device, shader, NULL);
    }
    free(module.words);
}

static inline void host_bind(host *h, const host_pipeline *pipeline, uint32_t binding, host_kind kind, const host_memory *memory) {
    const VkWriteDescriptorSet update = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = pipeline->set,
                                         .dstBinding = binding,
                                         .descriptorCount = 1,
                                         .descriptorType = host_descriptor_type(kind),
                                         .pImageInfo = &(VkDescriptorImageInfo){h->sampler, memory->view, host_layout_for(kind)},
                                         .pBufferInfo = &(VkDescriptorBufferInfo){memory->buffer, 0, VK_WHOLE_SIZE}};
    vkUpdateDescriptorSets(h->device, 1, &update, 0, NULL);
}

/// A GPU's watchdog times all that is submitted at once, so that is kept to about a tenth of a second. To know what a
/// kernel takes, its first dispatch is waited for, and so is one with over twice the groups.
static inline void host_pace(host *h, host_pipeline *pipeline, double groups) {
    h->queued_seconds += pipeline->seconds;
    if (groups > 2 * pipeline->timed_groups) {
        struct timespec start, end;
        timespec_get(&start, TIME_UTC);
        host_finish(h);
        timespec_get(&end, TIME_UTC);
        pipeline->seconds = (double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec);
        pipeline->timed_groups = groups;
    } else if (++h->queued == HOST_MOST_QUEUED || h->queued_seconds > 0.1) {
        host_finish(h);
    }
}

/// Runs kernel number `index` on so many groups.
static inline void host_dispatch(host *h, int index, long long x, long long y, long long z, int count,
                                 const host_argument *arguments) {
    if (!host_has_work(h, x, y, z)) return;
    const host_kernel *kernel = &h->state.code->kernels[index];
    const uint32_t *most = h->properties.limits.maxComputeWorkGroupCount;
    if (x > most[0] || y > most[1] || z > most[2])
        host_fail(h, "%s needs %lld x %lld x %lld groups, but the device allows %u x %u x %u.", kernel->name, x, y, z, most[0], most[1], most[2]);
    char values[HOST_MOST_PUSHED_BYTES] = {0};
    const int uniform = host_uniform_values(count, arguments);
    const uint32_t pushed = host_lay_out(count, arguments, uniform, count, values);
    host_pipeline *pipeline = &h->pipelines[index];
    if (!pipeline->pipeline) {
        host_release_pipeline(h, pipeline);
        host_make_set(h, kernel, pipeline, count, arguments);
        host_make_pipeline(h, kernel, pipeline, pushed);
    }
    if (!host_record(h)) return;

    uint32_t binding = 0;
    for (int at = 0; at < count; at++) {
        if (!arguments[at].memory) continue;
        host_memory *memory = host_memory_named(h, arguments[at].memory, arguments[at].kind != HOST_IS_BUFFER);
        if (memory->is_image) host_prepare_image(h, memory, arguments[at].kind);
        if (!pipeline->is_bound) host_bind(h, pipeline, binding++, arguments[at].kind, memory);
    }
    if (!pipeline->is_bound && uniform > 0) {
        host_lay_out(count, arguments, 0, uniform, pipeline->uniform.mapped);
        host_bind(h, pipeline, binding, HOST_IS_VALUE, &pipeline->uniform);
    }
    pipeline->is_bound = 1;
    vkCmdBindPipeline(h->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->pipeline);
    if (pipeline->set) vkCmdBindDescriptorSets(h->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->layout, 0, 1, &pipeline->set, 0, NULL);
    if (pushed > 0) vkCmdPushConstants(h->commands, pipeline->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, pushed, values);

    // A stamp at the top of the pipe would not wait for the dispatch before.
    const int is_stamped = h->stamps && !kernel->converts;
    if (is_stamped) vkCmdResetQueryPool(h->commands, h->stamps, h->stamp_count, 2);
    if (is_stamped) vkCmdWriteTimestamp(h->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, h->stamps, h->stamp_count++);
    vkCmdDispatch(h->commands, (uint32_t)x, (uint32_t)y, (uint32_t)z);
    if (is_stamped) vkCmdWriteTimestamp(h->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, h->stamps, h->stamp_count++);
    host_barrier(h);
    host_pace(h, pipeline, (double)x * (double)y * (double)z);
}

/// 0 if all went well.
static inline int host_end(host *h) {
    host_finish(h);
    for (int each = 0; each < HOST_KERNELS; each++) h->pipelines[each].is_bound = 0;
    return host_failed(h);
}
