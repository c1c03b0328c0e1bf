// A job's source, built for one OpenCL device or taken from the cache, and held to the limits of the built kernels.
#pragma once

#include "runner/backend.h"
#include "runner/opencl_api.h"

namespace loopscope::runner {

struct OpenClDevice {
    const OpenClApi& api;
    cl_device_id handle = nullptr;
    Device description;
    bool isPocl = false;

    /// Zero if the driver does not tell.
    template <class T>
    T fact(cl_device_info which) const {
        T value{};
        api.clGetDeviceInfo(handle, which, sizeof(T[1]), &value, nullptr);
        return value;
    }
    std::string text(cl_device_info which) const { return queryText(api.clGetDeviceInfo, handle, which); }
    bool hasExtension(const std::string& name) const {
        return (" " + text(CL_DEVICE_EXTENSIONS) + " ").find(" " + name + " ") != std::string::npos;
    }
};

class OpenClProgram {
public:
    struct EntryPoint {
        OpenClHandle<cl_kernel> kernel;
        std::int64_t localBytes = 0; ///< Without those of `local` pointers.
        std::optional<std::int64_t> privateBytes;
        std::optional<std::int64_t> registers;
        mutable bool launched = false;
    };

    OpenClProgram(const OpenClDevice& device, const Job& job, Rounding rounding, const Worker& worker);

    const OpenClDevice& device() const { return device_; }
    cl_context context() const { return context_.get(); }
    /// It stamps its commands.
    cl_command_queue queue() const { return queue_.get(); }
    OpenClHandle<cl_command_queue> makeQueue(cl_command_queue_properties properties) const;
    const EntryPoint& entryPoint(const std::string& name) const { return entryPoints_.at(name); }
    const CodeSize& code() const { return code_; }

    /// Some drivers answer a launch that needs too much by ending the process.
    void requireLocalMemory(const std::string& kernel, std::int64_t bytes) const;
    /// See Executable::keep.
    void keep() const;

private:
    bool load(const CachedProgram& cached, const std::string& options, const LaunchPlan& plan);
    void compile(const std::string& text, const std::string& options, const LaunchPlan& plan, bool measuresCode);
    void build(const std::string& options, const LaunchPlan& plan);
    void addEntryPoint(const std::string& name);
    void requireGroupSize(const Launch::Dispatch& dispatch) const;
    std::size_t binarySize() const;
    template <class T>
    T factOf(cl_kernel kernel, cl_kernel_work_group_info which) const;

    const OpenClDevice& device_;
    const OpenClApi& api_;
    ProgramCache cache_;
    std::string key_;
    OpenClHandle<cl_context> context_{nullptr, nullptr};
    OpenClHandle<cl_command_queue> queue_{nullptr, nullptr};
    OpenClHandle<cl_program> program_{nullptr, nullptr};
    std::string log_; ///< Of the build from source.
    std::map<std::string, EntryPoint> entryPoints_;
    CodeSize code_;
};

/// The registers that a build log gives for a kernel: NVIDIA's does, with -cl-nv-verbose.
std::optional<std::int64_t> registersInLog(const std::string& log, const std::string& kernel);

} // namespace loopscope::runner
