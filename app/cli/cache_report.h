// The sections of what `cache` prints.
#pragma once

#include "cache/conflicts.h"
#include "cache/device_memory.h"
#include "cache/footprint.h"
#include "cache/strides.h"
#include "run.h"

namespace loopscope::cli {

Json footprintsJson(const std::vector<LoopFootprint>& loops, const CacheHierarchy& caches);
void printFootprints(const std::vector<LoopFootprint>& loops, const CacheHierarchy& caches, const Kernel& kernel);

Json stridesJson(const std::vector<AccessStride>& strides, const CacheHierarchy& caches);
void printStrides(const std::vector<AccessStride>& strides, const CacheHierarchy& caches);

struct DeviceMemory {
    std::string device;
    std::int64_t localLimit = 0; ///< 0 if unknown.
    std::vector<DispatchMemory> dispatches;
};
Json toJson(const DeviceMemory& memory);
void printDeviceMemory(const DeviceMemory& memory);

Json conflictsJson(const std::vector<Conflict>& conflicts, const Simulation& simulation);
void printMisses(const Simulation& simulation, const std::vector<Conflict>& conflicts);

} // namespace loopscope::cli
