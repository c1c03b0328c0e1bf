// What the parser allows, for those who read schedules with ranges.
#pragma once

#include "transform/step.h"

namespace loopscope {

/// Fails with Kind::Input if no schedule may be that long.
void requireScheduleSize(const std::string& text, const std::string& file);

/// Why that parameter of the step cannot take the number, if it cannot.
std::optional<Message> objectionTo(std::int64_t number, const StepDescription& step, const Parameter& parameter);

} // namespace loopscope
