// The loops that stand for a kernel's grid, and what `get_global_id` and its kin become inside them.
#pragma once

#include "frontend/opencl/launch.h"

namespace loopscope::frontend {

/// Text that takes the place of the bytes from its key up to `end`.
struct Edit {
    std::size_t end = 0;
    std::string text;
};
using Edits = std::map<std::size_t, Edit>;

struct GridLoop {
    std::string counter;
    Expr end;
    std::size_t axis = 0;
    bool isWholeAxis = true; ///< Otherwise it counts the groups, or the items of one.
    std::string wish;        ///< What the kernel calls this id, if it has a variable for it.
    std::size_t offset = 0;  ///< Where it asks for the id; 0 if it never does.
};

/// Whether its results depend on the size of its work-groups.
bool needsLocalSize(const Unit& unit, const Entry& entry);

class WorkItems {
public:
    WorkItems(const Unit& unit, const Entry& entry, const Grid& grid);

    /// Outermost first.
    std::vector<GridLoop> loops;
    /// For the calls in the kernel's body and in macros.
    Edits edits;
    /// Declarations for the start of the body.
    std::string declarations;

private:
    std::string freeName(const std::string& wish) const;
    GridLoop& loopOf(std::size_t axis, bool isItem);
    std::string constant(const std::string& wish, const Expr& value);
    std::string valueOf(const std::string& function, std::size_t axis);

    const Grid& grid_;
    std::set<std::string> taken_;
    std::set<std::string> declared_;
};

} // namespace loopscope::frontend
