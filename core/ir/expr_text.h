// Expressions as C-like text with only the parentheses that they need.
#pragma once

#include "ir/stmt.h"

namespace loopscope {

/// Prints plain scalar expressions. A target's printer overrides the nodes that it spells differently.
class ExprPrinter {
public:
    /// C's precedence levels, tightest last.
    enum class Level { Select, Or, And, BitOr, BitXor, BitAnd, Equality, Order, Shift, Sum, Product, Prefix, Atom };
    struct Text {
        std::string text;
        Level level = Level::Atom;
    };

    virtual ~ExprPrinter() = default;

    /// In parentheses if it binds less tightly than `needed`.
    std::string print(const Expr& expr, Level needed = Level::Select);
    /// An assignment without its semicolon.
    std::string printAssignment(const Stmt& assignment);

protected:
    virtual Text spell(const Expr& expr);
    /// "a, b, c"
    std::string printList(const std::vector<Expr>& exprs);

private:
    Text spellBinary(const Expr& expr);
};

std::string toText(const Expr& expr);
/// On one line.
std::string toText(const Stmt& stmt);

} // namespace loopscope
