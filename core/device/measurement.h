// What can be asked of a device. What it answers (Device, Timing, Measurement) is shared with the runner.
#pragma once

#include "runner/report.h"

namespace loopscope {

struct DeviceProfile;
struct Kernel;

/// For each of the times in Pacing.
inline constexpr int mostPacingSeconds = 3600;
/// Fails with Kind::Input beyond that.
void requireSense(const Pacing& pacing);

struct MeasureOptions {
    /// An id, a kind ("opencl": a GPU if there is one), or part of a name; after "MACHINE/" for a connected one.
    std::string device = "cpu";
    Values sizes;                          ///< A value for every size of the kernel.
    std::map<std::string, double> scalars; ///< Those left out get their suggested value, or else test data.
    /// For an array, a .npy file to use at the timed size in place of test data.
    std::map<std::string, std::string> inputs;
    int threads = 0; ///< For `parallel` loops; 0 means every core.
    std::vector<std::string> compilerFlags{"-O2", "-march=native", "-ffp-contract=fast", "-fopenmp"};
    double budgetSeconds = 1.0; ///< Repeats stop when the figure is steady or this is spent.
    Pacing pacing;
    bool library = false;     ///< Also time oneDNN, if the kernel is a matrix product or a convolution.
    std::string libraryIsa;   ///< One of `libraryIsaCaps()`: the newest instructions that oneDNN may use. Empty: all.
    std::string dumpFolder;   ///< If set, inputs and outputs are saved there as .npy files.
    bool timeline = false;    ///< On a compute device, also record a run's events and the cost of recording them.
    bool startUp = false;     ///< On a compute device, also time a cold start and a start from the cache.
    bool machineCode = false; ///< On the CPU, also disassemble the kernel.
    /// For a search. The checks are the same, but a run that outlasts the budget is timed only once, and the machine
    /// code is sized but not counted.
    bool brief = false;
    /// If above 0, a run at the timed size that takes longer is stopped, and the measurement fails.
    double abandonSeconds = 0;
    /// Holds the kernel to this profile's limits and budget too. If null, the device's own profile applies, if any.
    std::shared_ptr<const DeviceProfile> profile;
    /// For a `.cl` kernel that was not lifted: the variant whose outputs it must match.
    std::shared_ptr<const Kernel> baseline;
};

/// As ONEDNN_MAX_CPU_ISA spells them, in lower case, from oldest to newest.
const std::vector<std::string>& libraryIsaCaps();

/// Whether the two differ by no more than their noise.
bool isTie(const Timing& a, const Timing& b);

} // namespace loopscope
