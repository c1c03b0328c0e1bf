// A build that neither fuses nor reorders arithmetic, for the kernels whose results depend on that.
#pragma once

#include "runner/compiler.h"

#include <algorithm>

namespace loopscope::runner {

inline std::vector<std::string> withStrictFlags(std::vector<std::string> flags) {
    flags.insert(flags.end(), strictFlags.begin(), strictFlags.end());
    // gcc's vectoriser fuses the parts of complex products whatever -ffp-contract says.
    flags.emplace_back("-fno-tree-vectorize");
    return flags;
}

inline constexpr const char* strictOpenClPrelude = "#pragma OPENCL FP_CONTRACT OFF\n#line 1\n";

inline Message strictBuildNote() {
    return message("Fused or reordered arithmetic changes this kernel's results by more than rounding, so these "
                   "figures are from a build without it.");
}

inline bool isFromStrictBuild(const Measurement& measured) {
    return std::ranges::count(measured.notes, strictBuildNote().text(),
                              [](const Message& note) { return note.text(); }) > 0;
}

} // namespace loopscope::runner
