// Measures the original and the program after each step.
#pragma once

#include "cache_model.h"
#include "device/bench.h"

namespace loopscope::cli {

/// Sets the input's open sizes to those that `run` would choose. Stages with the same code share one measurement.
/// Progress and errors go to standard error; bad input ends the command.
std::vector<Result<Measurement>> measureStages(const std::vector<Program>& stages, ModelInput& input,
                                               MeasureOptions measuring, Bench& bench);

/// Failed if any has failed, or has a wrong result.
ExitStatus statusOf(const std::vector<Result<Measurement>>& measured);

} // namespace loopscope::cli
