// What a runner answers: its devices, and the figures of a measurement.
#pragma once

#include "ir/block_product.h"
#include "ir/cache_level.h"
#include "ir/launch_plan.h"
#include "ir/message.h"

#include <array>

namespace loopscope {

enum class Phase {
    Building,
    Checking,
    Reference,
    Timing,
    Connecting,
    Waiting, ///< For another measurement on the same machine.
    Cooling, ///< See Pacing::coolDownSeconds.
};

/// The machine that a device is in.
struct Host {
    std::string name;         ///< That of a connected machine; empty for this one.
    std::string architecture; ///< "x86_64", "aarch64"
    /// On x86-64 the level of its instructions, from 1 to 4. On Arm 2 for Armv8.2 with halves and dot products, else 0.
    int level = 0;
    bool emulated = false; ///< The runner itself runs on an emulator, such as QEMU.
    int cores = 1;
    double memoryBytes = 0;
    /// Of its fastest core; empty if the system does not tell. For any machine, ask `cachesOf`.
    CacheHierarchy caches;
    std::int64_t instructionCacheBytes = 0;
    bool compilesC = true;
    bool compilesGlsl = true;
};

/// Each is 0 or unset where there is no limit, or none is known.
struct DeviceLimits {
    std::int64_t groupSize = 0;
    std::array<std::int64_t, 3> groupExtents{};
    std::array<std::int64_t, 3> groupCounts{};
    std::int64_t localBytes = 0;
    std::int64_t bufferBytes = 0;
    std::int64_t memoryBytes = 0;
    std::int64_t buffersPerDispatch = 0;
    std::int64_t imageWidth = 0; ///< In texels.
    std::int64_t imageHeight = 0;
    std::optional<std::set<Feature>> features;
};

struct Device {
    enum class Kind { Cpu, OpenCl, Vulkan };
    /// "cpu", "amx", "opencl:0", "vulkan:0". "amx" is of Kind::Cpu too: the same processor, but with a software model
    /// for the instructions of `amx` and `dot` that it lacks. On a connected machine, its name comes first:
    /// "phone/cpu".
    std::string id;
    std::string name;
    Kind kind = Kind::Cpu;
    std::string driver;
    /// A driver that runs on the CPU, such as PoCL: its times say nothing about a GPU.
    bool software = false;
    int computeUnits = 1; ///< 0 where the driver does not tell.
    int vectorBytes = 16;
    /// A simulator, such as Oclgrind: it checks results but gives no times.
    bool emulated = false;
    DeviceLimits limits; ///< None are set for the CPU.
    DotSupport dots;
    Host host;

    bool isRemote() const { return !host.name.empty(); }
    /// The id without the name of the machine.
    std::string ownId() const { return id.substr(id.find('/') + 1); }
    /// The id of another device of the same machine.
    std::string sibling(const std::string& own) const { return id.substr(0, id.find('/') + 1) + own; }
};

/// The conditions under which the timed runs follow each other.
struct Pacing {
    bool coldCaches = false;    ///< The caches are emptied before each run.
    double coolDownSeconds = 0; ///< A rest between the checks and the timed runs.
    double sustainSeconds = 0;  ///< The runs go on for at least this long, so that a device has time to heat up.

    bool operator==(const Pacing&) const = default;
};

/// The medians of the first and of the last runs of a series.
struct Trend {
    double burst = 0;
    double sustained = 0;
    bool drifts = false; ///< The runs grew slower by more than their noise.
};

struct Timing {
    double median = 0;
    double min = 0;
    double spread = 0; ///< Half the interquartile range, as a share of the median.
    int runs = 0;
    bool steady = false;
    std::optional<Trend> trend; ///< Unset for a short series.

