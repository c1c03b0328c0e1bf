// The values that a program's loops take, which follow from the leaves inside them.
#pragma once

#include "ir/program.h"
#include "poly/sets.h"

namespace loopscope {

/// What is known about the sizes wherever the program's code runs.
std::vector<Expr> assumptionsOf(const Program& program);
/// Those of the assumptions that isl can hold.
poly::Set assumedSizes(const Program& program);

std::vector<std::string> sizeNames(const Kernel& kernel);

/// The values of a loop and those around it at which something inside it runs.
poly::Set activeSet(const Node& loop);

/// The loop's range in terms of the loops around it; nothing if it never runs within `known`.
std::optional<poly::Range> rangeOf(const Node& loop, const poly::Set& known);

/// The most iterations that one run of the loop over this range has, if a constant bounds that.
std::optional<std::int64_t> mostTrips(const Node& loop, const poly::Range& range, const poly::Set& known);

/// The cells of an array that the leaves in `body` touch, in terms of the loops around `body`.
/// The subscripts are the names `cellName(axis)`. One that depends on data may have any value.
struct TouchedCells {
    poly::Set read = poly::nothing(); ///< Includes those that are written only if data says so.
    poly::Set written = poly::nothing();
    poly::Set certain = poly::nothing(); ///< Touched whatever the data.
};
TouchedCells touchedCells(const std::vector<Node>& body, const std::string& array);
/// The same without those outside the extents, which data may keep the body from reaching.
TouchedCells cellsToCopy(const std::vector<Node>& body, const std::string& array, const std::vector<Expr>& extents);
/// Whether the body's updates of the array all use one operator, and nothing else in it touches their cells.
bool updatesStandApart(const std::vector<Node>& body, const std::string& array);
std::string cellName(std::size_t axis);
/// Whether the cell with those names lies in an array of these extents.
Expr cellIsWithin(const std::vector<Expr>& extents);

} // namespace loopscope
