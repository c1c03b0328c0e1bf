// Builds a program's C code, and runs one call of it under Cachegrind.
#pragma once

#include "cache/hierarchy.h"
#include "ir/program.h"

namespace loopscope::test {

struct CachegrindRun {
    double firstLevelMisses = 0; ///< Of data, within the kernel's function.
    double seconds = 0;          ///< Less those of a run that does not call the kernel.
};

/// The kernel takes only `int` sizes and arrays, and there are two levels.
CachegrindRun underCachegrind(const Program& program, const Values& sizes, const CacheHierarchy& caches);

double secondsOf(const std::function<void()>& work);

} // namespace loopscope::test
