#include "runner/vulkan_commands.h"

#include <cmath>

namespace loopscope::runner {
namespace {

constexpr std::uint32_t mostQueries = 2 * DeviceRun::mostQueued;

} // namespace

TickClock::TickClock(std::uint32_t validBits, double tickNanoseconds)
    : mask_(validBits >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << validBits) - 1),
      tickNanoseconds_(tickNanoseconds) {}

Stamp TickClock::stampOf(std::uint64_t start, std::uint64_t end) {
    const auto nanoseconds = [&] { return std::llround(static_cast<double>(elapsed_) * tickNanoseconds_); };
    // A start that is stamped just before the last end is no whole turn of the clock later.
    const std::uint64_t gap = (start - lastEnd_.value_or(start)) & mask_;
    elapsed_ += gap > mask_ / 2 ? 0 : gap;
    Stamp stamp{.start = nanoseconds()};
    elapsed_ += (end - start) & mask_;
    stamp.end = nanoseconds();
    lastEnd_ = end;
    return stamp;
}

VulkanCommands::VulkanCommands(const OpenVulkanDevice& device)
    : device_(device), api_(device.api),
      pool_(device.make("vkCreateCommandPool", api_.vkCreateCommandPool,
                        VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                                .queueFamilyIndex = device.physical.queueFamily},
                        api_.vkDestroyCommandPool)),
      fence_(device.make("vkCreateFence", api_.vkCreateFence, VkFenceCreateInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO},
                         api_.vkDestroyFence)),
      clock_(device.physical.stampBits, device.physical.properties.limits.timestampPeriod) {
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
    checkVulkan(api_.vkAllocateCommandBuffers(device, &info, &buffer_), "vkAllocateCommandBuffers");
    if (device.physical.stampBits > 0)
        queries_ = device.make("vkCreateQueryPool", api_.vkCreateQueryPool,
                               VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                                     .queryCount = mostQueries},
                               api_.vkDestroyQueryPool);
}

VkCommandBuffer VulkanCommands::buffer() {
    if (!std::exchange(isRecording_, true)) {
        const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
        checkVulkan(api_.vkResetCommandPool(device_, pool_, 0), "vkResetCommandPool");
        checkVulkan(api_.vkBeginCommandBuffer(buffer_, &info), "vkBeginCommandBuffer");
    }
    return buffer_;
}

void VulkanCommands::prepare(VulkanImage& image, bool written) {
    if (image.layout == layoutFor(written))
        return;
    const VkImageMemoryBarrier transition{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                          .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT,
                                          .oldLayout = std::exchange(image.layout, layoutFor(written)),
                                          .newLayout = layoutFor(written),
                                          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .image = image.handle,
                                          .subresourceRange = wholeImage};
    api_.vkCmdPipelineBarrier(buffer(), VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0,
                              0, nullptr, 0, nullptr, 1, &transition);
}

void VulkanCommands::dispatch(const std::array<std::int64_t, 3>& groups, bool stamped) {
    const bool usesQueries = stamped && device_.physical.stampBits > 0;
    // A stamp at the top of the pipe would not wait for the dispatch before.
    const auto stamp = [&] {
        if (usesQueries)
            api_.vkCmdWriteTimestamp(buffer(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries_, usedQueries_++);
    };
    if (usesQueries)
        api_.vkCmdResetQueryPool(buffer(), queries_, usedQueries_, 2);
    stamp();
    api_.vkCmdDispatch(buffer(), groups[0], groups[1], groups[2]);
    stamp();
    waitForStage(VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT);
    if (stamped && !usesQueries)
        stamps_.push_back(stampOnHost([&] { submitAndWait(); }));
}

void VulkanCommands::copy(const VulkanBuffer& from, const VulkanBuffer& to, const VkBufferCopy& region) {
    api_.vkCmdCopyBuffer(buffer(), from.handle, to.handle, 1, &region);
    waitForStage(VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT);
}

void VulkanCommands::waitForStage(VkPipelineStageFlags stage, VkAccessFlags writes) {
    const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = writes,
                                  .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT |
                                                   VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT |
                                                   VK_ACCESS_HOST_READ_BIT};
    api_.vkCmdPipelineBarrier(buffer(), stage,
                              VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT |
                                  VK_PIPELINE_STAGE_HOST_BIT,
                              0, 1, &barrier, 0, nullptr, 0, nullptr);
}

void VulkanCommands::submitAndWait() {
    if (!std::exchange(isRecording_, false))
        return;
    checkVulkan(api_.vkEndCommandBuffer(buffer_), "vkEndCommandBuffer");
    api_.requireValidUse();
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &buffer_};
    checkVulkan(api_.vkQueueSubmit(device_.queue, 1, &info, fence_), "vkQueueSubmit");
    // The server ends a hang.
    checkVulkan(api_.vkWaitForFences(device_, 1, fence_.address(), VK_TRUE, UINT64_MAX), "vkWaitForFences");
    checkVulkan(api_.vkResetFences(device_, 1, fence_.address()), "vkResetFences");
    api_.requireValidUse();
}

std::vector<Stamp> VulkanCommands::finish() {
    submitAndWait();
    std::vector<std::uint64_t> ticks(std::exchange(usedQueries_, 0));
    if (!ticks.empty())
        checkVulkan(api_.vkGetQueryPoolResults(device_, queries_, 0, ticks.size(), std::span(ticks).size_bytes(),
                                               ticks.data(), sizeof(std::uint64_t),
                                               VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                    "vkGetQueryPoolResults");
    for (std::size_t at = 0; at < ticks.size(); at += 2)
        stamps_.push_back(clock_.stampOf(ticks[at], ticks[at + 1]));
    return std::exchange(stamps_, {});
}

} // namespace loopscope::runner
