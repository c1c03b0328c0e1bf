#include "runner/opencl_run.h"

#include <algorithm>

namespace loopscope::runner {
namespace {

/// Where no guard page can follow a buffer, these bytes do, and must stay as they are.
constexpr std::size_t canaryBytes = 256;
constexpr std::uint8_t canaryByte = 0x7e;

class OpenClRun final : public Run {
public:
    OpenClRun(const OpenClProgram& program, const LaunchPlan& plan, Values sizes, const Arrays& inputs,
              const Arrays& arrays, Placement placement)
        : program_(program), api_(program.api), plan_(plan), values_(std::move(sizes)), inputs_(inputs),
          arrays_(arrays), inPlace_(program.sharesPages && placement != Placement::Aligned) {
        for (const Array& array : arrays)
            buffers_.push_back(array.argument->role == Variable::Role::Array ? upload(array)
                                                                             : Buffer(nullptr, nullptr));
        for (const ScratchBuffer& scratch : plan.scratch) {
            const std::int64_t elements = std::max<std::int64_t>(1, elementsOf(shapeOf({scratch.elements}, values_)));
            buffers_.push_back(allocate(scratch.name, elements * bytesOf(scratch.type), 0, nullptr));
        }
        for (const auto& [name, kernel] : program.kernels) {
            for (std::size_t at = 0; at < buffers_.size(); ++at) {
                const std::array buffer{buffers_[at].get()};
                if (buffers_[at])
                    setArgument(kernel.get(), at, sizeof buffer, buffer.data());
                else
                    setArgument(kernel.get(), at, arrays[at].bytes, arrays[at].data);
            }
        }
    }
    /// After a failure, queued kernels must not outlive the arrays.
    ~OpenClRun() override { api_.clFinish(program_.queue.get()); }

    double once() override {
        for (std::size_t at = 0; at < arrays_.size(); ++at)
            if (arrays_[at].argument->written)
                write(buffers_[at], 0, {inputs_[at].data, inputs_[at].bytes});
        times_.clear();
        conversionSeconds_.reset();
        launch(plan_.launches);
        collectEvents();
        double seconds = 0;
        for (const DispatchTime& time : times_)
            seconds += time.seconds;
        return seconds;
    }

    const Array* fetch() override {
        const Array* overrun = nullptr;
        for (std::size_t at = 0; at < arrays_.size(); ++at) {
            if (!buffers_[at])
                continue;
            read(buffers_[at], 0, {arrays_[at].data, arrays_[at].bytes});
            Bytes canary(isInPlace(arrays_[at]) ? 0 : canaryBytes);
            read(buffers_[at], arrays_[at].bytes, canary);
            if (canary != Bytes(canary.size(), canaryByte))
                overrun = &arrays_[at];
        }
        return overrun;
    }

    std::vector<Message> prepareTiming(double firstSeconds) override {
        std::vector<Message> notes;
        std::int64_t calls = 0;
        for (const DispatchTime& time : times_)
            calls += time.calls;
        if (calls > 1)
            notes.push_back(
                message("The time is the sum of %1 dispatches on the device, without the gaps between them.", calls));
        const auto tick = api_.fact<std::size_t>(program_.device, CL_DEVICE_PROFILING_TIMER_RESOLUTION);
        if (firstSeconds < 1e-8 * static_cast<double>(tick * calls))
            notes.push_back(message("The dispatches are too short for the device's clock, so the time is rough."));
        return notes;
    }

    std::vector<DispatchTime> dispatches(double) const override { return times_; }
    std::optional<double> conversionSeconds() const override { return conversionSeconds_; }

private:
    using Buffer = OpenClHandle<cl_mem>;

    bool isInPlace(const Array& array) const { return inPlace_ && array.bytes > 0; }

