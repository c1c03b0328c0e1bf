// Ties the CPU's instructions to the loops that they came from.
#pragma once

#include "ir/listing.h"
#include "runner/report.h"

namespace loopscope {

/// Tags each instruction as its line of the source is tagged, and counts the bytes in remainders.
void linkToSource(MachineCode& code, const std::vector<Listing::Line>& source);

/// One line for each entry of MachineCode::listing, with comments on spills and remainders.
Listing assemblyListing(const MachineCode& code);

} // namespace loopscope
