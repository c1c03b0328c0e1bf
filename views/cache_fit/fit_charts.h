// The charts of the Cache fit view.
#pragma once

#include "cache/device_memory.h"
#include "cache/footprint.h"
#include "cache/strides.h"
#include "common/chart.h"

#include <QCoreApplication>

namespace loopscope::views {

struct FitCharts {
    Q_DECLARE_TR_FUNCTIONS(FitCharts)
public:
    /// Of whole loops, or of one iteration. A row's key is its index.
    static Chart ofFootprints(const Program& program, const std::vector<LoopFootprint>& loops,
                              const CacheHierarchy& caches, bool whole);
    static Chart ofStrides(const Kernel& kernel, const std::vector<AccessStride>& strides,
                           const CacheHierarchy& caches);
    /// A limit of 0 is not known.
    static Chart ofDeviceMemory(const Kernel& kernel, const std::vector<DispatchMemory>& dispatches,
                                const QString& device, std::int64_t localLimit);
};

} // namespace loopscope::views
