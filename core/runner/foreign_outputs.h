// What can be told of a kernel's outputs without an original.
#pragma once

#include "runner/original.h"

namespace loopscope::runner {

struct Difference {
    bool isRounding = false; ///< Another order of the same arithmetic explains all of it.
    std::string cell;        ///< The first of the worst: "C[17]".
    std::string value;
    std::string expected;
};

/// Of the arrays that the job writes. Nothing if they are the same.
std::optional<Difference> differenceOf(const Job& job, const Arrays& outputs, const Arrays& expected);

/// What a match of these outputs with others would prove.
Evidence evidenceOf(const Job& job, const Arrays& outputs, const Arrays& inputs);

} // namespace loopscope::runner
