// Builds, verifies and times programs. Kernels and drivers run only in a child process, `loopscope-runner`, so a
// crash or a hang costs one measurement.
#pragma once

#include "device/measurement.h"
#include "ir/device_target.h"
#include "ir/program.h"
#include "ir/result.h"

#include <stop_token>

namespace loopscope {

struct Progress {
    std::stop_token stop;               ///< A stop ends the call within moments, with Kind::Canceled.
    std::function<void(Phase)> onPhase; ///< Optional; called on the calling thread.
};

/// What can be told of a program on a device without running it.
struct SizeCheck {
    Device device; ///< It has no id if it is a profile's, and not connected.
    CodeSize code;
    bool built = false; ///< If not, `code` has only the sizes that need no driver, and no build time.
    std::shared_ptr<const DeviceProfile> profile; ///< The one that applied, if any.
    std::vector<Failure> problems;                ///< Broken limits and budgets, or the failure of the build.
    std::vector<Message> notes;
};

/// One of several programs of the same kernel that are timed in turn.
struct Contestant {
    std::shared_ptr<const Program> program;
    /// For the CPU, each in place of the usual one unless it is empty.
    std::vector<std::string> compilerFlags;
    std::string compiler;
};

/// Calls block. Those for one machine take turns, and those for different machines may run side by side. A Bench keeps
/// its runners, and so the original's output, between calls.
class Bench {
public:
    /// `onWaiting` is called with a machine's name, or none for this one, when a call without Progress::onPhase has to
    /// wait there for another measurement.
    explicit Bench(std::function<void(const std::string&)> onWaiting = {});
    ~Bench();
    Bench(const Bench&) = delete;
    Bench& operator=(const Bench&) = delete;

    /// Those of this machine, or of the connected one with that name. The CPU comes first.
    Result<std::vector<Device>> devices(const std::string& machine = {}, const Progress& progress = {});
    /// The one that MeasureOptions::device would choose.
    Result<Device> device(const std::string& name, const Progress& progress = {});
    /// Lets go of a connected machine, so that the next call reads its settings and reaches it anew.
    void disconnect(const std::string& machine);

    /// Completes `given` with sizes at which the original takes about 0.1 s on this machine.
    Result<Values> defaultSizes(const Kernel& kernel, const Values& given = {}, const Progress& progress = {});

    /// A wrong result is a Measurement that is not verified; a crash, hang or build error is a Failure.
    Result<Measurement> measure(const Program& program, const MeasureOptions& options, const Progress& progress = {});

    /// Verifies each contestant as `measure` does, and then times them run by run in turn, so that all meet the same
    /// noise. One that is wrong or fails drops out alone. oneDNN, if asked for, runs along and is reported with each.
    Result<std::vector<Result<Measurement>>> race(const std::vector<Contestant>& contestants,
                                                  const MeasureOptions& options, const Progress& progress = {});

    /// Builds the program without running it, unless it is over budget. If MeasureOptions::device is empty, it is held
    /// against MeasureOptions::profile alone, and no driver is used.
    Result<SizeCheck> check(const Program& program, const MeasureOptions& options, const Progress& progress = {});
    /// Likewise, but the first problem is a failure.
    Result<CodeSize> build(const Program& program, const MeasureOptions& options, const Progress& progress = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The profile that applies to a connected device: the chosen one if it is for that kind, or else its own, or null.
Result<std::shared_ptr<const DeviceProfile>> profileFor(const Device& device,
                                                        std::shared_ptr<const DeviceProfile> chosen);

/// What the code for a device keeps to under a profile, which may be null.
DeviceTarget targetFor(const Device& device, const DeviceProfile* profile);
/// Likewise for code of that kind: on the connected device if it is of that kind, and else on the chosen profile's.
Result<DeviceTarget> targetFor(Device::Kind kind, const std::optional<Device>& connected,
                               std::shared_ptr<const DeviceProfile> chosen);

/// Bench::defaultSizes, so that devices can be compared; but small ones for an emulator that is slow.
Result<Values> sizesOn(const Device& device, const Kernel& kernel, const Values& given, Bench& bench,
                       const Progress& progress = {});
/// The model of AMX keeps up with the original, unlike the others.
bool isSlowEmulator(const Device& device);

/// Completes `given` at once and without running anything, from the number of iterations and bytes.
Values estimatedSizes(const Kernel& kernel, const Values& given = {});

/// The connected machine that a value of MeasureOptions::device starts with, if any, and the rest.
std::pair<std::string, std::string> splitDeviceName(const std::string& name);

/// The flags that really reach the device's C compiler. A cross-compiler gets "native" spelled out.
std::vector<std::string> compilerFlagsOn(const Device& device, std::vector<std::string> flags);

/// The data caches of a core of the device's machine, and the bytes of its first instruction cache.
CacheHierarchy cachesOf(const Host& host);
std::int64_t instructionCacheOf(const Host& host);

/// The widest vectors of this machine's CPU, in bytes.
int hostVectorBytes();
DotSupport hostDotSupport();

} // namespace loopscope
