// What can be asked of a device, and what it answers.
#pragma once

#include "ir/expr.h"
#include "ir/message.h"

namespace loopscope {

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
};

struct MeasureOptions {
    std::string device = "cpu";            ///< An id, a kind ("opencl": a GPU if there is one), or part of a name.
    Values sizes;                          ///< A value for every size of the kernel.
    std::map<std::string, double> scalars; ///< Those left out get test data.
    int threads = 0;                       ///< For `parallel` loops; 0 means every core.
    std::vector<std::string> compilerFlags{"-O2", "-march=native", "-ffp-contract=fast", "-fopenmp"};
    double budgetSeconds = 1.0; ///< Repeats stop when the figure is steady or this is spent.
    bool library = false;       ///< Also time oneDNN, if the kernel is a matrix product.
    std::string dumpFolder;     ///< If set, inputs and outputs are saved there as .npy files.
};

struct Timing {
    double median = 0;
    double min = 0;
    double spread = 0; ///< Half the interquartile range, as a share of the median.
    int runs = 0;
    bool steady = false;
};

/// Whether the two differ by no more than their noise.
bool isTie(const Timing& a, const Timing& b);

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
    /// Floating-point operations in one run, where they can be counted.
    std::optional<double> flops;
    CodeSize code;
    std::vector<DispatchTime> dispatches;
    std::optional<LibraryTime> library;
    std::vector<Message> notes;
};

} // namespace loopscope
