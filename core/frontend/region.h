// Where in a function its loop nests are, and how a nest's variables live on outside it.
#pragma once

#include "frontend/usage.h"

namespace loopscope::frontend {

/// Neighbouring statements of one block.
struct Region {
    const Function* function = nullptr;
    std::vector<const Node*> path; ///< From the function's body down to the block.
    std::size_t first = 0;
    std::size_t end = 0;
    bool marked = false;             ///< By `#pragma scop`.
    std::optional<Failure> obstacle; ///< Set where it is plain from the syntax that this cannot be read.

    std::span<const Node> statements() const { return std::span(path.back()->children).subspan(first, end - first); }
    Node code() const { return blockOf({statements().begin(), statements().end()}); }
    /// Without the statements before its first loop and after its last.
    Region loopsOnly() const;
    /// Each of its statements that computes, and nests as deeply as any.
    std::vector<Region> deepestLoops() const;
    /// The innermost loop that it lies in, if there is one.
    std::optional<Region> loopAround() const;
    /// How deeply its loops nest.
    int depth() const;
    /// Whether it computes from arrays, and does not only fill or print them.
    bool computes() const;

    /// Whether code that runs later, a further run of the region too, may read what it leaves in a scalar or pointer.
    bool isReadAfter(const Declaration* variable) const;
    bool isMentionedOutside(const Declaration* variable) const;
    /// Whether a loop around the region runs it again while the variable lives.
    bool repeatsWithin(const Declaration* variable) const;
    /// The declaring statements before it that are in scope there.
    std::vector<const Node*> declarationsInScope() const;
};

/// The regions with loops in the main file's functions, the most promising first.
std::vector<Region> findRegions(const Unit& unit, const Syntax& syntax);

/// The text that generated code replaces: the statements and the pragmas that belong to their loops.
Span textOf(const Region& region, const Unit& unit);

} // namespace loopscope::frontend
