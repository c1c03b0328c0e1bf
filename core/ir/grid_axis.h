// An axis of a compute device's grid.
#pragma once

#include <string>

namespace loopscope {

struct GridAxis {
    /// Global counts all work-items along the axis, whatever their group.
    enum class Level { Global, Group, Item };
    Level level = Level::Global;
    int dimension = 0;

    /// "group.x". In a code tree, this Name is the work-item's index along the axis.
    std::string name() const {
        return std::string(level == Level::Global  ? "global."
                           : level == Level::Group ? "group."
                                                   : "item.") +
               "xyz"[dimension];
    }
    auto operator<=>(const GridAxis&) const = default;
};

} // namespace loopscope
