// One stage on several devices: a column for each device, and a row for each figure that any of them has.
#pragma once

#include "common/figure_table.h"
#include "document/measurements.h"

namespace loopscope::views {

struct DeviceColumn {
    Device device;
    Figure figure;
};

struct DeviceTable {
    FigureTable table;
    /// The same rows with plain numbers and their units, headings first. Stale figures are left out.
    std::vector<QStringList> csv;
};

DeviceTable deviceTable(const Program& program, const std::vector<DeviceColumn>& columns);

/// "4 B, coalesced". `cellBytes` is 0 where the array's type is not known.
QString strideText(std::optional<std::int64_t> bytes, int cellBytes);

} // namespace loopscope::views
