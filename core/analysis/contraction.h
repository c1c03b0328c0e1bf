// The shape that `amx` and `dot` need of a nest:
//
//   for rows, for columns
//     …                                                        statements that start the sum
//     for each summed loop: sum += factors * (a - zero) * b
//     …                                                        statements that use it
//
// `a` does not change along the columns, nor `b` along the rows, so a block of sums is a product of two panels. Whether
// the cells of a block may be worked on together is left to the legality check.
#pragma once

#include "ir/program.h"
#include "ir/result.h"
#include "poly/sets.h"

namespace loopscope {

/// The 16-bit type of each array that has one, by its name in the leaves.
using NarrowTypes = std::map<std::string, Type>;

/// A statement `sum += factors * a * b`, or `-=`.
struct ProductSum {
    struct Operand {
        Expr cell;
        Type stored = Type::I8;
        Expr zeroPoint; ///< What is subtracted from the cell, if anything.
        Expr condition; ///< From `condition ? cell : 0`, if it is written so.
    };
    Expr sum;
    Operand a;
    Operand b;
    std::vector<Expr> factors;
    bool subtracts = false;
    Expr condition; ///< From `condition ? a * b : 0`, if it is written so.
};

/// The last of a loop's statements, with the values in place of the scalars that the others define for it. Nothing if
/// the others do more than that.
std::optional<Stmt> soleStatementOf(const Program& program, const Node& loop, const NarrowTypes& narrow);

/// Of more than two cells, the operands are those that change in the `summed` loops.
std::optional<ProductSum> productSumOf(const Stmt& stmt, const std::vector<std::string>& summed,
                                       const NarrowTypes& narrow);

/// `a` is the operand of the rows, and `b` that of the columns.
struct Contraction : ProductSum {
    ProductMark mark;
    std::vector<Loop> around; ///< Outermost first.
    std::optional<Loop> rows; ///< A product with a vector has none.
    Loop columns;
    bool rowsOutside = true;
    std::vector<Loop> summed;          ///< Outermost first.
    std::string depth;                 ///< The one of them that the step names.
    Leaf leaf;                         ///< Its domain includes the conditions in the term.
    std::vector<Expr> domainAsWritten; ///< Without those of the operands.

    /// The outer one of the rows and the columns.
    const Loop& outermost() const { return rows && rowsOutside ? *rows : columns; }
    /// Whether the zero point is a value that a cell of `a` can have, and the same for all of a panel.
    bool canPadWithZeroPoint() const;
};

/// One for each loop with the role Depth, peeled copies too. Refuses with a checklist if the marked loops do not have
/// the shape.
std::vector<Contraction> contractionsOf(const Program& program, const NarrowTypes& narrow);

/// Whether a leaf in the body writes the array.
bool writes(const std::vector<Node>& body, const std::string& array);

/// The routine for a processor with these vectors.
BlockProduct blockProductOf(const Contraction& contraction, int vectorBytes, const DotSupport& dots);

/// Where a contraction's terms are, as seen from each of its three arrays.
struct Presence {
    poly::Set terms;
    poly::Set inRows;    ///< The cells of `a` that some term uses.
    poly::Set inColumns; ///< Those of `b`.
    poly::Set inSums;

    /// Whether the three together pick just the terms. Then zeros in the panels stand in for all conditions.
    bool isExact() const;
    /// Whether a sum meets a real cell of `b` with a gap in `a`.
    bool padsRows() const;
    bool padsColumns() const;
};

} // namespace loopscope
