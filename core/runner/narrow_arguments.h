// Arguments that the source declares in 16 bits. The original and the checks have them as floats that hold exact
// values, so that no compiler needs to know the types. The kernel gets the real 16 bits.
#pragma once

#include "runner/backend.h"

namespace loopscope::runner {

/// Backend::build, for arrays that have floats where Argument::storedAs is set. No time includes the conversions.
std::unique_ptr<Executable> buildForFloats(Backend& backend, const Job& job, Rounding rounding, Worker& worker);

/// Turns the floats of an f16 argument into halves. Those of a bf16 one stay, as NumPy has no such type.
void restoreHalves(const Argument& argument, Snapshot& snapshot);

} // namespace loopscope::runner
