// The range of a plot's axis, and its round ticks.
#pragma once

#include "report/plot.h"

namespace loopscope::report {

struct Axis {
    struct Tick {
        double value = 0;
        std::string label;
    };
    bool isLogarithmic = false;
    /// The first and the last are its ends.
    std::vector<Tick> ticks;
    /// That of all ticks. Empty on a logarithmic axis, where each names its own.
    std::string unit;

    /// From 0 at its start to 1 at its end.
    double placeOf(double value) const;
};

/// Both values are above zero.
Axis axisFor(Plot::Quantity quantity, double least, double most, bool isLogarithmic);

} // namespace loopscope::report
