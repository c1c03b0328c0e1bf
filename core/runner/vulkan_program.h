// A job's shaders as pipelines on a device, built from the source or from the cache on disk.
#pragma once

#include "ir/shader_interface.h"
#include "runner/backend.h"
#include "runner/vulkan_device.h"

namespace loopscope::runner {

struct VulkanPipeline {
    ShaderInterface shader;
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    Owned<VkDescriptorSetLayout> setLayout;
    Owned<VkPipelineLayout> layout;
    Owned<VkPipeline> handle;
};

class VulkanProgram {
public:
    VulkanProgram(const VulkanApi& api, const VulkanDevice& device, const Job& job, Rounding rounding,
                  const Worker& worker);

    const OpenVulkanDevice& device() const { return device_; }
    const LaunchPlan& plan() const { return plan_; }
    /// By the names of their entry points.
    const std::map<std::string, VulkanPipeline>& pipelines() const { return pipelines_; }
    const CodeSize& code() const { return code_; }
    /// See Executable::roundsExactly.
    bool roundsExactly() const;

    /// Adds the registers and memory that the driver reports, if it does.
    void describe(DispatchTime& dispatch) const;
    /// Puts the SPIR-V and the driver's pipeline cache on disk.
    void keep() const;

private:
    bool load(const CachedProgram& cached);
    void createPipelines(const Bytes& driverCache);
    VulkanPipeline laidOut(const Launch::Dispatch& dispatch) const;
    Owned<VkPipeline> compiled(const SpirvModule& plain, VkPipelineLayout layout) const;

    OpenVulkanDevice device_;
    LaunchPlan plan_;
    Rounding rounding_;
    bool capturesStatistics_;
    ProgramCache cache_;
    std::string key_;
    CodeSize code_;
    std::map<std::string, SpirvModule> modules_;
    Owned<VkPipelineCache> driverCache_;
    std::map<std::string, VulkanPipeline> pipelines_;
};

} // namespace loopscope::runner
