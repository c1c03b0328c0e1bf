// Finds OpenCL devices and builds kernels for them.
#include "runner/opencl_run.h"
#include "runner/pocl_faults.h"

#include <algorithm>
#include <pthread.h>

namespace loopscope::runner {
namespace {

constexpr double startSeconds = 30;
constexpr double buildSeconds = 300;
/// A software device keeps the private arrays of a whole work-group on the stack of one of its threads.
constexpr std::size_t driverStackBytes = std::size_t{64} << 20;

DeviceLimits limitsOf(const OpenClDevice& device) {
    const auto size = [&](cl_device_info which) { return static_cast<std::int64_t>(device.fact<std::size_t>(which)); };
    const auto bytes = [&](cl_device_info which) { return static_cast<std::int64_t>(device.fact<cl_ulong>(which)); };
    DeviceLimits limits{.groupSize = size(CL_DEVICE_MAX_WORK_GROUP_SIZE),
                        .localBytes = bytes(CL_DEVICE_LOCAL_MEM_SIZE),
                        .bufferBytes = bytes(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                        .memoryBytes = bytes(CL_DEVICE_GLOBAL_MEM_SIZE)};
    const auto extents = device.fact<std::array<std::size_t, 16>>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
    std::copy_n(extents.begin(), 3, limits.groupExtents.begin());
    std::set<Feature>& features = limits.features.emplace(std::set{Feature::Storage8, Feature::Storage16});
    if (device.fact<cl_device_fp_config>(CL_DEVICE_DOUBLE_FP_CONFIG) != 0 || device.hasExtension("cl_khr_fp64"))
        features.insert(Feature::Double);
    if (device.hasExtension("cl_khr_fp16"))
        features.insert(Feature::HalfArithmetic);
    if (device.text(CL_DEVICE_PROFILE) != "EMBEDDED_PROFILE" || device.hasExtension("cles_khr_int64"))
        features.insert(Feature::Integer64);
    if (device.fact<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) != CL_FALSE) {
        features.insert(Feature::Images);
        limits.imageWidth = size(CL_DEVICE_IMAGE2D_MAX_WIDTH);
        limits.imageHeight = size(CL_DEVICE_IMAGE2D_MAX_HEIGHT);
    }
    return limits;
}

OpenClDevice describe(const OpenClApi& api, cl_platform_id platform, cl_device_id handle, std::size_t number) {
    const std::string platformName = queryText(api.clGetPlatformInfo, platform, CL_PLATFORM_NAME);
    OpenClDevice found{.api = api, .handle = handle, .isPocl = platformName == "Portable Computing Language"};
    Device& device = found.description;
    device.id = "opencl:" + std::to_string(number);
    device.name = found.text(CL_DEVICE_NAME);
    device.kind = Device::Kind::OpenCl;
    device.driver = (found.isPocl ? "PoCL" : platformName) + " " + found.text(CL_DRIVER_VERSION);
    device.emulated = platformName == "Oclgrind";
    device.software = device.emulated || (found.fact<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0;
    device.computeUnits = static_cast<int>(found.fact<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS));
    device.vectorBytes =
        std::clamp(4 * static_cast<int>(found.fact<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT)), 16, 64);
    device.limits = limitsOf(found);
    return found;
}

/// With a driver's own cache, binaries and build times would depend on what earlier runs have left there.
void turnOffDriverCaches(const std::string& temporaryFolder) {
    setenv("POCL_KERNEL_CACHE", "0", 1);
    setenv("POCL_CACHE_DIR", temporaryFolder.c_str(), 1);
    setenv("CUDA_CACHE_DISABLE", "1", 1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    setenv("NEO_CACHE_PERSISTENT", "0", 1);
    setenv("AMD_COMGR_CACHE", "0", 1);
}

void enlargeDriverStacks() {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, driverStackBytes);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}

class OpenClExecutable final : public Executable {
public:
    OpenClExecutable(const OpenClDevice& device, const Job& job, Rounding rounding, const Worker& worker)
        : plan_(job.plan), program_(device, job, rounding, worker),
          suspicion_(suspicionOfPocl(device.description, job.source)) {
        code = program_.code();
        constexpr cl_device_fp_config exact =
            CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT | CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
        roundsExactly = (device.fact<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) & exact) == exact;
        threads = device.description.software ? device.description.computeUnits : 1;
        // Drivers compile again at the first dispatch, and a single work-item of a GPU is slow.
        patience = device.description.emulated ? 100 : 10;
        stampsLeaveOutCompiling = true;
    }

    std::unique_ptr<Run> attach(const Values& sizes, const Arrays& inputs, const Arrays& arrays,
                                Placement placement) override {
        return attachOpenCl(program_, plan_, sizes, inputs, arrays, placement);
    }

    void keep() override { program_.keep(); }

    Message likelyCause(const Values&) const override { return suspicion_; }

private:
    LaunchPlan plan_;
    OpenClProgram program_;
    Message suspicion_;
};

class OpenClBackend final : public Backend {
public:
    std::string_view prefix() const override { return "opencl"; }

    std::vector<Device> devices(Worker& worker) override {
        if (!api_)
            findDevices(worker);
        std::vector<Device> result;
        result.reserve(found_.size());
        for (const OpenClDevice& found : found_)
            result.push_back(found.description);
        return result;
    }

    std::unique_ptr<Executable> build(const Job& job, Rounding rounding, Worker& worker) override {
        const auto found =
            std::ranges::find(found_, job.device, [](const OpenClDevice& each) { return each.description.id; });
        const Watch::Turn turn(worker.watch, Actor::Driver, buildSeconds);
        return std::make_unique<OpenClExecutable>(*found, job, rounding, worker);
    }

private:
    void findDevices(Worker& worker) {
        turnOffDriverCaches(worker.folder);
        enlargeDriverStacks();
        setenv("POCL_AFFINITY", "1", 0);
        const Watch::Turn turn(worker.watch, Actor::Driver, startSeconds);
        auto loaded = attempt([] { return std::make_unique<OpenClApi>(); });
        if (!loaded)
            return;
        api_ = *std::move(loaded);
        std::array<cl_platform_id, 32> platforms{};
        api_->clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
        for (cl_platform_id platform : platforms) {
            std::array<cl_device_id, 64> handles{};
            if (platform != nullptr)
                api_->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, handles.size(), handles.data(), nullptr);
            for (cl_device_id handle : handles)
                if (handle != nullptr)
                    found_.push_back(describe(*api_, platform, handle, found_.size()));
        }
    }

    std::unique_ptr<OpenClApi> api_;
    std::vector<OpenClDevice> found_;
};

} // namespace

std::unique_ptr<Backend> makeOpenClBackend() {
    return std::make_unique<OpenClBackend>();
}

} // namespace loopscope::runner
