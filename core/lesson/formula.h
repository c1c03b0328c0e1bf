// Whole-number formulas over a machine's caches, such as `min(2*L3, 96*MiB) / 4`.
#pragma once

#include "ir/cache_level.h"
#include "ir/expr.h"

namespace loopscope::lesson {

struct Machine {
    CacheHierarchy caches; ///< If empty, common sizes stand in.
    int vectorBytes = 32;
};

Machine thisMachine();

/// L1, L2 and L3 in bytes, `lanes` for the floats in a vector, and KiB and MiB. A level that the machine lacks is its
/// last one.
Values namesOf(const Machine& machine);

/// Takes + - * /, brackets, `min`, `max` and `sqrt`; all round down. Throws a failure of Kind::Input.
std::int64_t evaluate(std::string_view formula, const Values& names);

} // namespace loopscope::lesson