    bool drifts() const { return trend && trend->drifts; }
};

struct Instruction {
    std::int64_t address = 0; ///< From the start of the code.
    int bytes = 0;
    std::string text;
    int line = 0;        ///< Of the source that was built, from 1; 0 if unknown.
    bool spills = false; ///< It saves a register to the stack, or loads one back.
    // The client adds these from the source's listing.
    std::string loop;
    int statement = -1;
    bool inRemainder = false;
};

/// What the CPU's compiler made of the kernel.
struct MachineCode {
    std::int64_t instructions = 0;
    std::int64_t spills = 0;
    std::int64_t remainderBytes = 0;
    std::vector<Instruction> listing;
};

struct CodeSize {
    std::int64_t sourceBytes = 0;
    /// The kernel's machine code, or the device's binary. Some drivers do not tell.
    std::optional<std::int64_t> binaryBytes;
    double buildSeconds = 0;
    std::optional<std::int64_t> spirvWords;
    std::optional<MachineCode> machine;
    /// The program came from the cache on disk, so these figures are those of the earlier build that put it there.
    bool cached = false;
};

/// From the cell of one work-item to that of its neighbour along x.
struct Stride {
    std::string array;
    bool written = false;
    std::optional<std::int64_t> bytes; ///< Unset where it varies.
};

struct DispatchTime {
    std::string name;
    double seconds = 0; ///< Summed over its calls in one run; the median of the timed runs.
    std::int64_t calls = 0;
    std::int64_t bytes = 0; ///< The size of the buffers that it uses.
    /// It converts an array, so its time is no part of the kernel's.
    bool converts = false;
    /// Modelled from Dispatch::trafficBytes, and summed over the calls.
    std::optional<std::int64_t> trafficBytes;
    std::int64_t groups = 0; ///< In its largest call; 0 on the CPU.
    std::array<std::int64_t, 3> groupSize{};
    std::vector<Stride> strides;
    // As far as the driver reports them.
    std::optional<std::int64_t> localBytes;
    std::optional<std::int64_t> privateBytes;
    std::optional<std::int64_t> registers;
    double spread = 0; ///< Of `seconds`, as in Timing.
};

/// What one use of a compute device costs, part by part, in seconds.
struct StageTimes {
    double build = 0;
    double allocation = 0;
    double upload = 0;
    double conversion = 0;
    double kernel = 0;
    double download = 0;
};

/// From the source to the end of a first dispatch, less the kernel's own time.
struct StartUp {
    Timing cold;
    std::optional<Timing> cached; ///< From the cache on disk; unset where the driver gives nothing to keep.
    std::int64_t cacheBytes = 0;
};

/// One run on the device's clock.
struct Timeline {
    struct Event {
        enum class Kind { Upload, Conversion, Kernel, Download };
        Kind kind = Kind::Kernel;
        std::string name; ///< Of the dispatch or array.
        double start = 0; ///< In seconds from the first event.
        double seconds = 0;
    };
    std::vector<Event> events;
    std::int64_t omitted = 0; ///< Events of a long run that are left out.
    /// The same run on the host's clock, with and without a time stamp on each dispatch.
    Timing profiled;
    Timing unprofiled;
};

/// How far an array is from the original's after `precision`.
struct PrecisionError {
    std::string array;
    double largest = 0;
    double rootMeanSquare = 0;
    double magnitude = 0; ///< The root mean square of the original's values.
};

struct LibraryTime {
    std::string implementation; ///< "oneDNN 2.6.3 gemm:jit"
    Timing timing;              ///< Without `reordering`.
    std::string operation;      ///< "matmul u8 × s8 → s32", as oneDNN was asked for it.
    bool usesAmx = false;
    Message whyNoAmx; ///< It completes "AMX not used, because …".
    /// Bringing the weights into the layout that oneDNN prefers, which is done once. Unset if it needs none.
    std::optional<Timing> reordering;
    std::string isaCap; ///< See MeasureOptions::libraryIsa.
};

/// How one `amx` or `dot` step was run.
struct ProductUse {
    enum class Ran {
        Hardware,
        Model,    ///< A software model stood in for the instructions.
        Fallback, ///< The code found that the instructions are missing, and took its plain loops.
        Never,    ///< The nest was not reached at this size.
    };
    BlockProduct product;
    Ran ran = Ran::Never;
    Message whyNot; ///< Unless it ran on the hardware. It completes "…, because …".
};

/// What the timed kernel made of the instructions' peak.
struct PeakShare {
    double operations = 0; ///< Multiplications and additions of the contractions in one run, without padding.
    double hertz = 0;      ///< Measured on this core, just after the timing.
    double perCycle = 0;   ///< For each thread.
    double peakPerCycle = 0;

    double share() const { return perCycle / peakPerCycle; }
};

/// The work that `constant` does once: packing and converting those arrays. It is no part of Measurement::timing.
struct Packing {
    Timing timing;
    double originalSeconds = 0; ///< One call of the original nest, which packs nothing.
    /// The fewest calls that take less time, with the packing, than as many of the original. Unset if none do.
    std::optional<std::int64_t> callsToBreakEven;
    /// The fewest calls after which the packing is at most a twentieth of all the time.
    std::int64_t callsToFade = 0;
};

struct Measurement {
    Device device;
    Values sizes;
    int threads = 1;
    Pacing pacing;
    /// The output matched the original's, at small sizes and at the timed size. If not, `mismatch` says where.
    bool verified = false;
    Message mismatch;
    bool emulated = false;
    /// A `.cl` kernel that was not lifted has no original. It is held against another variant, or against nothing, and
    /// then has a time though it is not verified.
    enum class Standard { Original, Variant, None };
    Standard standard = Standard::Original;
    std::optional<Timing> timing; ///< Never after a mismatch, nor if emulated.
    /// The median time of bringing arrays into their `layout` and back, around one run. It is no part of `timing`.
    std::optional<double> conversionSeconds;
    /// Floating-point operations in one run, where they can be counted.
    std::optional<double> flops;
    CodeSize code;
    std::vector<DispatchTime> dispatches;
    std::optional<StageTimes> stages;
    std::optional<StartUp> startUp;
    std::optional<Timeline> timeline;
    std::vector<PrecisionError> errors;
    std::optional<LibraryTime> library;
    Message whyNoLibrary; ///< Where it was asked for in vain. It is among the notes too.
    std::vector<ProductUse> products;
    std::optional<PeakShare> peak; ///< Only if all `products` ran on the hardware, and on the same instructions.
    std::optional<Packing> packing;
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
