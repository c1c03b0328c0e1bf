// What staging and prefetching share. Both visit the cells that one iteration of a loop touches, by way of a box
// around them.
#pragma once

#include "lower/draft.h"

namespace loopscope {

/// Along one axis, index `k` of the box is cell `origin + k * stride` of the array.
struct Side {
    Expr origin;
    Expr extent;
    std::int64_t stride = 1;
};

std::vector<Side> boxAround(const Program& program, const poly::Set& cells, const std::vector<Expr>& extents);

/// Counters for the sides that are longer than one cell.
struct Walk {
    std::vector<std::size_t> axes;
    std::vector<std::string> counters;
    std::vector<Expr> extents;
    std::vector<Expr> cell; ///< The array's subscripts.
    std::vector<Expr> domain;
};

Walk walkOver(Draft& draft, const std::vector<Side>& box, const poly::Set& cells);

/// The names under which the body reaches a variable of the kernel, apart from memory that the body declares itself.
std::set<std::string> storageOf(const Draft& draft, const std::vector<Node>& body, const std::string& variable);

/// The loops as they are now, outer ones first; adding nodes moves them.
std::vector<Loop> snapshotOfLoops(const Draft& draft);

} // namespace loopscope
