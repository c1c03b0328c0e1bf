// Finds Vulkan devices and builds kernels for them.
#include "runner/vulkan_run.h"

#include <algorithm>

namespace loopscope::runner {
namespace {

constexpr double startSeconds = 30;
constexpr double buildSeconds = 300;

class VulkanExecutable final : public Executable {
public:
    VulkanExecutable(const VulkanApi& api, const VulkanDevice& device, const Job& job, Rounding rounding,
                     const Worker& worker)
        : program_(api, device, job, rounding, worker), timedSizes_(job.timed.sizes),
          mayCutLoopsShort_(device.isLavapipe && job.source.find("for (") != std::string::npos) {
        code = program_.code();
        roundsExactly = program_.roundsExactly();
        // A single work-item of a GPU is slow, and lavapipe can compile for minutes at the first dispatch.
        patience = device.isLavapipe ? 20 : 10;
    }

    std::unique_ptr<Run> attach(const Values& sizes, const Arrays& inputs, const Arrays& arrays, Placement) override {
        return attachVulkan(program_, sizes, inputs, arrays);
    }

    void keep() override { program_.keep(); }

    Message likelyCause(const Values& sizes) const override {
        if (!mayCutLoopsShort_)
            return {};
        if (sizes != timedSizes_)
            return message(
                "lavapipe silently ends a work-item's loops once they have made 65,535 iterations in all. If a "
                "work-item has that much to do, try unrolling, more work-items, or another device. These sizes are a "
                "check's own.");
        return message("lavapipe silently ends a work-item's loops once they have made 65,535 iterations in all. If a "
                       "work-item has that much to do, try smaller sizes, unrolling, or another device.");
    }

private:
    VulkanProgram program_;
    Values timedSizes_;
    bool mayCutLoopsShort_;
};

class VulkanBackend final : public Backend {
public:
    std::string_view prefix() const override { return "vulkan"; }

    std::vector<Device> devices(Worker& worker) override {
        if (!api_)
            findDevices(worker);
        std::vector<Device> result;
        std::ranges::transform(found_, std::back_inserter(result), &VulkanDevice::description);
        return result;
    }

    std::unique_ptr<Executable> build(const Job& job, Rounding rounding, Worker& worker) override {
        const auto found =
            std::ranges::find(found_, job.device, [](const VulkanDevice& each) { return each.description.id; });
        const Watch::Turn turn(worker.watch, Actor::Driver, buildSeconds);
        return std::make_unique<VulkanExecutable>(*api_, *found, job, rounding, worker);
    }

private:
    void findDevices(Worker& worker) {
        // With a driver's own cache, build times would depend on what earlier runs have left there.
        setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
        setenv("__GL_SHADER_DISK_CACHE", "0", 1);
        setenv("AMD_VK_USE_PIPELINE_CACHE", "0", 1);
        const Watch::Turn turn(worker.watch, Actor::Driver, startSeconds);
        auto loaded = attempt([] { return std::make_unique<VulkanApi>(); });
        if (!loaded)
            return;
        api_ = *std::move(loaded);
        found_ = VulkanDevice::all(*api_);
    }

    std::unique_ptr<VulkanApi> api_;
    std::vector<VulkanDevice> found_;
};

} // namespace

std::unique_ptr<Backend> makeVulkanBackend() {
    return std::make_unique<VulkanBackend>();
}

} // namespace loopscope::runner
