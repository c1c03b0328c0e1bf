// Whether code can be made for a program's marks. Any step can break an earlier one's mark, so this runs after each.
#pragma once

#include "ir/program.h"

namespace loopscope {

/// Refuses a program with a mark that does not fit its loop, or whose code would be unreasonably large.
void checkMarks(const Program& program);

/// Refuses unless every cell of the array that the body may touch is there to be copied.
void checkCellsExist(const Variable& array, const std::vector<Node>& body);

} // namespace loopscope
