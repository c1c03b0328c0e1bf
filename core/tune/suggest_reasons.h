// Why a proposal should help, in the cost model's figures.
#pragma once

#include "tune/suggest_proposals.h"

namespace loopscope::tune::suggesting {

Message reasonFor(const Proposal& proposal, const Estimates& before, const Estimates& after, const Setting& setting);

} // namespace loopscope::tune::suggesting
