// From the options of `sweep` to its factors.
#pragma once

#include "commands.h"
#include "tune/space.h"

namespace loopscope::cli {

struct SweepOptions {
    std::vector<std::string> threads;
    /// Words after the kernel's file. A shell turns `--size n={1,2}` into `--size n=1 n=2`, which leaves `n=2` here.
    std::vector<std::string> more;
    bool csv = false;
};

/// Takes the steps of a document, -s and -e, with their ranges, out of `options`.
tune::Space takeSteps(Options& options);
/// Takes the steps and the ranges out of `options`, which is left as `run` would have it for the bare kernel.
tune::Space takeSpace(Options& options, SweepOptions sweeping);

} // namespace loopscope::cli
