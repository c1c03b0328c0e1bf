// Decides which loops each of a contraction's panels depends on, and how counters become subscripts in it.
#pragma once

#include "analysis/contraction.h"

namespace loopscope {

/// A counter's values, moved to start at 0.
struct PanelAxis {
    Expr begin;
    Expr extent;
    Expr room; ///< The greatest extent, in terms of the sizes alone.
};

/// `begin` and `extent` are in terms of the sizes and the `kept` loops, and hold wherever the conditions can.
PanelAxis panelAxisOf(const Program& program, const std::vector<Expr>& conditions, const std::string& loop,
                      const std::vector<std::string>& kept);

struct PanelPlan {
    /// The loops around the contraction that each operand's panels depend on.
    std::vector<std::string> ofRows;
    std::vector<std::string> ofColumns;
    Presence presence;
    /// The summed loops as one axis.
    Expr offset;
    Expr depth;
    Expr room;
};

/// An operand depends at least on that many of the outermost loops.
PanelPlan panelPlanOf(const Program& program, const Contraction& contraction, std::size_t rowsFrom,
                      std::size_t columnsFrom);

} // namespace loopscope
