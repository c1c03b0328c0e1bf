#include "runner/vulkan_program.h"

#include "ir/plain_text.h"
#include "runner/glsl_compiler.h"
#include "runner/image_counts.h"
#include "runner/timing.h"

#include <algorithm>
#include <cstring>
#include <fmt/format.h>

namespace loopscope::runner {
namespace {

VkDescriptorType descriptorTypeOf(const Launch::Parameter& parameter) {
    if (parameter.kind != Launch::Parameter::Kind::Image)
        return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    return parameter.written ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

/// Each driver names its statistics in its own way.
std::optional<std::int64_t>* figureNamed(std::string name, DispatchTime& dispatch) {
    name = lowerCase(name);
    if (name == "vgprs" || name == "numusedvgprs" || name == "register count" || name == "registers used")
        return &dispatch.registers;
    if (name == "lds size" || name == "shared memory size" || name == "workgroup memory size")
        return &dispatch.localBytes;
    return name == "scratch memory size" ? &dispatch.privateBytes : nullptr;
}

/// Changes whenever the job's source may give other modules.
std::string originOfShaders(const Job& job) {
    std::string words;
    for (const auto& [name, module] : job.shaders)
        words.append(reinterpret_cast<const char*>(module.data()), module.size() * sizeof(std::uint32_t));
    return words.empty() ? glslCompilerVersion() : std::to_string(std::hash<std::string>{}(words));
}

} // namespace

VulkanProgram::VulkanProgram(const VulkanApi& api, const VulkanDevice& device, const Job& job, Rounding rounding,
                             const Worker& worker)
    : device_(api, device), plan_(job.plan), rounding_(rounding),
      capturesStatistics_(device.hasStatistics && worker.measuresCode), cache_(worker.programs),
      key_(programKey(device.description, job.source,
                      fmt::format("{}, rounding {}, pipelines {:02x}", originOfShaders(job), static_cast<int>(rounding),
                                  fmt::join(device.properties.pipelineCacheUUID, "")))) {
    if (const auto cached = cache_.find(key_); cached && load(*cached))
        return;
    const Stopwatch stopwatch;
    modules_ = job.shaders.empty() ? compileGlsl(job.source, plan_) : job.shaders;
    createPipelines({});
    code_ = sizeOfShaders(job.source, modules_);
    code_.buildSeconds = stopwatch.seconds();
}

// An entry holds each module after its number of words, in the order of their names, and then the driver's data.

bool VulkanProgram::load(const CachedProgram& cached) {
    std::span<const std::uint8_t> rest = cached.binary;
    const auto take = [&](std::size_t count) {
        if (count > rest.size() / sizeof(std::uint32_t))
            fail(Failure::Kind::Device, {});
        SpirvModule words(count);
        std::memcpy(words.data(), rest.data(), count * sizeof(std::uint32_t));
        rest = rest.subspan(count * sizeof(std::uint32_t));
        return words;
    };
    const auto loaded = attempt([&] {
        for (const Launch::Dispatch* dispatch : dispatchesOf(plan_.launches))
            modules_[dispatch->kernel] = {};
        for (auto& [name, module] : modules_)
            module = take(take(1).front());
        createPipelines({rest.begin(), rest.end()});
        return true;
    });
    if (loaded)
        code_ = cached.code;
    else
        cache_.forget(key_);
    return static_cast<bool>(loaded);
}

void VulkanProgram::keep() const {
    if (!cache_ || code_.cached)
        return;
    CachedProgram entry{{}, code_};
    for (const auto& [name, module] : modules_) {
        SpirvModule words = module;
        words.insert(words.begin(), static_cast<std::uint32_t>(module.size()));
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(words.data());
        entry.binary.insert(entry.binary.end(), bytes, bytes + words.size() * sizeof(std::uint32_t));
    }
    std::size_t size = 0;
    device_.api.vkGetPipelineCacheData(device_, driverCache_, &size, nullptr);
    Bytes data(size);
    if (device_.api.vkGetPipelineCacheData(device_, driverCache_, &size, data.data()) == VK_SUCCESS)
        std::copy_n(data.begin(), size, std::back_inserter(entry.binary));
    cache_.keep(key_, entry);
}

void VulkanProgram::createPipelines(const Bytes& driverCache) {
    const VulkanApi& api = device_.api;
    pipelines_.clear();
    driverCache_ = device_.make("vkCreatePipelineCache", api.vkCreatePipelineCache,
                                VkPipelineCacheCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                                          .initialDataSize = driverCache.size(),
                                                          .pInitialData = driverCache.data()},
                                api.vkDestroyPipelineCache);
    for (const Launch::Dispatch* dispatch : dispatchesOf(plan_.launches)) {
        if (pipelines_.contains(dispatch->kernel))
            continue;
        VulkanPipeline pipeline = laidOut(*dispatch);
        pipeline.handle = compiled(modules_.at(dispatch->kernel), pipeline.layout);
        pipelines_.emplace(dispatch->kernel, std::move(pipeline));
    }
}

VulkanPipeline VulkanProgram::laidOut(const Launch::Dispatch& dispatch) const {
    const VulkanApi& api = device_.api;
    VulkanPipeline pipeline{ShaderInterface(dispatch)};
    const auto bind = [&](VkDescriptorType type) {
        pipeline.bindings.push_back(
            {static_cast<std::uint32_t>(pipeline.bindings.size()), type, 1, VK_SHADER_STAGE_COMPUTE_BIT});
    };
    for (const Launch::Parameter* parameter : pipeline.shader.memory)
        bind(descriptorTypeOf(*parameter));
    if (!pipeline.shader.uniform.values.empty())
        bind(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER);
    const VkPhysicalDeviceLimits& limits = device_.physical.properties.limits;
    requireImageCounts(dispatch,
                       std::min(limits.maxPerStageDescriptorSampledImages, limits.maxPerStageDescriptorSamplers),
                       limits.maxPerStageDescriptorStorageImages);
    const VkDescriptorSetLayoutCreateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                              .bindingCount = static_cast<std::uint32_t>(pipeline.bindings.size()),
                                              .pBindings = pipeline.bindings.data()};
    pipeline.setLayout = device_.make("vkCreateDescriptorSetLayout", api.vkCreateDescriptorSetLayout, set,
                                      api.vkDestroyDescriptorSetLayout);
    const VkPushConstantRange pushed{VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                     static_cast<std::uint32_t>(pipeline.shader.pushed.bytes)};
    const VkPipelineLayoutCreateInfo whole{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                           .setLayoutCount = 1,
                                           .pSetLayouts = pipeline.setLayout.address(),
                                           .pushConstantRangeCount = pushed.size > 0 ? 1U : 0U,
                                           .pPushConstantRanges = &pushed};
    pipeline.layout =
        device_.make("vkCreatePipelineLayout", api.vkCreatePipelineLayout, whole, api.vkDestroyPipelineLayout);
    return pipeline;
}

