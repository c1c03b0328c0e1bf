// Algebra on index expressions. Everything here simplifies as it builds.
#pragma once

#include "ir/expr.h"

namespace loopscope {

/// `constant + Σ coefficient * atom`, where an atom is a name or anything else that is not a sum or a multiple.
struct LinearForm {
    struct Term {
        Expr atom;
        std::int64_t coefficient = 0;
    };
    std::vector<Term> terms; ///< In order of first appearance.
    std::int64_t constant = 0;

    explicit LinearForm(const Expr& expr);
    Expr toExpr() const;
    /// The coefficient of a name, or nothing if the name also occurs inside another atom.
    std::optional<std::int64_t> coefficientOf(const std::string& name) const;

private:
    void add(const Expr& expr, std::int64_t factor);
};

Expr operator+(const Expr& a, const Expr& b);
Expr operator+(const Expr& a, std::int64_t b);
Expr operator-(const Expr& a, const Expr& b);
Expr operator-(const Expr& a, std::int64_t b);
Expr operator*(const Expr& a, const Expr& b);
Expr operator*(const Expr& a, std::int64_t b);
Expr minimum(const Expr& a, const Expr& b);
Expr maximum(const Expr& a, const Expr& b);
/// The divisor is positive. `quotient` and `remainder` truncate as C does; the other two round down.
Expr quotient(const Expr& a, std::int64_t divisor);
Expr remainder(const Expr& a, std::int64_t divisor);
Expr floorQuotient(const Expr& a, std::int64_t divisor);
Expr floorRemainder(const Expr& a, std::int64_t divisor);

/// Conditions. Those known to hold or fail become the integers 1 and 0.
Expr compare(Op op, const Expr& a, const Expr& b);
Expr allOf(const std::vector<Expr>& conditions);
Expr anyOf(const std::vector<Expr>& conditions);
Expr negation(const Expr& condition);
/// Splits a condition into parts that must all hold; `i < min(a, b)` gives two.
std::vector<Expr> conjunctsOf(const Expr& condition);

/// Whether each subscript is at least 0 and below its extent.
Expr isWithin(const std::vector<Expr>& subscripts, const std::vector<Expr>& extents);

Expr simplify(const Expr& expr);

/// Whether an index expression or condition multiplies and divides by constants only.
bool isQuasiAffine(const Expr& expr);

using Substitution = std::map<std::string, Expr>;

/// Replaces names by index expressions, all at once, and simplifies the index expressions that change.
/// A name used as a value keeps its C type; `indexType` tells whether that takes a cast.
Expr substitute(const Expr& expr, const Substitution& substitution, Type indexType = Type::Index);

} // namespace loopscope
