// The most arithmetic and bandwidth that a device is measured to give. The probes are ordinary kernels with schedules,
// and are built, verified and timed like any other.
#pragma once

#include "cache/hierarchy.h"
#include "device/bench.h"

namespace loopscope {

struct Roofs {
    struct Bandwidth {
        Message name; ///< "L1", "memory"
        double bytesPerSecond = 0;
    };
    Device device;
    int threads = 1; ///< On the CPU.
    Type type = Type::F32;
    double flopsPerSecond = 0;
    /// On the CPU, one for each of its caches and one for memory. On another device, one for its memory.
    std::vector<Bandwidth> bandwidths;
};

/// F64 if the kernel computes in it anywhere, and else F32.
Type arithmeticTypeOf(const Kernel& kernel);

/// `onProbe` is optional, and is told how many of the probes are done.
Result<Roofs> measureRoofs(Bench& bench, const Device& device, Type type, int threads, const Progress& progress = {},
                           const std::function<void(int done, int total)>& onProbe = {});

} // namespace loopscope
