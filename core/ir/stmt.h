// The body of a statement: an assignment, or an `if` on data around further assignments.
#pragma once

#include "ir/expr.h"

namespace loopscope {

struct Stmt {
    /// An assignment stores `value`, which has the target's type, in the Element `target`.
    Expr target;
    Expr value;
    /// Written as `x += y`. `value` is still the whole of `x + y`, with its conversions.
    bool compound = false;

    /// Set for an `if`, in place of the above.
    Expr condition;
    std::vector<Stmt> then;
    std::vector<Stmt> otherwise;

    bool isAssignment() const { return !condition; }
    bool operator==(const Stmt&) const = default;
};

/// Applies `change` to each target, value and condition.
Stmt mapExprs(const Stmt& stmt, const std::function<Expr(const Expr&)>& change);
/// Visits every node of each target, value and condition.
void visit(const Stmt& stmt, const std::function<void(const Expr&)>& visitor);
/// Visits each assignment.
void forEachAssignment(const Stmt& stmt, const std::function<void(const Stmt&)>& visitor);

} // namespace loopscope
