#include "runner/opencl_program.h"

#include "runner/image_counts.h"
#include "runner/screening.h"
#include "runner/strict_build.h"
#include "runner/timing.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <unistd.h>

namespace loopscope::runner {
namespace {

std::string optionsFor(const OpenClDevice& device, const Job& job) {
    std::string options = device.hasExtension("cl_nv_compiler_options") ? " -cl-nv-verbose" : "";
    // Without an original, it is a user's own `.cl` file, and is built as the user builds it.
    if (job.referenceSource.empty()) {
        for (const std::string& flag : job.compilerFlags)
            options += " " + flag;
    } else if ((device.fact<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) !=
               0) {
        options += " -cl-fp32-correctly-rounded-divide-sqrt";
    }
    return options;
}

/// The environment's variables through which layers and drivers can be told to build differently.
std::string driverSettings() {
    std::set<std::string_view> settings;
    for (char** each = environ; *each != nullptr; ++each) {
        const std::string_view setting = *each;
        for (const char* prefix : {"OPENCL_LAYERS=", "POCL_", "AMD_OCL_", "IGC_", "RUSTICL_", "CLOVER_"})
            if (setting.starts_with(prefix) && !setting.starts_with("POCL_CACHE_DIR="))
                settings.insert(setting);
    }
    std::string text;
    for (const std::string_view setting : settings)
        text.append("\n").append(setting);
    return text;
}

/// A header can change while the source does not.
bool mayIncludeFiles(const std::string& source) {
    for (std::size_t hash = source.find('#'); hash != std::string::npos; hash = source.find('#', hash + 1))
        if (source.substr(hash, source.find('\n', hash) - hash).find("include") != std::string::npos)
            return true;
    return false;
}

} // namespace

OpenClProgram::OpenClProgram(const OpenClDevice& device, const Job& job, Rounding rounding, const Worker& worker)
    : device_(device), api_(device.api) {
    // A driver would call too many images a lack of resources, like code that is too large.
    for (const Launch::Dispatch* dispatch : dispatchesOf(job.plan.launches))
        requireImageCounts(*dispatch, device.fact<cl_uint>(CL_DEVICE_MAX_READ_IMAGE_ARGS),
                           device.fact<cl_uint>(CL_DEVICE_MAX_WRITE_IMAGE_ARGS));
    // Without this, the choice of a platform is the loader's.
    const std::array<cl_context_properties, 3> platform{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.fact<cl_platform_id>(CL_DEVICE_PLATFORM)),
        0};
    cl_int status = CL_SUCCESS;
    context_ = {api_.clCreateContext(platform.data(), 1, &device.handle, nullptr, nullptr, &status),
                api_.clReleaseContext};
    checkOpenCl(status, "clCreateContext");
    queue_ = makeQueue(CL_QUEUE_PROFILING_ENABLE);

    const std::string text = (device.description.software ? openClScreen() : "") +
                             (rounding == Rounding::Strict ? strictOpenClPrelude : "") + job.source;
    const std::string options = optionsFor(device, job);
    // A simulator builds quickly, and needs the source to say where a fault is.
    if (!device.description.emulated && !mayIncludeFiles(text))
        cache_ = worker.programs;
    key_ = programKey(device.description, text, options + "\n" + device.text(CL_DEVICE_VERSION) + driverSettings());
    if (const auto cached = cache_.find(key_); !cached || !load(*cached, options, job.plan))
        compile(text, options, job.plan, worker.measuresCode);
    code_.sourceBytes = std::ssize(job.source);
    for (const Launch::Dispatch* dispatch : dispatchesOf(job.plan.launches)) {
        requireGroupSize(*dispatch);
        requireLocalMemory(dispatch->kernel, entryPoint(dispatch->kernel).localBytes);
    }
}

OpenClHandle<cl_command_queue> OpenClProgram::makeQueue(cl_command_queue_properties properties) const {
    cl_int status = CL_SUCCESS;
    OpenClHandle<cl_command_queue> queue(api_.clCreateCommandQueue(context(), device_.handle, properties, &status),
                                         api_.clReleaseCommandQueue);
    checkOpenCl(status, "clCreateCommandQueue");
    return queue;
}

/// An entry holds the build log, a zero byte, and the driver's binary.
bool OpenClProgram::load(const CachedProgram& cached, const std::string& options, const LaunchPlan& plan) {
    const auto zero = std::ranges::find(cached.binary, 0);
    const auto loaded = attempt([&] {
        if (cached.binary.end() - zero < 2)
            return false;
        const unsigned char* binary = &zero[1];
        const std::size_t bytes = cached.binary.end() - zero - 1;
        cl_int status = CL_SUCCESS;
        program_ = {api_.clCreateProgramWithBinary(context(), 1, &device_.handle, &bytes, &binary, nullptr, &status),
                    api_.clReleaseProgram};
        checkOpenCl(status, "clCreateProgramWithBinary");
        log_.assign(cached.binary.begin(), zero);
        code_ = cached.code;
        build(options, plan);
        return true;
    });
    if (loaded && *loaded)
        return true;
    cache_.forget(key_);
    return false;
}

void OpenClProgram::keep() const {
    if (!cache_ || code_.cached)
        return;
    const std::size_t bytes = binarySize();
    CachedProgram entry{Bytes(log_.begin(), std::ranges::find(log_, '\0')), code_};
    entry.binary.resize(entry.binary.size() + 1 + bytes);
    std::array place{entry.binary.data() + entry.binary.size() - bytes};
    if (bytes > 0 &&
        api_.clGetProgramInfo(program_.get(), CL_PROGRAM_BINARIES, sizeof place, place.data(), nullptr) == CL_SUCCESS)
        cache_.keep(key_, entry);
}

