// What the Profile view shows of its measurements, as data.
#pragma once

#include "common/figure_table.h"
#include "common/heat_map.h"
#include "document/measurements.h"

namespace loopscope::views {

/// That of the first array that it writes.
QColor colorOfDispatch(const Kernel& kernel, const DispatchTime& dispatch);

/// A row for each dispatch, in order, and the same with plain numbers.
FigureTable dispatchTable(const Kernel& kernel, const Measurement& measured);
std::vector<QStringList> dispatchCsv(const Measurement& measured);

/// What the time stamps cost, as a sentence.
QString overheadText(const Timeline& timeline);

struct ProfiledVariant {
    QString label;
    Figure figure;
    bool current = false;
};

struct DispatchMap {
    HeatMap map;
    std::vector<std::string> dispatches; ///< By row. One more row holds the whole run.
};

/// A row for each dispatch of any variant. Where a variant has fused or split one, the cell says which of its own
/// dispatches write the same arrays.
DispatchMap dispatchMap(const std::vector<ProfiledVariant>& variants);

} // namespace loopscope::views