    Buffer allocate(const std::string& name, std::size_t bytes, std::size_t extra, void* host) {
        const auto largest = api_.fact<cl_ulong>(program_.device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
        const auto memory = api_.fact<cl_ulong>(program_.device, CL_DEVICE_GLOBAL_MEM_SIZE);
        const auto text = [](auto count) { return bytesText(static_cast<double>(count)); };
        bufferBytes_ += bytes;
        if (bytes + extra > largest)
            fail(Failure::Kind::Device,
                 message("%1 needs %2, but the device's largest buffer holds %3.", name, text(bytes), text(largest)));
        if (bufferBytes_ > memory)
            fail(Failure::Kind::Device,
                 message("The arrays need at least %1, but the device has %2.", text(bufferBytes_), text(memory)));
        cl_int status = CL_SUCCESS;
        Buffer buffer(api_.clCreateBuffer(program_.context.get(), CL_MEM_READ_WRITE | (host ? CL_MEM_USE_HOST_PTR : 0),
                                          bytes + extra, host, &status),
                      api_.clReleaseMemObject);
        checkOpenCl(status, "clCreateBuffer");
        return buffer;
    }

    Buffer upload(const Array& array) {
        if (isInPlace(array))
            return allocate(array.argument->name, array.bytes, 0, array.data);
        Buffer buffer = allocate(array.argument->name, array.bytes, canaryBytes, nullptr);
        write(buffer, 0, {array.data, array.bytes});
        write(buffer, array.bytes, Bytes(canaryBytes, canaryByte));
        return buffer;
    }

    void write(const Buffer& buffer, std::size_t offset, std::span<const std::uint8_t> bytes) const {
        if (!bytes.empty())
            checkOpenCl(api_.clEnqueueWriteBuffer(program_.queue.get(), buffer.get(), CL_TRUE, offset, bytes.size(),
                                                  bytes.data(), 0, nullptr, nullptr),
                        "clEnqueueWriteBuffer");
    }

    void read(const Buffer& buffer, std::size_t offset, std::span<std::uint8_t> bytes) const {
        if (!bytes.empty())
            checkOpenCl(api_.clEnqueueReadBuffer(program_.queue.get(), buffer.get(), CL_TRUE, offset, bytes.size(),
                                                 bytes.data(), 0, nullptr, nullptr),
                        "clEnqueueReadBuffer");
    }

    void setArgument(cl_kernel kernel, std::size_t index, std::size_t bytes, const void* value) const {
        checkOpenCl(api_.clSetKernelArg(kernel, index, bytes, value), "clSetKernelArg");
    }

    void launch(const std::vector<Launch>& launches) {
        for (const Launch& each : launches) {
            if (each.dispatch)
                dispatch(*each.dispatch);
            if (!each.loop)
                continue;
            const Launch::HostLoop& loop = *each.loop;
            const std::int64_t end = evaluate(loop.end, values_);
            for (auto at = evaluate(loop.begin, values_); loop.step > 0 ? at < end : at > end; at += loop.step) {
                values_[loop.counter] = at;
                counters_.push_back(at);
                launch(each.body);
                counters_.pop_back();
            }
        }
    }

    void dispatch(const Launch::Dispatch& dispatch) {
        std::array<std::size_t, 3> global{};
        std::array<std::size_t, 3> local{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::int64_t groups = dispatch.groups[axis] ? evaluate(dispatch.groups[axis], values_) : 1;
            if (groups < 1)
                return;
            local[axis] = dispatch.groupSize[axis];
            global[axis] = local[axis] * groups;
        }
        cl_kernel kernel = program_.kernels.at(dispatch.kernel).get();
        for (std::size_t at = 0; at < counters_.size(); ++at) {
            withType(plan_.counterType, [&]<class T>(T) {
                const auto counter = static_cast<T>(counters_[at]);
                setArgument(kernel, buffers_.size() + at, sizeof counter, &counter);
            });
        }
        cl_event event = nullptr;
        checkOpenCl(api_.clEnqueueNDRangeKernel(program_.queue.get(), kernel, 3, nullptr, global.data(), local.data(),
                                                0, nullptr, &event),
                    "clEnqueueNDRangeKernel");
        events_.emplace_back(&dispatch, OpenClHandle<cl_event>(event, api_.clReleaseEvent));
        // A long host loop must not pile up commands without bound.
        if (events_.size() == 1024)
            collectEvents();
    }

    void collectEvents() {
        checkOpenCl(api_.clFinish(program_.queue.get()), "clFinish");
        const auto stamp = [&](cl_event event, cl_profiling_info which) {
            cl_ulong nanoseconds = 0;
            checkOpenCl(api_.clGetEventProfilingInfo(event, which, sizeof nanoseconds, &nanoseconds, nullptr),
                        "clGetEventProfilingInfo");
            return nanoseconds;
        };
        for (const auto& [source, event] : events_) {
            const double seconds = 1e-9 * static_cast<double>(stamp(event.get(), CL_PROFILING_COMMAND_END) -
                                                              stamp(event.get(), CL_PROFILING_COMMAND_START));
            if (source->converts) {
                conversionSeconds_ = conversionSeconds_.value_or(0) + seconds;
                continue;
            }
            auto time = std::ranges::find(times_, source->kernel, &DispatchTime::name);
            if (time == times_.end())
                time = times_.insert(time, {.name = source->kernel, .bytes = static_cast<std::int64_t>(bufferBytes_)});
            time->seconds += seconds;
            ++time->calls;
        }
        events_.clear();
    }

    const OpenClProgram& program_;
    const OpenClApi& api_;
    const LaunchPlan& plan_;
    Values values_; ///< The sizes and the host loops' counters.
    const Arrays& inputs_;
    const Arrays& arrays_;
    bool inPlace_;
    std::vector<Buffer> buffers_; ///< One for each argument, null for values; then the scratch buffers.
    std::size_t bufferBytes_ = 0;
    std::vector<std::int64_t> counters_;
    std::vector<std::pair<const Launch::Dispatch*, OpenClHandle<cl_event>>> events_;
    std::vector<DispatchTime> times_;
    std::optional<double> conversionSeconds_;
};

} // namespace

std::unique_ptr<Run> attachOpenCl(const OpenClProgram& program, const LaunchPlan& plan, const Values& sizes,
                                  const Arrays& inputs, const Arrays& arrays, Placement placement) {
    return std::make_unique<OpenClRun>(program, plan, sizes, inputs, arrays, placement);
}

} // namespace loopscope::runner
