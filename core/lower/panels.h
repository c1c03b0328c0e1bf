// Packs a contraction's operands into the panels that its routine reads.
//
// All summed loops are laid end to end as one depth, so a convolution's taps become a plain product. A row panel is
// [rows][pitch]. A column panel is filled as [depth][columns] and then interleaved. Both are cleared first, which pads
// their edges and stands in for the statement's conditions.
//
// An operand is packed just outside the outermost loop that it does not depend on, with a panel for each iteration of
// the loops in there that it does depend on. So no cell is packed twice in vain, and the buffer is as small as that
// allows.
#pragma once

#include "analysis/contraction.h"
#include "lower/draft.h"

namespace loopscope {

/// The loops of rows and columns, cut into blocks: `i` has become `rows * i_block + i`.
struct Blocking {
    std::string rowBlock; ///< Empty where there are no rows.
    std::string columnBlock;
    Substitution counters;
    std::vector<Expr> rowBounds; ///< Of the counter within a block.
    std::vector<Expr> columnBounds;
    /// The loops around a block, outermost first, the two over blocks included.
    std::vector<Loop> path;
};

struct Panels {
    /// The routine's arguments after the sums.
    std::vector<Expr> arguments;
    /// If set, the product is too large by this times the column's sum in `columnSum`. Both are of the type int.
    Expr excess;
    Expr columnSum;
    /// A zero in a panel may meet an infinity in the other, where the source has no term.
    bool padsTerms = false;
};

/// Adds the panels' memory, and the nests that fill them. The contraction is in terms of the loops before blocking.
Panels addPanels(Draft& draft, Conversions& conversions, const Contraction& contraction, const BlockProduct& product,
                 const Blocking& blocking);

/// The conditions of the set, in terms of blocks.
std::vector<Expr> blockedConditions(const Draft& draft, const poly::Set& set, const Blocking& blocking,
                                    const std::vector<Expr>& bounds);
/// Those under which some value of the loops meets all of these.
std::vector<Expr> conditionsWithout(const Draft& draft, const std::vector<Expr>& conditions,
                                    const std::vector<std::string>& loops);

/// A leaf that calls a routine where the conditions hold.
Node invocation(Draft& draft, Invoke call, std::vector<Expr> domain);
/// Copies of the loops, with names of their own, around the body.
std::vector<Node> copiesAround(Draft& draft, const std::vector<Loop>& loops, std::vector<Node> body);
/// Puts nodes before and after the loop `path[at]`, or around the body of the last if `at` is the path's end.
void surround(Draft& draft, const std::vector<Loop>& path, std::size_t at, std::vector<Node> before,
              std::vector<Node> after = {});

std::vector<std::string> namesOf(const std::vector<Loop>& loops);

} // namespace loopscope
