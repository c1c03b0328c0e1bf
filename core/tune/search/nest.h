// What a proposer needs to know of one innermost loop: the loops around it, and how its accesses move along each.
#pragma once

#include "analysis/access.h"
#include "ir/program.h"

namespace loopscope::tune {

struct Nest {
    struct Level {
        Loop loop;
        std::int64_t trips = 1; ///< At most, at the timed sizes.
        bool isCrowded = false; ///< It holds more than the next level.
    };
    enum class Move { None, Next, Far };

    std::vector<Level> levels;    ///< Outermost first.
    std::vector<int> statements;  ///< Those directly in the innermost loop.
    std::vector<Access> accesses; ///< Of arrays, each cell once. A cell that is written says so.
    /// The cells that statements fold values into, scalars too.
    std::vector<Expr> sums;
    int cellBytes = 1; ///< Of the widest type that it computes with.
    int operations = 0;

    std::size_t last() const { return levels.size() - 1; }
    const std::string& name(std::size_t level) const { return levels[level].loop.name; }
    Move moveOf(const Expr& cell, std::size_t level) const;
    /// How many of the accesses move so along that level.
    int count(Move move, std::size_t level) const;
    /// The outermost level from which on each holds only the next.
    std::size_t firstOfBand() const;
    /// No loop from that level on has a mark.
    bool isPlainFrom(std::size_t level) const;
};

/// Nothing for a statement that is in no loop.
std::optional<Nest> nestOf(const Program& program, int statement, const Values& sizes);

} // namespace loopscope::tune
