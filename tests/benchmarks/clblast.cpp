// The shipped OpenCL schedules for a matrix product against CLBlast, in turn on one device. Run it on a quiet machine,
// from the project's root:  clblast_benchmark [DEVICE]

#include "device/bench.h"
#include "frontend/frontend.h"
#include "frontend/text_file.h"
#include "transform/schedule.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>

using namespace loopscope;

namespace {

constexpr std::size_t side = 1024;
constexpr int rounds = 5;
constexpr double target = 2;

void check(int status, const char* call) {
    if (status != CL_SUCCESS)
        fail(Failure::Kind::Device, verbatim(fmt::format("{} failed with {}.", call, status)));
}

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

cl_device_id deviceNamed(const std::string& name) {
    std::array<cl_platform_id, 32> platforms{};
    clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
    for (cl_platform_id platform : platforms) {
        std::array<cl_device_id, 64> devices{};
        if (platform != nullptr)
            clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), nullptr);
        for (cl_device_id device : devices) {
            std::array<char, 256> own{};
            if (device != nullptr &&
                clGetDeviceInfo(device, CL_DEVICE_NAME, own.size(), own.data(), nullptr) == CL_SUCCESS &&
                std::string(own.data()).find(name) != std::string::npos)
                return device;
        }
    }
    fail(Failure::Kind::Device, verbatim("OpenCL has no device " + name + "."));
}

/// `C += A B` on matrices that stay on the device.
class Library {
public:
    explicit Library(cl_device_id device)
        : context_(clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr), clReleaseContext),
          queue_(clCreateCommandQueue(context_.get(), device, 0, nullptr), clReleaseCommandQueue) {
        // Small integers make every sum exact.
        for (std::size_t at = 0; at < cells_.size(); ++at)
            cells_[at] = static_cast<float>(at * 7 % 5) - 2;
        for (Buffer& matrix : matrices_)
            matrix = {clCreateBuffer(context_.get(), CL_MEM_COPY_HOST_PTR, sizeof(float) * cells_.size(), cells_.data(),
                                     nullptr),
                      clReleaseMemObject};
        once();
        verify();
    }

    /// By the host's clock, as one call is several kernels. Waiting adds microseconds.
    double seconds() const {
        std::vector<double> times(7);
        std::ranges::generate(times, [&] { return once(); });
        return medianOf(times);
    }

private:
    template <class Handle>
    using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;
    using Buffer = Owned<cl_mem>;

    double once() const {
        const auto start = std::chrono::steady_clock::now();
        cl_command_queue queue = queue_.get();
        check(CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, side, side, side, 1,
                           matrices_[0].get(), 0, side, matrices_[1].get(), 0, side, 1, matrices_[2].get(), 0, side,
                           &queue, nullptr),
              "CLBlastSgemm");
        check(clFinish(queue), "clFinish");
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

    void verify() const {
        std::vector<float> product(cells_.size());
        check(clEnqueueReadBuffer(queue_.get(), matrices_[2].get(), CL_TRUE, 0, sizeof(float) * product.size(),
                                  product.data(), 0, nullptr, nullptr),
              "clEnqueueReadBuffer");
        for (std::size_t at = 0; at < product.size(); at += side - 1) {
            float wanted = cells_[at];
            for (std::size_t k = 0; k < side; ++k)
                wanted += cells_[(at / side * side) + k] * cells_[(k * side) + (at % side)];
            if (product[at] != wanted)
                fail(Failure::Kind::Device, verbatim("CLBlast's result is wrong."));
        }
    }

    Owned<cl_context> context_;
    Owned<cl_command_queue> queue_;
    std::vector<float> cells_ = std::vector<float>(side * side);
    std::array<Buffer, 3> matrices_;
};

bool run(const std::string& name) {
    // As in the runner.
    setenv("POCL_AFFINITY", "1", 0);
    Bench bench;
    const Device device = *bench.device(name);
    const Library library(deviceNamed(device.name));
    const std::string folder = "resources/examples/";
    const Program original = programOf(*readKernel("matmul.c", readTextFile(folder + "matmul.c")->text));
    const MeasureOptions options{.device = device.id, .sizes = {{"n", side}, {"m", side}, {"p", side}}};
    const double gigaflop = 2e-9 * side * side * side;
    fmt::print("{} ({}{}), {} cubed\n", device.name, device.driver, device.software ? ", a software device" : "", side);
    fmt::print("{:<22}{:>12}{:>10}{:>8}{:>14}\n", "schedule", "Loopscope", "CLBlast", "ratio", "range");
    double best = 0;
    for (const char* schedule : {"matmul.opencl.sched", "matmul.gpu.sched"}) {
        const Program program = *applySteps(original, *parseSchedule(readTextFile(folder + schedule)->text));
        std::vector<std::array<double, 3>> results; // The ratio and the two times.
        while (results.size() < rounds) {
            const Measurement ours = *bench.measure(program, options);
            if (!ours.verified || !ours.timing)
                fail(Failure::Kind::Device, ours.verified ? verbatim("The device gives no times.") : ours.mismatch);
            const double own = ours.timing->median + ours.conversionSeconds.value_or(0);
            const double theirs = library.seconds();
            results.push_back({theirs / own, own, theirs});
        }
        std::ranges::sort(results);
        const auto [ratio, own, theirs] = results[rounds / 2];
        fmt::print("{:<22}{:>12.1f}{:>10.1f}{:>8.2f}{:>14}\n", schedule, gigaflop / own, gigaflop / theirs, ratio,
                   fmt::format("{:.2f}-{:.2f}", results.front()[0], results.back()[0]));
        best = std::max(best, ratio);
    }
    fmt::print("Speeds in GFLOP/s. The target for the better schedule is a ratio of {}.\n", target);
    return best >= target;
}

} // namespace

int main(int argc, char** argv) {
    const Result<bool> met = attempt([&] { return run(argc > 1 ? argv[1] : "opencl"); });
    if (!met)
        fmt::print(stderr, "{}\n", met.failure().text());
    return met && *met ? 0 : 1;
}
