#include "runner/vulkan_run.h"

#include "runner/vulkan_commands.h"

#include <algorithm>
#include <cstring>

namespace loopscope::runner {
namespace {

/// Larger arrays are copied in pieces.
constexpr std::size_t mostStagedBytes = std::size_t{16} << 20;

double tickSecondsOf(const VulkanDevice& device) {
    return device.stampBits > 0 ? 1e-9 * device.properties.limits.timestampPeriod : 0;
}

class VulkanRun final : public DeviceRun {
public:
    VulkanRun(const VulkanProgram& program, const Values& sizes, const Arrays& inputs, const Arrays& arrays)
        : DeviceRun(program.plan(), sizes, inputs, arrays, tickSecondsOf(program.device().physical),
                    program.device().physical.description.limits.bufferBytes),
          program_(program), device_(program.device()), api_(device_.api), commands_(device_) {
        setUp();
        for (const auto& [name, pipeline] : program.pipelines())
            bindings_[name] = bind(pipeline);
    }
    /// After a failure, the device may still be using the memory.
    ~VulkanRun() override { api_.vkDeviceWaitIdle(device_); }

    std::vector<Message> prepareTiming(double firstSeconds) override {
        std::vector<Message> notes = DeviceRun::prepareTiming(firstSeconds);
        if (device_.physical.stampBits == 0)
            notes.push_back(message("The device has no time stamps, so each dispatch is submitted alone and timed on "
                                    "the host's clock. That includes the driver's delays."));
        return notes;
    }

private:
    /// What one pipeline is given.
    struct Binding {
        VulkanBuffer uniform;
        Owned<VkDescriptorPool> pool;
        VkDescriptorSet set = VK_NULL_HANDLE;
    };

    void allocate(const Memory& memory) override {
        const std::size_t index = buffers_.size() + images_.size();
        if (memory.width > 0) {
            images_.try_emplace(index, device_, memory.type, memory.width, memory.height);
            return;
        }
        buffers_[index] = VulkanBuffer::onDevice(device_, memory.paddedBytes);
        if (const std::size_t staged = std::min(memory.paddedBytes, mostStagedBytes);
            memory.isCopied() && staged > staging_.bytes)
            staging_ = VulkanBuffer::onHost(device_, staged);
    }

    /// The device's stamps would miss the host's half of each copy.
    Stamp inPieces(std::size_t bytes, const std::function<void(std::size_t at, std::size_t count)>& copy) const {
        return stampOnHost([&] {
            for (std::size_t at = 0; at < bytes; at += staging_.bytes)
                copy(at, std::min(staging_.bytes, bytes - at));
        });
    }

    Stamp write(std::size_t memory, std::size_t offset, std::span<const std::uint8_t> bytes) override {
        return inPieces(bytes.size(), [&](std::size_t at, std::size_t count) {
            std::memcpy(staging_.mapped, &bytes[at], count);
            commands_.copy(staging_, buffers_.at(memory), {0, offset + at, count});
            commands_.finish();
        });
    }

    Stamp read(std::size_t memory, std::size_t offset, std::span<std::uint8_t> bytes) override {
        return inPieces(bytes.size(), [&](std::size_t at, std::size_t count) {
            commands_.copy(buffers_.at(memory), staging_, {offset + at, 0, count});
            commands_.finish();
            std::memcpy(&bytes[at], staging_.mapped, count);
        });
    }

    Bytes contentsOf(const ShaderInterface::Block& block) const {
        Bytes contents(block.bytes);
        for (const auto& [parameter, type, offset] : block.values) {
            const Bytes own = valueOf(*parameter);
            if (type == parameter->type) {
                std::ranges::copy(own, contents.begin() + offset);
                continue;
            }
            const std::int32_t wide = withType(parameter->type, [&]<class T>(T narrow) {
                std::memcpy(&narrow, own.data(), sizeof narrow);
                return static_cast<std::int32_t>(+narrow);
            });
            std::memcpy(&contents[offset], &wide, sizeof wide);
        }
        return contents;
    }

    VkSampler sampler() {
        if (VkSampler{sampler_} == VK_NULL_HANDLE)
            sampler_ = device_.make("vkCreateSampler", api_.vkCreateSampler,
                                    VkSamplerCreateInfo{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO},
                                    api_.vkDestroySampler);
        return sampler_;
    }

