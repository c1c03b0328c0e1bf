// The build options of a document. Documents get passed around, so they may hold only options that run nothing.
#pragma once

#include "saved/document.h"

namespace loopscope::saved {

/// Whether it is on the list of flags that only choose how code is optimised. None of those names a file or program.
bool isSafeFlag(const std::string& flag);

/// Takes out the compiler flags and macros that a document may not hold, and says which.
std::vector<Message> dropUnsafe(Document& document);

/// Without the scalars and arrays that this kernel lacks: its source may have been edited since they were given.
RunOptions suitedTo(const Kernel& kernel, RunOptions running);

/// Those of a document, with what the user gives beside it: that comes first, or takes the place of the same thing.
ReadOptions overridden(ReadOptions own, const ReadOptions& given);

} // namespace loopscope::saved
