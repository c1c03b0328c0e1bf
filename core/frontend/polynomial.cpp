#include "frontend/polynomial.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

/// Fails on overflow.
std::int64_t folded(Op op, std::int64_t a, std::int64_t b) {
    return evaluate(binary(op, integer(a), integer(b)), {});
}

std::optional<Polynomial::Term> quotientOf(Polynomial::Term term, const Polynomial::Term& divisor) {
    if (term.coefficient % divisor.coefficient != 0)
        return std::nullopt;
    term.coefficient /= divisor.coefficient;
    for (const Expr& atom : divisor.atoms) {
        const auto same = std::ranges::find(term.atoms, atom);
        if (same == term.atoms.end())
            return std::nullopt;
        term.atoms.erase(same);
    }
    return term;
}

} // namespace

Polynomial::Polynomial(const Expr& index) {
    const LinearForm form(index);
    for (const auto& [atom, coefficient] : form.terms) {
        if (atom->op == Op::Mul)
            addProduct(Polynomial(atom[0]), Polynomial(atom[1]), coefficient);
        else
            add({coefficient, {atom}});
    }
    add({form.constant, {}});
}

void Polynomial::add(Term term) {
    const auto same = std::ranges::find_if(
        terms_, [&](const Term& other) { return std::ranges::is_permutation(other.atoms, term.atoms); });
    if (same == terms_.end())
        terms_.push_back(std::move(term));
    else
        same->coefficient = folded(Op::Add, same->coefficient, term.coefficient);
    std::erase_if(terms_, [](const Term& each) { return each.coefficient == 0; });
}

void Polynomial::addProduct(const Polynomial& a, const Polynomial& b, std::int64_t sign) {
    for (const Term& left : a.terms_) {
        for (const Term& right : b.terms_) {
            Term product{folded(Op::Mul, sign, folded(Op::Mul, left.coefficient, right.coefficient)), left.atoms};
            product.atoms.insert(product.atoms.end(), right.atoms.begin(), right.atoms.end());
            add(std::move(product));
        }
    }
}

Expr Polynomial::toExpr() const {
    Expr sum = integer(0);
    for (const Term& term : terms_) {
        Expr product = integer(1);
        for (const Expr& atom : term.atoms)
            product = product * atom;
        sum = sum + product * term.coefficient;
    }
    return sum;
}

std::pair<Polynomial, Polynomial> Polynomial::dividedBy(const Polynomial& divisor) const {
    Polynomial quotient;
    Polynomial rest = *this;
    if (divisor.terms_.empty())
        return {quotient, rest};
    // Leading with a term of the highest degree makes the division end.
    const Term& lead =
        *std::ranges::max_element(divisor.terms_, {}, [](const Term& term) { return term.atoms.size(); });
    constexpr int mostSteps = 64;
    for (int step = 0; step < mostSteps; ++step) {
        const auto next =
            std::ranges::find_if(rest.terms_, [&](const Term& term) { return quotientOf(term, lead).has_value(); });
        if (next == rest.terms_.end())
            break;
        Polynomial part;
        part.add(*quotientOf(*next, lead));
        quotient.add(part.terms_.front());
        rest.addProduct(part, divisor, -1);
    }
    return {quotient, rest};
}

std::vector<Expr> factorsOf(const Expr& index) {
    if (index->op != Op::Mul)
        return {index};
    std::vector<Expr> factors = factorsOf(index[0]);
    std::ranges::copy(factorsOf(index[1]), std::back_inserter(factors));
    return factors;
}

} // namespace loopscope::frontend
