// Says a schedule tree in steps, as far as they can say it.
#pragma once

#include "tune/polyhedral.h"
#include "tune/polyhedral_scheduler.h"
#include "tune/rehearsal.h"

namespace loopscope::tune::polyhedral {

/// Choices that a schedule tree leaves open.
struct Reading {
    /// A band's loops take the order in which most statements share them. Otherwise they keep the source's order.
    bool sharesMost = false;
    /// Innermost loops are neither fused nor skewed.
    bool sparesInnermost = false;
};

/// It has no idea yet, and its bands are isl's word, not the legality check's.
Reshaping stepsOf(const ScheduleTree& tree, Reading reading, Rehearsal& rehearsal);

} // namespace loopscope::tune::polyhedral
