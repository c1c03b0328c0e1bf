// The launch size of a kernel: from the user's words, the file's comments and its attributes to index expressions.
#pragma once

#include "frontend/opencl/entry.h"

namespace loopscope::frontend {

struct Grid {
    LaunchSize text;
    std::vector<Expr> global;
    std::vector<std::int64_t> local; ///< One for each axis, or none.
    /// Counted in the pointer's own elements; for an image, its width and height.
    std::map<std::string, std::vector<Expr>> lengths;
    /// Names that the launch uses, and that are neither parameters nor macros.
    std::vector<std::string> ownSizes;

    /// The work-groups along an axis that cover its work-items. Without a local size, the work-items.
    Expr groups(std::size_t axis) const;
};

/// What the file itself says. `from` is where the kernel before this one ends.
LaunchSize launchInFile(const Unit& unit, const Entry& entry, std::size_t from);
/// As far as the kernel's guards and local arrays show it.
LaunchSize suggestedLaunch(const Unit& unit, const Entry& entry);

/// Fails with Kind::Input if a part of it is no whole number that the sizes decide. `launch.global` is not empty.
Grid gridOf(const Unit& unit, const ReadOptions& options, const Entry& entry, const LaunchSize& launch);

/// "global = n, m; local = 16, 16; A = n * m"
std::string launchText(const LaunchSize& launch);
/// The parts between the separators that stand outside any brackets, without the space around them.
std::vector<std::string> itemsOf(std::string_view list, char separator = ',');

} // namespace loopscope::frontend
