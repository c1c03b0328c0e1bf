// The values that a sweep begins with: none beyond the trips of the loop, and fewer where there are several factors.
#pragma once

#include "steps/step_numbers.h"

namespace loopscope::views {

/// The trips of the loop whose iterations this number of the step counts. Nothing for other numbers, and while the
/// document has no count.
std::optional<std::int64_t> tripsUnder(const Document& document, const Step& step, std::size_t argument,
                                       std::size_t index);
/// Whether the step's numbers count iterations of its loops.
bool countsIterations(const Step& step);

struct DefaultValues {
    QString alone; ///< "1, 2, 4, 8, 16"
    QString few;   ///< Beside another factor: "1, 4, 16"
};

/// The step's own number is among them if it `isInHistory`.
DefaultValues defaultValues(const Document& document, const Step& step, std::size_t argument, std::size_t index,
                            bool isInHistory);

/// A step of the history with ranges for these numbers: "tile i={8, 16, 32} j=32".
QString withRanges(const Document& document, const Step& step, const std::vector<StepNumber>& numbers);

} // namespace loopscope::views
