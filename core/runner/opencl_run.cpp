#include "runner/opencl_run.h"

#include "runner/device_run.h"

namespace loopscope::runner {
namespace {

cl_channel_type channelOf(Type type) {
    switch (type) {
    case Type::I8: return CL_SIGNED_INT8;
    case Type::U8: return CL_UNSIGNED_INT8;
    case Type::I16: return CL_SIGNED_INT16;
    case Type::U16:
    case Type::BF16: return CL_UNSIGNED_INT16;
    case Type::I32: return CL_SIGNED_INT32;
    case Type::U32: return CL_UNSIGNED_INT32;
    case Type::F16: return CL_HALF_FLOAT;
    case Type::F32: return CL_FLOAT;
    default: fail(Failure::Kind::Device, message("OpenCL has no images of %1.", std::string(cName(type))));
    }
}

double tickOf(const OpenClDevice& device) {
    return 1e-9 * static_cast<double>(device.fact<std::size_t>(CL_DEVICE_PROFILING_TIMER_RESOLUTION));
}

class OpenClRun final : public DeviceRun {
public:
    OpenClRun(const OpenClProgram& program, const LaunchPlan& plan, const Values& sizes, const Arrays& inputs,
              const Arrays& arrays, Placement placement)
        : DeviceRun(plan, sizes, inputs, arrays, tickOf(program.device()),
                    program.device().description.limits.bufferBytes),
          program_(program), api_(program.device().api) {
        // PoCL's kernels can work on the host's own pages, so that guard pages catch them too.
        setUp(program.device().isPocl && program.device().description.software && placement != Placement::Aligned);
    }
    /// After a failure, queued kernels must not outlive the arrays.
    ~OpenClRun() override { api_.clFinish(lastQueue_); }

private:
    using Event = OpenClHandle<cl_event>;

    void allocate(const Memory& memory) override {
        cl_int status = CL_SUCCESS;
        if (memory.width > 0) {
            const cl_image_format format{CL_RGBA, channelOf(memory.type)};
            const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE2D,
                                      .image_width = static_cast<std::size_t>(memory.width),
                                      .image_height = static_cast<std::size_t>(memory.height)};
            objects_.emplace_back(
                api_.clCreateImage(program_.context(), CL_MEM_READ_WRITE, &format, &shape, nullptr, &status),
                api_.clReleaseMemObject);
            checkOpenCl(status, "clCreateImage");
            return;
        }
        objects_.emplace_back(
            api_.clCreateBuffer(program_.context(), CL_MEM_READ_WRITE | (memory.inPlace ? CL_MEM_USE_HOST_PTR : 0),
                                memory.paddedBytes, memory.inPlace ? memory.array->data : nullptr, &status),
            api_.clReleaseMemObject);
        checkOpenCl(status, "clCreateBuffer");
    }

    Stamp write(std::size_t memory, std::size_t offset, std::span<const std::uint8_t> bytes) override {
        cl_event event = nullptr;
        checkOpenCl(api_.clEnqueueWriteBuffer(program_.queue(), objects_[memory].get(), CL_TRUE, offset, bytes.size(),
                                              bytes.data(), 0, nullptr, &event),
                    "clEnqueueWriteBuffer");
        return awaitCopy({event, api_.clReleaseEvent});
    }

    Stamp read(std::size_t memory, std::size_t offset, std::span<std::uint8_t> bytes) override {
        cl_event event = nullptr;
        checkOpenCl(api_.clEnqueueReadBuffer(program_.queue(), objects_[memory].get(), CL_TRUE, offset, bytes.size(),
                                             bytes.data(), 0, nullptr, &event),
                    "clEnqueueReadBuffer");
        return awaitCopy({event, api_.clReleaseEvent});
    }

    /// A blocking write may return before its command has ended.
    Stamp awaitCopy(const Event& event) const {
        checkOpenCl(api_.clFinish(program_.queue()), "clFinish");
        return stampOf(event);
    }

