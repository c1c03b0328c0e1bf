// Whether code can be made for a program's marks. Any step can break an earlier one's mark, so this runs after each.
#pragma once

#include "ir/program.h"

namespace loopscope {

/// Refuses a program with a mark that does not fit its loop, or whose code would be unreasonably large.
void checkMarks(const Program& program);

} // namespace loopscope
