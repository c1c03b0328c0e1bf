// One command buffer, which is filled, run and emptied again and again, with the time stamps of its commands.
#pragma once

#include "runner/device_run.h"
#include "runner/vulkan_memory.h"

namespace loopscope::runner {

/// Turns a device's ticks, of which only the low bits count, into nanoseconds that do not wrap.
class TickClock {
public:
    TickClock(std::uint32_t validBits, double tickNanoseconds);

    /// Commands come in the order in which they ran.
    Stamp stampOf(std::uint64_t start, std::uint64_t end);

private:
    std::uint64_t mask_;
    double tickNanoseconds_;
    std::optional<std::uint64_t> lastEnd_;
    std::uint64_t elapsed_ = 0; ///< From the first start to the last end.
};

/// Each command waits for the one before it.
class VulkanCommands {
public:
    explicit VulkanCommands(const OpenVulkanDevice& device);

    /// For binding what the next dispatch needs.
    VkCommandBuffer buffer();
    /// Prepares the image for being written, or else sampled.
    void prepare(VulkanImage& image, bool written);
    /// At most DeviceRun::mostQueued before the next `finish`.
    void dispatch(const std::array<std::int64_t, 3>& groups, bool stamped);
    void copy(const VulkanBuffer& from, const VulkanBuffer& to, const VkBufferCopy& region);
    /// Runs the commands, and gives the stamps of those that asked for one.
    std::vector<Stamp> finish();

    static VkImageLayout layoutFor(bool written) {
        return written ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    }

private:
    void waitForStage(VkPipelineStageFlags stage, VkAccessFlags writes);
    void submitAndWait();

    const OpenVulkanDevice& device_;
    const VulkanApi& api_;
    Owned<VkCommandPool> pool_;
    Owned<VkFence> fence_;
    Owned<VkQueryPool> queries_;
    VkCommandBuffer buffer_ = VK_NULL_HANDLE;
    bool isRecording_ = false;
    std::uint32_t usedQueries_ = 0;
    TickClock clock_;
    std::vector<Stamp> stamps_;
};

} // namespace loopscope::runner
