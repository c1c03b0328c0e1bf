// Index expressions with their products multiplied out, so that a flat subscript can be divided by a row's length.
#pragma once

#include "ir/index.h"

namespace loopscope::frontend {

class Polynomial {
public:
    /// An atom is anything that is not a sum or a product.
    struct Term {
        std::int64_t coefficient = 0;
        std::vector<Expr> atoms;
    };

    Polynomial() = default;
    explicit Polynomial(const Expr& index);

    const std::vector<Term>& terms() const { return terms_; }
    Expr toExpr() const;

    /// The quotient and the remainder. Only the terms that the divisor's first term divides go into the quotient.
    std::pair<Polynomial, Polynomial> dividedBy(const Polynomial& divisor) const;

private:
    void add(Term term);
    void addProduct(const Polynomial& a, const Polynomial& b, std::int64_t sign);

    std::vector<Term> terms_; ///< No two with the same atoms, and none zero.
};

/// The operands of a product, or the expression itself.
std::vector<Expr> factorsOf(const Expr& index);

} // namespace loopscope::frontend
