// The reads and writes of a statement.
#pragma once

#include "ir/stmt.h"

namespace loopscope {

struct Access {
    Expr element;
    bool isWrite = false;
    /// Conditions on counters and sizes outside which it does not happen.
    std::vector<Expr> conditions;
    /// Whether it happens also depends on data.
    bool conditional = false;
    /// A read of a cell that the same statement has just written.
    bool covered = false;
    /// Set for the read and the write of `x` in `x = x op y`, where the order of such updates is free but for rounding.
    std::optional<Op> update;

    const std::string& array() const { return element->text; }
    /// Whether every subscript is known from the counters and sizes.
    bool isExact() const;
};

/// In the order of the statement's text, so statements of one shape give lists that correspond.
std::vector<Access> accessesOf(const Stmt& stmt);

/// Add, Mul, BitAnd, BitOr, BitXor, Min or Max, if the statement folds a value into its target with that operator.
std::optional<Op> updateOf(const Stmt& stmt);

/// `target = target op operand`, with an operand of the target's type.
struct Update {
    Op op = Op::Add;
    Expr target;
    Expr operand;
};

/// The updates that are not written with their operator: `m = x > m ? x : m`, `if (x > m) m = x`, `m = fmax(m, x)`,
/// the same for minima, and `s = fma(x, y, s)`.
std::optional<Update> disguisedUpdateOf(const Stmt& stmt);

} // namespace loopscope
