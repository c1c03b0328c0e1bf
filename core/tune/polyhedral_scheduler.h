// Puts a program's dependences to isl's scheduler, and gives its answers as plain data.
#pragma once

#include "ir/program.h"

namespace loopscope::tune::polyhedral {

/// One loop of a schedule: for each statement, the iteration in which a run falls. That is a linear expression of the
/// sizes and of `sourceCounterName(depth, 0)`, or null if isl's is not linear.
using Row = std::map<int, Expr>;

/// Loops that may run in any order among themselves, around parts that run one after the other.
struct ScheduleTree {
    std::set<int> statements;
    std::vector<Row> band;
    std::vector<ScheduleTree> parts;
};

/// One for each strategy that ends within its allowance of work. The program has one leaf for each statement.
std::vector<ScheduleTree> scheduleTreesOf(const Program& program);

} // namespace loopscope::tune::polyhedral
