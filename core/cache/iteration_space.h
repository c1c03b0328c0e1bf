// The iterations of a small instance: the order in which a program runs them, their tiles, and the dependences between
// them.
#pragma once

#include "ir/program.h"
#include "ir/result.h"

namespace loopscope {

struct IterationSpace {
    struct Iteration {
        int statement = 0;
        std::vector<std::int64_t> counters; ///< The source's, outermost first.
        int tile = 0;                       ///< Of the outermost level, numbered as they come.
    };
    /// All arrows of one kind, array and distance.
    struct Dependence {
        enum class Kind { Flow, Anti, Output };
        Kind kind = Kind::Flow;
        std::string array;
        /// In the source's counters, as far as both ends have them.
        std::vector<std::int64_t> distance;
        std::size_t arrows = 0;
        std::size_t violated = 0;

        /// "A (1, -1), written then read"
        Message text() const;
    };
    struct Arrow {
        std::size_t from = 0; ///< The earlier one in the source.
        std::size_t to = 0;
        std::size_t dependence = 0;
        /// The program may run `to` first. That takes a forced step.
        bool violated = false;
    };

    std::vector<Iteration> iterations; ///< In the program's order.
    std::vector<Dependence> dependences;
    std::vector<Arrow> arrows;
    /// For each depth of the source: its counters' names, and the values that they take.
    struct Depth {
        std::string name;
        std::set<std::int64_t> values;
        bool tiled = false;
    };
    std::vector<Depth> depths;
    std::vector<Message> notes;
};

/// Safe to call from any thread.
Result<IterationSpace> iterationSpaceOf(const Program& program, const Values& sizes);

/// A plane through the space. Where nests have one loop, the statements go down.
struct SpaceSlice {
    std::size_t across = 0;
    std::optional<std::size_t> down;
    std::vector<std::int64_t> fixed; ///< For each depth; those of the two axes do not count.

    bool holds(const IterationSpace::Iteration& iteration) const;
    /// Its column and row.
    std::pair<std::int64_t, std::int64_t> placeOf(const IterationSpace::Iteration& iteration) const {
        return {iteration.counters[across], down ? iteration.counters[*down] : iteration.statement};
    }
};

/// The plane that shows most: a violated dependence, or else the tiles, or else dependences.
SpaceSlice tellingSliceOf(const IterationSpace& space);

} // namespace loopscope
