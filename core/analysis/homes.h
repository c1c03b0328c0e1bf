// Where temporaries live.
//
// A temporary is declared in the deepest loop whose iterations never hand its value to one another. That is what
// gives each thread, lane and jammed copy its own cell: they each get a copy of the declaration.
#pragma once

#include "analysis/instance.h"

namespace loopscope {

/// Statements that pass a temporary's values among themselves, and the place that holds those.
struct Home {
    std::string temporary;
    const Loop* loop = nullptr; ///< Each of its iterations has fresh cells. Null: the whole nest shares them.
    std::size_t depth = 0;      ///< The number of loops around those cells.
    std::vector<const Node*> leaves;
};

struct HomeOptions {
    /// Set where a loop's iterations have little memory of their own: larger temporaries are shared by the whole nest.
    std::optional<std::int64_t> privateBytes;
};

std::vector<Home> homesOf(const Program& program, const std::vector<LeafModel>& leaves,
                          const HomeOptions& options = {});

/// The size of a variable whose extents are all constants.
std::optional<std::int64_t> constantBytes(Type type, const std::vector<Expr>& extents);

} // namespace loopscope