void OpenClProgram::compile(const std::string& text, const std::string& options, const LaunchPlan& plan,
                            bool measuresCode) {
    code_ = {};
    const Stopwatch stopwatch;
    const char* start = text.c_str();
    cl_int status = CL_SUCCESS;
    program_ = {api_.clCreateProgramWithSource(context(), 1, &start, nullptr, &status), api_.clReleaseProgram};
    checkOpenCl(status, "clCreateProgramWithSource", Doing::Build);
    build(options, plan);
    // PoCL makes machine code only when it is needed, so the build is not over until there is a binary. That is asked
    // for before any dispatch, since it grows with each work-group size that has run.
    if (const std::size_t bytes = measuresCode ? binarySize() : 0; bytes > 0)
        code_.binaryBytes = bytes;
    code_.buildSeconds = stopwatch.seconds();
}

void OpenClProgram::build(const std::string& options, const LaunchPlan& plan) {
    entryPoints_.clear();
    const cl_int status = api_.clBuildProgram(program_.get(), 1, &device_.handle, options.c_str(), nullptr, nullptr);
    if (!code_.cached)
        log_ = queryText(api_.clGetProgramBuildInfo, program_.get(), device_.handle, CL_PROGRAM_BUILD_LOG);
    checkOpenCl(status, "clBuildProgram", Doing::Build, log_);
    for (const Launch::Dispatch* dispatch : dispatchesOf(plan.launches))
        if (!entryPoints_.contains(dispatch->kernel))
            addEntryPoint(dispatch->kernel);
}

std::size_t OpenClProgram::binarySize() const {
    std::size_t bytes = 0;
    api_.clGetProgramInfo(program_.get(), CL_PROGRAM_BINARY_SIZES, sizeof bytes, &bytes, nullptr);
    return bytes;
}

template <class T>
T OpenClProgram::factOf(cl_kernel kernel, cl_kernel_work_group_info which) const {
    T value{};
    api_.clGetKernelWorkGroupInfo(kernel, device_.handle, which, sizeof value, &value, nullptr);
    return value;
}

void OpenClProgram::addEntryPoint(const std::string& name) {
    cl_int status = CL_SUCCESS;
    EntryPoint entry{{api_.clCreateKernel(program_.get(), name.c_str(), &status), api_.clReleaseKernel}};
    checkOpenCl(status, "clCreateKernel", Doing::Build, log_);
    entry.localBytes = static_cast<std::int64_t>(factOf<cl_ulong>(entry.kernel.get(), CL_KERNEL_LOCAL_MEM_SIZE));
    // PoCL and Oclgrind give the same number for every kernel.
    if (!device_.isPocl && !device_.description.emulated)
        entry.privateBytes = factOf<cl_ulong>(entry.kernel.get(), CL_KERNEL_PRIVATE_MEM_SIZE);
    entry.registers = registersInLog(log_, name);
    entryPoints_.emplace(name, std::move(entry));
}

void OpenClProgram::requireGroupSize(const Launch::Dispatch& dispatch) const {
    // NVIDIA's driver names 256 for any kernel, and yet launches larger groups.
    constexpr cl_uint nvidia = 0x10de;
    const auto most = device_.fact<cl_uint>(CL_DEVICE_VENDOR_ID) == nvidia
                          ? device_.description.limits.groupSize
                          : static_cast<std::int64_t>(factOf<std::size_t>(entryPoint(dispatch.kernel).kernel.get(),
                                                                          CL_KERNEL_WORK_GROUP_SIZE));
    std::array<std::int64_t, 3> fitting = dispatch.groupSize;
    const auto items = [&] { return fitting[0] * fitting[1] * fitting[2]; };
    const std::int64_t needed = items();
    if (most <= 0 || needed <= most)
        return;
    while (items() > most) {
        std::int64_t& longest = *std::ranges::max_element(fitting.rbegin(), fitting.rend());
        longest = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(longest - 1)));
    }
    fail({.kind = Failure::Kind::Device,
          .message = message("%1 needs work-groups of %2 items, but the device allows it %3. Groups of %4 × %5 × %6 "
                             "would fit.",
                             dispatch.kernel, needed, most, fitting[0], fitting[1], fitting[2]),
          .cause = Failure::Cause::Limit});
}

void OpenClProgram::requireLocalMemory(const std::string& kernel, std::int64_t bytes) const {
    const std::int64_t room = device_.description.limits.localBytes;
    if (room > 0 && bytes > room)
        fail({.kind = Failure::Kind::Device,
              .message = message("%1 needs %2 of local memory, but the device has %3. Local arrays of 1/%4 the size "
                                 "would fit.",
                                 kernel, bytesText(static_cast<double>(bytes)), bytesText(static_cast<double>(room)),
                                 (bytes + room - 1) / room),
              .cause = Failure::Cause::Limit});
}

std::optional<std::int64_t> registersInLog(const std::string& log, const std::string& kernel) {
    // ptxas info    : Compiling entry function 'matmul' for 'sm_90'
    // ptxas info    : Used 32 registers, ...
    const std::string heading = "entry function '";
    const std::string used = "Used ";
    const std::size_t start = log.find(heading + kernel + "'");
    const std::size_t figure = log.find(used, start);
    if (figure == std::string::npos || figure > log.find(heading, start + 1))
        return {};
    std::int64_t registers = 0;
    const auto [end, error] = std::from_chars(&log[figure + used.size()], log.data() + log.size(), registers);
    return error == std::errc() && std::string_view(end).starts_with(" register") ? std::optional(registers)
                                                                                  : std::nullopt;
}

} // namespace loopscope::runner
