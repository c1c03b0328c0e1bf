// A program on its way to code: every loop has a name of its own, and all memory has a place.
// Later passes add leaves that stand for no statement of the kernel.
#pragma once

#include "analysis/homes.h"
#include "lower/lower.h"
#include "poly/sets.h"

namespace loopscope {

/// In place of Leaf::statement.
constexpr int copyLeaf = -1;
constexpr int prefetchLeaf = -2; ///< Its body's target is the cell to prefetch.
constexpr int invokeLeaf = -3;   ///< Its body's target is the integer that indexes Draft::invocations.

struct Draft {
    struct Memory {
        Declare declaration;
        std::string source; ///< The kernel's variable whose values it holds.
        std::string owner;  ///< The loop whose iterations each declare it; empty for the whole nest.
        /// For a staging buffer: the loop whose iterations each fill it.
        std::optional<std::string> stagedAt;
        /// A copy in another layout, or of a constant. It outlives the nest, so the skeleton does not declare it.
        bool isConverted = false;
        /// Declared around the loops of work-items, yet each work-item has its own.
        bool isPerItem = false;
    };
    /// A counter that takes one value in each work-item.
    struct Pin {
        Expr value;
        std::int64_t end = 1; ///< The value is at least 0 and below this.

        bool operator==(const Pin&) const = default;
    };
    struct LoopFacts {
        std::string loop; ///< Its name in the program; empty if lowering added it.
        std::string comment;
        bool peeled = false;
        std::set<std::string> reductions;    ///< The kernel's variables.
        bool sumsStandApart = false;         ///< See For.
        std::optional<poly::Range> launched; ///< For a loop of groups: the counter values that its axis has room for.
        std::optional<Pin> pin;              ///< For a loop of work-items.
        std::array<std::int64_t, 3> groupSize{1, 1, 1}; ///< For the outermost loop of a dispatch.
        /// Even in a partial tile, as a variable subscript would move a register tile to memory.
        bool staysUnrolled = false;
        std::optional<Invoke> onlyIf; ///< A routine that decides whether it runs.
    };

    Program program;
    VectorUnit vectors;
    std::vector<Memory> memories;
    std::map<std::string, LoopFacts> loops;
    NameSupply names;
    /// On a compute device. Otherwise the loops' axes count for nothing.
    bool onGrid = false;
    std::vector<Message> notes;
    std::vector<Invoke> invocations;

    const Memory* memory(const std::string& name) const;
    /// The extents of a memory or a kernel's argument.
    const std::vector<Expr>& extentsOf(const std::string& name) const;
    /// The body of a loop, or of the whole nest for an empty name.
    std::vector<Node>& bodyOf(const std::string& loop);
    /// Declares memory for each iteration of `memory.owner`. What needs the heap is allocated as far out as it can be.
    void declare(Memory memory);
};

/// Gives peeled copies names of their own, and makes them ordinary loops. `draftOf` starts with this.
void nameLoops(Draft& draft);
/// Gives a constant length to loops that count the parts of a block, and lie inside the loop over one part.
void boundInterleavedLoops(Draft& draft);
Draft draftOf(const Program& program, const VectorUnit& vectors, const HomeOptions& homes = {});

/// The copies that `layout` asks for, and the nests that run before and after the program's.
struct Conversions {
    std::vector<Declare> copies;
    std::vector<Node> in;
    std::vector<Node> out;
    /// Likewise for arrays that are `constant`, and so converted or packed only once.
    std::vector<Declare> constants;
    std::vector<Node> prepare;
};
Conversions addConversions(Draft& draft);
/// Turns the `stage` marks into buffers and copies.
void addStaging(Draft& draft);
/// The size of the buffer for a `stage` mark, if it is constant.
std::optional<std::int64_t> stagedBytes(const Program& program, const std::vector<Node>& body, const Staging& staging);
/// Lets vector loops run over whole tiles where the surplus lanes only touch spare cells of staging buffers.
void padVectorLoops(Draft& draft);
void addPrefetches(Draft& draft);
/// Turns the marks of `amx` and `dot` into packed panels, and loops over blocks around a routine.
void addBlockProducts(Draft& draft, Conversions& conversions);

/// Adds `0 <= counter < end` to the domain of each leaf in the body.
void confine(std::vector<Node>& body, const std::string& counter, const Expr& end);
/// A counter for an array's axis that has this many axes after it.
std::string freshCounter(Draft& draft, std::size_t axesAfter);
/// A nest of new loops with these counters, each from 0 to its extent, around one leaf.
Node nestOver(Draft& draft, const std::vector<std::string>& counters, const std::vector<Expr>& extents, Leaf leaf,
              const std::string& comment);

} // namespace loopscope
