// The size of a dispatch's groups, and the work-items that each of its loops gets.
#pragma once

#include "lower/grid.h"

namespace loopscope {

inline std::int64_t ceilQuotient(std::int64_t a, std::int64_t b) {
    return (a + b - 1) / b;
}

/// How one loop's iterations lie along its axis.
struct Share {
    Expr begin;
    std::optional<std::int64_t> count; ///< The indices that it would fill.
    std::int64_t width = 1;            ///< Those that it gets.
    Draft::Pin pin;
};
using Shares = std::map<std::string, Share>;

/// One for each loop of work-items in the dispatch's outermost loop, whose group size it sets.
Shares shareOut(Draft& draft, const Node& root, const DeviceTarget& target);

} // namespace loopscope
