// A plot with a row for each step or loop, as inline SVG. Its colours come from the style sheet.
#pragma once

#include "report/html.h"

namespace loopscope::report {

struct Plot {
    enum class Quantity { Seconds, Bytes };
    struct Row {
        Message label;
        std::optional<double> value;
        double spread = 0; ///< To either side, as a share of the value.
        /// A part of the value, drawn as a smaller mark.
        std::optional<double> part;
        Message remark; ///< After the value, or in its place.
        bool isSuspect = false;
    };
    /// A line across all rows, such as the size of a cache.
    struct Level {
        Message label;
        double value = 0;
    };

    Message title; ///< Of the axis, which adds the unit.
    Message caption;
    Quantity quantity = Quantity::Seconds;
    bool isModelled = false;
    std::vector<Row> rows;
    std::vector<Level> levels;
};

/// Bars from zero; or dots on a logarithmic axis, where the values lie far apart. Nothing if no row has a value.
Html figureOf(const Plot& plot);

} // namespace loopscope::report
