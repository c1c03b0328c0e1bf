// The way back from sets to expressions: conditions and loop bounds.

#include "poly/sets.h"

#include <algorithm>
#include <cstdlib>

namespace loopscope::poly {
namespace {

using ConstraintList = Handle<isl_constraint_list, isl_constraint_list_copy, isl_constraint_list_free>;

/// The function, rounded down.
Expr exprOf(const Aff& rational) {
    const Val denominator(isl_aff_get_denominator_val(rational.get()));
    const Aff function(isl_aff_scale_val(rational.copy(), denominator.copy()));
    Expr sum = integer(toInteger(Val(isl_aff_get_constant_val(function.get()))));
    for (const isl_dim_type kind : {isl_dim_param, isl_dim_div}) {
        for (int index = 0; index < static_cast<int>(count(isl_aff_dim(function.get(), kind))); ++index) {
            const std::int64_t coefficient = toInteger(Val(isl_aff_get_coefficient_val(function.get(), kind, index)));
            if (coefficient == 0)
                continue;
            const Expr atom = kind == isl_dim_param ? named(isl_aff_get_dim_name(function.get(), kind, index))
                                                    : exprOf(Aff(isl_aff_get_div(function.get(), index)));
            sum = sum + atom * coefficient;
        }
    }
    return floorQuotient(sum, toInteger(denominator));
}

/// `expr == 0`, or `expr >= 0`.
struct Fact {
    Expr expr;
    bool isEquality = false;
};

std::vector<Fact> factsOf(const BasicSet& piece) {
    const ConstraintList list(isl_basic_set_get_constraint_list(piece.get()));
    std::vector<Fact> facts;
    for (unsigned index = 0; index < count(isl_constraint_list_size(list.get())); ++index) {
        const Constraint constraint(isl_constraint_list_get_at(list.get(), static_cast<int>(index)));
        facts.push_back({exprOf(Aff(isl_constraint_get_aff(constraint.get()))),
                         truth(isl_constraint_is_equality(constraint.get()))});
    }
    return facts;
}

/// The fact as people write it: `i < n` for `n - i - 1 >= 0`.
Expr comparisonOf(const Fact& fact) {
    const LinearForm form(fact.expr);
    Expr more = integer(0);
    Expr less = integer(0);
    for (const auto& [atom, coefficient] : form.terms) {
        if (fact.isEquality && atom->op == Op::FloorDiv && std::abs(coefficient) == atom[1]->value) {
            const Expr rest = fact.expr - atom * coefficient;
            if (constantOf(coefficient < 0 ? rest - atom[0] : rest + atom[0]) == 0)
                return compare(Op::Eq, remainder(atom[0], atom[1]->value), integer(0));
        }
        (coefficient > 0 ? more : less) = (coefficient > 0 ? more : less) + atom * std::abs(coefficient);
    }
    if (constantOf(less))
        return compare(fact.isEquality ? Op::Eq : Op::Ge, more, integer(-form.constant));
    if (fact.isEquality)
        return compare(Op::Eq, less, more + form.constant);
    return compare(Op::Lt, less, more + (form.constant + 1));
}

Range rangeOfPiece(const BasicSet& piece, const std::string& name) {
    Range range;
    const auto bound = [&](const Expr& nonNegative) {
        const std::int64_t coefficient = *LinearForm(nonNegative).coefficientOf(name);
        const Expr rest = nonNegative - named(name) * coefficient;
        if (coefficient > 0) {
            const Expr begin = floorQuotient(rest * -1 + (coefficient - 1), coefficient);
            range.begin = range.begin ? maximum(range.begin, begin) : begin;
        } else if (coefficient < 0) {
            const Expr end = floorQuotient(rest - coefficient, -coefficient);
            range.end = range.end ? minimum(range.end, end) : end;
        }
    };
    for (const Fact& fact :
         factsOf(BasicSet(isl_basic_set_remove_redundancies(isl_basic_set_remove_divs(piece.copy()))))) {
        bound(fact.expr);
        if (fact.isEquality)
            bound(fact.expr * -1);
    }
    return range;
}

void flatten(Op op, const Expr& expr, std::vector<Expr>& parts) {
    if (expr->op == op)
        std::ranges::for_each(expr->operands, [&](const Expr& operand) { flatten(op, operand, parts); });
    else
        parts.push_back(expr);
}

} // namespace

Expr withoutIdleExtremes(const Expr& whole, const Set& known) {
    return rewrite(whole, [&](const Expr& expr) {
        if (expr->op != Op::Min && expr->op != Op::Max)
            return expr;
        std::vector<Expr> parts;
        flatten(expr->op, expr, parts);
        // Constants go last, so that they are the ones kept where two operands are equal.
        std::ranges::stable_partition(parts, [](const Expr& part) { return !constantOf(part); });
        for (auto part = parts.begin(); part != parts.end();) {
            const bool idle = std::ranges::any_of(parts, [&](const Expr& rival) {
                return &rival != &*part && implies(known, compare(expr->op == Op::Min ? Op::Le : Op::Ge, rival, *part));
            });
            part = idle ? parts.erase(part) : part + 1;
        }
        Expr result = parts.back();
        std::for_each(parts.rbegin() + 1, parts.rend(),
                      [&](const Expr& part) { result = binary(expr->op, result, part); });
        return result;
    });
}

Expr conditionOf(const Set& set, const Set& known) {
    const Set whole = coalesced(set);
    const Set simple = coalesced(Set(isl_set_gist(isl_set_compute_divs(whole.copy()), known.copy())));
    std::vector<Expr> alternatives;
    for (const BasicSet& piece : piecesOf(Set(isl_set_compute_divs(simple.copy())))) {
        std::vector<Expr> parts;
        for (const Fact& fact : factsOf(piece))
            if (const Expr part = comparisonOf(fact); !implies(known, part))
                parts.push_back(part);
        alternatives.push_back(allOf(parts));
    }
    return anyOf(alternatives);
}

std::optional<Range> rangeOf(const Set& set, const std::string& name, const Set& known) {
    std::optional<Range> whole;
    for (const BasicSet& piece : piecesOf(coalesced(set))) {
        if (isEmpty(Set(isl_set_from_basic_set(piece.copy())) & known))
            continue;
        Range range = rangeOfPiece(piece, name);
        if (whole) {
            range.begin = range.begin && whole->begin ? minimum(whole->begin, range.begin) : Expr();
            range.end = range.end && whole->end ? maximum(whole->end, range.end) : Expr();
        }
        for (Expr* bound : {&range.begin, &range.end})
            if (*bound)
                *bound = withoutIdleExtremes(*bound, known);
        whole = range;
    }
    return whole;
}

Expr simplifyWithin(const Expr& expr, const Set& known) {
    return rewrite(withoutIdleExtremes(expr, known), [&](const Expr& node) {
        const bool sameAsC = node->op == Op::FloorDiv && implies(known, compare(Op::Ge, node[0], integer(0)));
        return sameAsC ? binary(Op::Div, node[0], node[1]) : node;
    });
}

} // namespace loopscope::poly
