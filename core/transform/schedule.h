// Reading schedules and applying their steps. All of this is safe to call from any thread.
#pragma once

#include "transform/step.h"

namespace loopscope {

/// One step a line, or separated by `;`; `#` starts a comment. `file` is only for messages.
Result<std::vector<Step>> parseSchedule(const std::string& text, const std::string& file = {});

enum class Repairs { Search, Skip };

/// The program after the step, if that passes the legality check. Searching for a repair can take a while.
Result<Program> applyStep(const Program& program, const Step& step, Repairs repairs = Repairs::Search);

Result<Program> applySteps(Program program, const std::vector<Step>& steps, Repairs repairs = Repairs::Search);

/// One step of each kind that could be tried on this loop, with suggested numbers, for menus. They are not checked.
std::vector<Step> stepsFor(const Program& program, const std::string& loop);

} // namespace loopscope
