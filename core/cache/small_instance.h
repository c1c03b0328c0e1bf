// A kernel and its steps at a size that can be looked at, access by access.
#pragma once

#include "ir/program.h"
#include "ir/result.h"

namespace loopscope {

struct SmallInstance {
    Program original;
    Program transformed;
    Values sizes;
    std::int64_t side = 0; ///< About the iterations of each loop.
    /// How it differs from the real thing.
    std::vector<Message> notes;
};

struct InstanceOptions {
    /// Unset: the largest up to `usualSide` at which the original makes no more than `usualAccesses`.
    std::optional<std::int64_t> side;
    std::int64_t usualSide = 16;
    double usualAccesses = 40'000;
    /// Tiles as large as the whole instance would show nothing.
    bool shrinksTiles = true;
};

inline constexpr std::int64_t largestSide = 128;

/// No size grows beyond what `sizes` has. Safe to call from any thread.
Result<SmallInstance> smallInstanceOf(const std::shared_ptr<const Kernel>& kernel,
                                      const std::vector<std::string>& steps, const Values& sizes,
                                      const InstanceOptions& options = {});

} // namespace loopscope
