// What a runner answers: its devices, and the figures of a measurement.
#pragma once

#include "ir/expr.h"
#include "ir/message.h"

#include <array>

namespace loopscope {

enum class Phase { Building, Checking, Reference, Timing };

struct Device {
    enum class Kind { Cpu, OpenCl };
    std::string id; ///< "cpu", "opencl:0"
    std::string name;
    Kind kind = Kind::Cpu;
    std::string driver;
    /// A driver that runs on the CPU, such as PoCL: its times say nothing about a GPU.
    bool software = false;
    int computeUnits = 1;
    int vectorBytes = 16;
    /// A simulator, such as Oclgrind: it checks results but gives no times.
    bool emulated = false;
    /// Limits of a work-group; 0 on the CPU.
    std::int64_t maxGroupSize = 0;
    std::array<std::int64_t, 3> maxGroupExtents{};
};

struct Timing {
    double median = 0;
    double min = 0;
    double spread = 0; ///< Half the interquartile range, as a share of the median.
    int runs = 0;
    bool steady = false;
};

struct CodeSize {
    std::int64_t sourceBytes = 0;
    /// The kernel's machine code, or the device's binary. Some drivers do not tell.
    std::optional<std::int64_t> binaryBytes;
    double buildSeconds = 0;
};

struct DispatchTime {
    std::string name;
    double seconds = 0; ///< Summed over its calls in one run.
    std::int64_t calls = 0;
    std::int64_t bytes = 0; ///< The size of the buffers that it uses.
};

struct LibraryTime {
    std::string implementation;
    Timing timing;
};

struct Measurement {
    Device device;
    Values sizes;
    int threads = 1;
    /// The output matched the original's, at small sizes and at the timed size. If not, `mismatch` says where.
    bool verified = false;
    Message mismatch;
    bool emulated = false;
    std::optional<Timing> timing; ///< Only if verified and not emulated.
    /// The median time of bringing arrays into their `layout` and back, around one run. It is no part of `timing`.
    std::optional<double> conversionSeconds;
    /// Floating-point operations in one run, where they can be counted.
    std::optional<double> flops;
    CodeSize code;
    std::vector<DispatchTime> dispatches;
    std::optional<LibraryTime> library;
    std::vector<Message> notes;
};

namespace runner {

using Bytes = std::vector<std::uint8_t>;

/// An array or scalar around one call.
struct Snapshot {
    std::string name;
    Type type = Type::F32;
    std::vector<std::int64_t> shape;
    Bytes before;
    std::optional<Bytes> after; ///< Not for a scalar that is only read.
};

struct Report {
    Measurement measurement;
    /// If the job asks for them: from the timed size, or from the size at which the result was wrong.
    std::vector<Snapshot> snapshots;
    double originalSeconds = 0; ///< The processor time of the original at the timed size.
};

} // namespace runner
} // namespace loopscope
