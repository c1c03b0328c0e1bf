// What the history's sliders and the forms need to know about a step's parameters.
#pragma once

#include "transform/step.h"

#include <QStringList>

namespace loopscope::views {

/// One number in a step.
struct StepNumber {
    std::size_t argument = 0;
    std::size_t index = 0;
    QString name; ///< The loop or size it belongs to, or else its parameter's label.
    std::int64_t value = 0;
};

std::vector<StepNumber> numbersOf(const Step& step);

/// The values at which a slider stops, rising, with `value` among them. Large ones lie further apart, on round numbers.
std::vector<std::int64_t> sliderStops(const Parameter& parameter, std::int64_t value);

/// The names that a parameter can take in this program.
QStringList namesFor(const Parameter& parameter, const Program& program);

} // namespace loopscope::views