    void setArguments(const Launch::Dispatch& dispatch, const OpenClProgram::EntryPoint& entry) const {
        std::int64_t localBytes = 0;
        cl_uint index = 0;
        const auto set = [&](std::size_t bytes, const void* value) {
            checkOpenCl(api_.clSetKernelArg(entry.kernel.get(), index++, bytes, value), "clSetKernelArg");
        };
        for (const Launch::Parameter& parameter : dispatch.parameters) {
            if (parameter.kind == Launch::Parameter::Kind::Value) {
                const Bytes value = valueOf(parameter);
                set(value.size(), value.data());
            } else if (parameter.kind == Launch::Parameter::Kind::Local) {
                const std::int64_t bytes = std::max<std::int64_t>(1, evaluate(parameter.localBytes, values()));
                localBytes += bytes;
                program_.requireLocalMemory(dispatch.kernel, entry.localBytes + localBytes);
                set(bytes, nullptr);
            } else {
                const std::array object{objects_[memoryOf(parameter)].get()};
                set(sizeof object, object.data());
            }
        }
        if (localBytes > 0)
            givenLocalBytes_[dispatch.kernel] = localBytes;
    }

    void enqueue(const Call& call, bool stamped) override {
        const Launch::Dispatch& dispatch = call.dispatch;
        const OpenClProgram::EntryPoint& entry = program_.entryPoint(dispatch.kernel);
        setArguments(dispatch, entry);
        const bool driverChooses = dispatch.groupSize[0] == 0;
        std::array<std::size_t, 3> global{};
        std::array<std::size_t, 3> local{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            local[axis] = driverChooses ? 1 : dispatch.groupSize[axis];
            global[axis] = local[axis] * call.groups[axis];
        }
        const cl_uint axes = dispatch.groups[2] ? 3 : dispatch.groups[1] ? 2 : 1;
        lastQueue_ = stamped ? program_.queue() : plainQueue();
        cl_event event = nullptr;
        const cl_int status =
            api_.clEnqueueNDRangeKernel(lastQueue_, entry.kernel.get(), axes, nullptr, global.data(),
                                        driverChooses ? nullptr : local.data(), 0, nullptr, stamped ? &event : nullptr);
        // Drivers may finish compiling only now.
        checkOpenCl(status, "clEnqueueNDRangeKernel", entry.launched ? Doing::Other : Doing::FirstLaunch);
        entry.launched = true;
        if (stamped)
            events_.emplace_back(event, api_.clReleaseEvent);
    }

    std::vector<Stamp> finish() override {
        checkOpenCl(api_.clFinish(lastQueue_), "clFinish");
        std::vector<Stamp> stamps;
        stamps.reserve(events_.size());
        for (const Event& event : events_)
            stamps.push_back(stampOf(event));
        events_.clear();
        return stamps;
    }

    void describe(DispatchTime& time) const override {
        const OpenClProgram::EntryPoint& entry = program_.entryPoint(time.name);
        time.localBytes = entry.localBytes + givenLocalBytes_[time.name];
        time.privateBytes = entry.privateBytes;
        time.registers = entry.registers;
    }

    Stamp stampOf(const Event& event) const {
        const auto moment = [&](cl_profiling_info which) {
            cl_ulong nanoseconds = 0;
            const cl_int status =
                api_.clGetEventProfilingInfo(event.get(), which, sizeof nanoseconds, &nanoseconds, nullptr);
            if (status != CL_SUCCESS) {
                // A command that failed has no times, and keeps its error as its status.
                cl_int outcome = CL_COMPLETE;
                api_.clGetEventInfo(event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof outcome, &outcome, nullptr);
                checkOpenCl(std::min(outcome, CL_SUCCESS), "clFinish");
            }
            checkOpenCl(status, "clGetEventProfilingInfo");
            return static_cast<std::int64_t>(nanoseconds);
        };
        return {moment(CL_PROFILING_COMMAND_START), moment(CL_PROFILING_COMMAND_END)};
    }

    /// A queue that can profile may cost time even for commands without an event.
    cl_command_queue plainQueue() {
        if (!plainQueue_)
            plainQueue_ = program_.makeQueue(0);
        return plainQueue_.get();
    }

    const OpenClProgram& program_;
    const OpenClApi& api_;
    std::vector<OpenClHandle<cl_mem>> objects_; ///< One for each of `memories`.
    OpenClHandle<cl_command_queue> plainQueue_{nullptr, nullptr};
    cl_command_queue lastQueue_ = program_.queue();
    std::vector<Event> events_;
    mutable std::map<std::string, std::int64_t> givenLocalBytes_; ///< For each entry point's `local` pointers.
};

} // namespace

std::unique_ptr<Run> attachOpenCl(const OpenClProgram& program, const LaunchPlan& plan, const Values& sizes,
                                  const Arrays& inputs, const Arrays& arrays, Placement placement) {
    return std::make_unique<OpenClRun>(program, plan, sizes, inputs, arrays, placement);
}

} // namespace loopscope::runner
