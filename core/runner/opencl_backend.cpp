// Finds OpenCL devices and builds kernels for them, within their limits.
#include "runner/opencl_run.h"
#include "runner/timing.h"

#include <algorithm>

namespace loopscope::runner {
namespace {

constexpr double startSeconds = 30;
constexpr double buildSeconds = 300;

struct FoundDevice {
    Device description;
    cl_device_id handle = nullptr;
    bool isPocl = false;
};

FoundDevice describe(const OpenClApi& api, cl_platform_id platform, cl_device_id handle, std::size_t number) {
    const std::string platformName = queryText(api.clGetPlatformInfo, platform, CL_PLATFORM_NAME);
    Device device{.id = "opencl:" + std::to_string(number),
                  .name = queryText(api.clGetDeviceInfo, handle, CL_DEVICE_NAME),
                  .kind = Device::Kind::OpenCl};
    const bool isPocl = platformName == "Portable Computing Language";
    device.driver = (isPocl ? "PoCL" : platformName) + " " + queryText(api.clGetDeviceInfo, handle, CL_DRIVER_VERSION);
    device.emulated = platformName == "Oclgrind";
    device.software = device.emulated || (api.fact<cl_device_type>(handle, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0;
    device.computeUnits = static_cast<int>(api.fact<cl_uint>(handle, CL_DEVICE_MAX_COMPUTE_UNITS));
    device.vectorBytes =
        std::clamp(4 * static_cast<int>(api.fact<cl_uint>(handle, CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT)), 16, 64);
    device.limits.groupSize = static_cast<std::int64_t>(api.fact<std::size_t>(handle, CL_DEVICE_MAX_WORK_GROUP_SIZE));
    const auto extents = api.fact<std::array<std::size_t, 16>>(handle, CL_DEVICE_MAX_WORK_ITEM_SIZES);
    std::copy_n(extents.begin(), 3, device.limits.groupExtents.begin());
    return {device, handle, isPocl};
}

class OpenClExecutable final : public Executable {
public:
    OpenClExecutable(const OpenClApi& api, const FoundDevice& found, const Job& job, Rounding rounding)
        : device_(found.description), plan_(job.plan),
          built_{.api = api, .device = found.handle, .sharesPages = found.isPocl && device_.software} {
        if (job.plan.needs.contains(Feature::Double) &&
            api.fact<cl_device_fp_config>(found.handle, CL_DEVICE_DOUBLE_FP_CONFIG) == 0)
            fail(Failure::Kind::Device, message("The kernel needs double precision, which %1 lacks.", device_.name));
        cl_int status = CL_SUCCESS;
        built_.context = {api.clCreateContext(nullptr, 1, &found.handle, nullptr, nullptr, &status),
                          api.clReleaseContext};
        checkOpenCl(status, "clCreateContext");
        built_.queue = {
            api.clCreateCommandQueue(built_.context.get(), found.handle, CL_QUEUE_PROFILING_ENABLE, &status),
            api.clReleaseCommandQueue};
        checkOpenCl(status, "clCreateCommandQueue");
        buildProgram(job.source, rounding);
        createKernels(plan_.launches);
        threads = device_.software ? device_.computeUnits : 1;
        // Drivers compile again at the first dispatch, and a single work-item of a GPU is slow.
        patience = device_.emulated ? 100 : 10;
    }

    std::unique_ptr<Run> attach(const Values& sizes, const Arrays& inputs, const Arrays& arrays,
                                Placement placement) override {
        return attachOpenCl(built_, plan_, sizes, inputs, arrays, placement);
    }

private:
    void buildProgram(const std::string& source, Rounding rounding) {
        const OpenClApi& api = built_.api;
        const auto arithmetic = api.fact<cl_device_fp_config>(built_.device, CL_DEVICE_SINGLE_FP_CONFIG);
        const bool dividesExactly = (arithmetic & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
        roundsExactly = dividesExactly && (arithmetic & CL_FP_DENORM) != 0;
        const std::string text = (rounding == Rounding::Strict ? "#pragma OPENCL FP_CONTRACT OFF\n" : "") + source;
        const char* start = text.c_str();
        const Stopwatch stopwatch;
        cl_int status = CL_SUCCESS;
        built_.program = {api.clCreateProgramWithSource(built_.context.get(), 1, &start, nullptr, &status),
                          api.clReleaseProgram};
        checkOpenCl(status, "clCreateProgramWithSource");
        cl_program program = built_.program.get();
        status = api.clBuildProgram(program, 1, &built_.device,
                                    dividesExactly ? "-cl-fp32-correctly-rounded-divide-sqrt" : "", nullptr, nullptr);
        checkOpenCl(status, "clBuildProgram",
                    queryText(api.clGetProgramBuildInfo, program, built_.device, CL_PROGRAM_BUILD_LOG));
        code = {.sourceBytes = std::ssize(source), .buildSeconds = stopwatch.seconds()};
        // Before any dispatch, since PoCL's binary grows with each work-group size that it has run.
        std::size_t bytes = 0;
        api.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof bytes, &bytes, nullptr);
        if (bytes > 0)
            code.binaryBytes = bytes;
    }

    void createKernels(const std::vector<Launch>& launches) {
        for (const Launch& launch : launches) {
            createKernels(launch.body);
            if (!launch.dispatch)
                continue;
            const std::string& name = launch.dispatch->kernel;
            cl_int status = CL_SUCCESS;
            OpenClHandle<cl_kernel> kernel(built_.api.clCreateKernel(built_.program.get(), name.c_str(), &status),
                                           built_.api.clReleaseKernel);
            checkOpenCl(status, "clCreateKernel");
            checkLimits(*launch.dispatch, kernel.get());
            built_.kernels.emplace(name, std::move(kernel));
        }
    }

    /// Some drivers answer a launch beyond their limits by ending the process.
    void checkLimits(const Launch::Dispatch& dispatch, cl_kernel kernel) const {
        const auto need = [&]<class T>(cl_kernel_work_group_info which, T value) {
            built_.api.clGetKernelWorkGroupInfo(kernel, built_.device, which, sizeof value, &value, nullptr);
            return static_cast<std::int64_t>(value);
        };
        std::int64_t items = 1;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            items *= dispatch.groupSize[axis];
            if (dispatch.groupSize[axis] > device_.limits.groupExtents[axis])
                fail(Failure::Kind::Device,
                     message("%1 needs work-groups of %2 items along %3, but the device allows %4.", dispatch.kernel,
                             dispatch.groupSize[axis], std::string(1, "xyz"[axis]), device_.limits.groupExtents[axis]));
        }
        const std::int64_t most = need(CL_KERNEL_WORK_GROUP_SIZE, static_cast<std::size_t>(device_.limits.groupSize));
        if (items > most)
            fail(Failure::Kind::Device, message("%1 needs work-groups of %2 items, but the device allows it %3.",
                                                dispatch.kernel, items, most));
        const auto local = static_cast<double>(need(CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong{0}));
        const auto room = static_cast<double>(built_.api.fact<cl_ulong>(built_.device, CL_DEVICE_LOCAL_MEM_SIZE));
        if (local > room)
            fail(Failure::Kind::Device, message("%1 needs %2 of local memory, but the device has %3.", dispatch.kernel,
                                                bytesText(local), bytesText(room)));
    }

    Device device_;
    const LaunchPlan& plan_;
    OpenClProgram built_;
};

class OpenClBackend final : public Backend {
public:
    std::string_view prefix() const override { return "opencl"; }

    std::vector<Device> devices(Worker& worker) override {
        if (!api_)
            findDevices(worker);
        std::vector<Device> result;
        result.reserve(found_.size());
        for (const FoundDevice& found : found_)
            result.push_back(found.description);
        return result;
    }

    std::unique_ptr<Executable> build(const Job& job, Rounding rounding, Worker& worker) override {
        const auto found =
            std::ranges::find(found_, job.device, [](const FoundDevice& each) { return each.description.id; });
        const Watch::Turn turn(worker.watch, Actor::Driver, buildSeconds);
        return std::make_unique<OpenClExecutable>(*api_, *found, job, rounding);
    }

private:
    void findDevices(Worker& worker) {
        // With its cache, PoCL's binaries and build times would depend on what earlier runs have left there.
        setenv("POCL_KERNEL_CACHE", "0", 1);
        setenv("POCL_CACHE_DIR", worker.folder.c_str(), 1);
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
    std::vector<FoundDevice> found_;
};

} // namespace

std::unique_ptr<Backend> makeOpenClBackend() {
    return std::make_unique<OpenClBackend>();
}

} // namespace loopscope::runner
