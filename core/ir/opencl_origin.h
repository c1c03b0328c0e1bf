// What a kernel from a `.cl` file keeps of that file: enough to launch it as it is written.
#pragma once

#include "ir/kernel.h"
#include "ir/launch_plan.h"
#include "ir/result.h"

namespace loopscope {

struct OpenClOrigin {
    /// For the driver: the file with its -D macros and its headers written in.
    std::string source;
    std::size_t fileBegin = 0; ///< Where the file's own text starts in it.
    std::vector<std::string> buildOptions;
    /// Its parameters name variables of the Kernel, except those that a lifted kernel never uses.
    LaunchPlan plan;
    /// The work-items along each axis, before they are rounded up to whole groups.
    std::vector<Expr> global;
    /// "global = n, m; local = 16, 16"
    std::string launchText;

    /// Why it was not lifted into loops. Empty if it was.
    Message obstacle;
    /// Without loops to count, a guess at the iterations of one work-item.
    Expr workOfItem;

    /// What the launch asks of the sizes.
    struct SizeRule {
        Expr holds;
        Message breach;
    };
    std::vector<SizeRule> sizeRules;
    /// The values of the file's constant arrays, which a lifted kernel takes as arguments.
    std::map<std::string, std::vector<std::uint8_t>> tables;
    /// As written, it leaves some rounding to the device, as `mad` does.
    bool roundsFreely = false;
};

/// Whether it comes from a `.cl` file, and has no loops for steps and models to work on.
inline bool isUnlifted(const Kernel& kernel) {
    return kernel.openCl != nullptr && !kernel.openCl->obstacle.empty();
}

/// Fails with the reason if the kernel is not lifted. `what` is a sentence: "Steps need loops."
inline void requireLifted(const Kernel& kernel, const Message& what, Failure::Kind kind = Failure::Kind::Input) {
    if (isUnlifted(kernel))
        fail(kind, message("%1 %2 was not lifted into loops, so it runs only as it is written, on OpenCL. %3", what,
                           kernel.name, kernel.openCl->obstacle));
}

} // namespace loopscope
