#pragma once

#include "common/chart.h"
#include "device/storage_comparison.h"

namespace loopscope::views {

/// A pair of rows for each cost. A row's key is its Storage.
Chart chartOf(const StorageComparison& comparison, const Device& device);

} // namespace loopscope::views