Owned<VkPipeline> VulkanProgram::compiled(const SpirvModule& plain, VkPipelineLayout layout) const {
    const VulkanApi& api = device_.api;
    const bool isStrict = rounding_ == Rounding::Strict;
    const SpirvModule words = withFloatControls(isStrict ? withoutContraction(plain) : plain,
                                                device_.physical.floatControlsFor(floatUseOf(plain).widths, isStrict));
    const VkShaderModuleCreateInfo code{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = words.size() * sizeof(std::uint32_t),
                                        .pCode = words.data()};
    api.takeLog();
    VkShaderModule made = VK_NULL_HANDLE;
    VkResult result = api.vkCreateShaderModule(device_, &code, nullptr, &made);
    checkVulkanBuild(result, "vkCreateShaderModule", api.takeLog());
    const Owned<VkShaderModule> module = device_.own(made, api.vkDestroyShaderModule);
    api.requireValidUse();

    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .flags = capturesStatistics_ ? VkPipelineCreateFlags{VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR} : 0,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = module,
                  .pName = "main"},
        .layout = layout};
    VkPipeline handle = VK_NULL_HANDLE;
    result = api.vkCreateComputePipelines(device_, driverCache_, 1, &info, nullptr, &handle);
    checkVulkanBuild(result, "vkCreateComputePipelines", api.takeLog());
    Owned<VkPipeline> pipeline = device_.own(handle, api.vkDestroyPipeline);
    api.requireValidUse();
    return pipeline;
}

bool VulkanProgram::roundsExactly() const {
    for (const auto& [name, module] : modules_) {
        const FloatUse use = floatUseOf(module);
        const FloatControls controls = device_.physical.floatControlsFor(use.widths, true);
        const auto isExact = [&](int width) {
            return controls.contains({FloatControl::KeepDenormals, width}) &&
                   controls.contains({FloatControl::KeepInfinitiesAndNans, width}) &&
                   controls.contains({FloatControl::RoundToEven, width});
        };
        if (use.approximates || !std::ranges::all_of(use.widths, isExact))
            return false;
    }
    return true;
}

void VulkanProgram::describe(DispatchTime& dispatch) const {
    if (!capturesStatistics_)
        return;
    const VkPipelineInfoKHR whole{.sType = VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR,
                                  .pipeline = pipelines_.at(dispatch.name).handle};
    std::uint32_t executables = 0;
    device_.api.vkGetPipelineExecutablePropertiesKHR(device_, &whole, &executables, nullptr);
    if (executables == 0)
        return;
    const VkPipelineExecutableInfoKHR executable{.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                                 .pipeline = whole.pipeline};
    for (const VkPipelineExecutableStatisticKHR& each :
         queryList(VkPipelineExecutableStatisticKHR{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR},
                   device_.api.vkGetPipelineExecutableStatisticsKHR, device_, &executable)) {
        const bool isWhole = each.format == VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR ||
                             each.format == VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR;
        if (auto* figure = figureNamed(each.name, dispatch); figure != nullptr && isWhole)
            *figure = each.value.i64;
    }
}

} // namespace loopscope::runner