    Binding emptySetFor(const VulkanPipeline& pipeline) const {
        std::vector<VkDescriptorPoolSize> sizes;
        sizes.reserve(pipeline.bindings.size());
        for (const VkDescriptorSetLayoutBinding& each : pipeline.bindings)
            sizes.push_back({each.descriptorType, 1});
        const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                              .maxSets = 1,
                                              .poolSizeCount = static_cast<std::uint32_t>(sizes.size()),
                                              .pPoolSizes = sizes.data()};
        Binding binding{.pool = device_.make("vkCreateDescriptorPool", api_.vkCreateDescriptorPool, pool,
                                             api_.vkDestroyDescriptorPool)};
        const VkDescriptorSetAllocateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = binding.pool,
                                              .descriptorSetCount = 1,
                                              .pSetLayouts = pipeline.setLayout.address()};
        checkVulkan(api_.vkAllocateDescriptorSets(device_, &set, &binding.set), "vkAllocateDescriptorSets");
        return binding;
    }

    Binding bind(const VulkanPipeline& pipeline) {
        if (pipeline.bindings.empty())
            return {};
        Binding binding = emptySetFor(pipeline);
        const ShaderInterface& shader = pipeline.shader;
        for (const VkDescriptorSetLayoutBinding& slot : pipeline.bindings) {
            VkDescriptorBufferInfo buffer{};
            VkDescriptorImageInfo image{};
            if (slot.descriptorType == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) {
                binding.uniform = VulkanBuffer::onHost(device_, shader.uniform.bytes);
                std::ranges::copy(contentsOf(shader.uniform), binding.uniform.mapped);
                buffer = {binding.uniform.handle, 0, VK_WHOLE_SIZE};
            } else if (const Launch::Parameter& parameter = *shader.memory[slot.binding];
                       parameter.kind == Launch::Parameter::Kind::Image) {
                image = {sampler(), images_.at(memoryOf(parameter)).view, VulkanCommands::layoutFor(parameter.written)};
            } else {
                const VulkanBuffer& own = buffers_.at(memoryOf(parameter));
                buffer = {own.handle, 0,
                          std::min<VkDeviceSize>(own.bytes, device_.physical.properties.limits.maxStorageBufferRange)};
            }
            const VkWriteDescriptorSet update{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                              .dstSet = binding.set,
                                              .dstBinding = slot.binding,
                                              .descriptorCount = 1,
                                              .descriptorType = slot.descriptorType,
                                              .pImageInfo = &image,
                                              .pBufferInfo = &buffer};
            api_.vkUpdateDescriptorSets(device_, 1, &update, 0, nullptr);
        }
        return binding;
    }

    void enqueue(const Call& call, bool stamped) override {
        const VulkanPipeline& pipeline = program_.pipelines().at(call.dispatch.kernel);
        const ShaderInterface& shader = pipeline.shader;
        for (const Launch::Parameter* parameter : shader.memory)
            if (parameter->kind == Launch::Parameter::Kind::Image)
                commands_.prepare(images_.at(memoryOf(*parameter)), parameter->written);
        VkCommandBuffer buffer = commands_.buffer();
        api_.vkCmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
        if (!pipeline.bindings.empty())
            api_.vkCmdBindDescriptorSets(buffer, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1,
                                         &bindings_.at(call.dispatch.kernel).set, 0, nullptr);
        if (const Bytes values = contentsOf(shader.pushed); !values.empty())
            api_.vkCmdPushConstants(buffer, pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, values.size(),
                                    values.data());
        commands_.dispatch(call.groups, stamped);
    }

    std::vector<Stamp> finish() override { return commands_.finish(); }
    void describe(DispatchTime& dispatch) const override { program_.describe(dispatch); }

    const VulkanProgram& program_;
    const OpenVulkanDevice& device_;
    const VulkanApi& api_;
    // These two are indexed as `memories` is.
    std::map<std::size_t, VulkanBuffer> buffers_;
    std::map<std::size_t, VulkanImage> images_;
    VulkanBuffer staging_;
    Owned<VkSampler> sampler_;
    std::map<std::string, Binding> bindings_;
    VulkanCommands commands_;
};

} // namespace

std::unique_ptr<Run> attachVulkan(const VulkanProgram& program, const Values& sizes, const Arrays& inputs,
                                  const Arrays& arrays) {
    return std::make_unique<VulkanRun>(program, sizes, inputs, arrays);
}

} // namespace loopscope::runner
