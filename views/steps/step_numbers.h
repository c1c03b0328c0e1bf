// What the history's sliders and the forms need to know about a step's parameters.
#pragma once

#include "transform/step.h"

#include <QStringList>

namespace loopscope::views {

class Document;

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

/// Good values to sweep a size over: "64, 128, 256, 512".
QString valuesAround(std::int64_t value);
/// Doubles from `first` to `last`, with `value` among them.
QString doublingValues(std::int64_t first, std::int64_t last, std::int64_t value);
/// Starts a sweep of steps with ranges. If they cannot be read, it gives false and a notice.
bool askForSweep(Document& document, const QString& rangedSteps);

/// The names that a parameter can take in this program.
QStringList namesFor(const Parameter& parameter, const Program& program);

} // namespace loopscope::views
