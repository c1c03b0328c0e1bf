#include "poly/sets.h"

#include <isl/id.h>
#include <isl/ilp.h>
#include <isl/local_space.h>
#include <isl/mat.h>

#include <algorithm>
#include <stdexcept>

namespace loopscope::poly {
namespace {

isl_id* idOf(const std::string& name) {
    return isl_id_alloc(context(), name.c_str(), nullptr);
}

isl_val* valueOf(std::int64_t number) {
    return isl_val_int_from_si(context(), number);
}

Space spaceFor(const Expr& expr, isl_space* space) {
    visit(expr, [&](const Expr& node) {
        if (node->op == Op::Name)
            space = isl_space_add_param_id(space, idOf(node->text));
    });
    return Space(space);
}

/// Turns expressions into isl's functions and sets over one space.
class Translator {
public:
    explicit Translator(const Expr& whole) : space_(spaceFor(whole, isl_space_params_alloc(context(), 0))) {}
    /// Starts from the names of `model`, which saves aligning the two later.
    Translator(const Expr& whole, const Set& model) : space_(spaceFor(whole, isl_set_get_space(model.get()))) {}

    PwAff function(const Expr& expr) const {
        const LinearForm form(expr);
        Aff plain(isl_aff_val_on_domain(isl_local_space_from_space(space_.copy()), valueOf(form.constant)));
        for (const auto& [atom, coefficient] : form.terms) {
            if (atom->op == Op::Name)
                plain = Aff(
                    isl_aff_set_coefficient_val(plain.copy(), isl_dim_param, positionOf(atom), valueOf(coefficient)));
        }
        PwAff sum(isl_pw_aff_from_aff(plain.copy()));
        for (const auto& [atom, coefficient] : form.terms) {
            if (atom->op != Op::Name) {
                const PwAff part = ofAtom(atom);
                sum = PwAff(isl_pw_aff_add(sum.copy(), isl_pw_aff_scale_val(part.copy(), valueOf(coefficient))));
            }
        }
        return sum;
    }

    Set condition(const Expr& expr) const {
        std::vector<Expr> others = conjunctsOf(expr);
        Set result(isl_set_from_basic_set(takePlain(others).copy()));
        for (const Expr& part : others)
            result = result & conjunct(part);
        return result;
    }

    bool holdsSomewhere(const Set& known, const Expr& expr) const {
        return std::ranges::any_of(piecesOf(Set(isl_set_align_params(known.copy(), space_.copy()))),
                                   [&](const BasicSet& piece) { return holdsSomewhere(piece, conjunctsOf(expr)); });
    }

private:
    /// Tries the alternatives depth first, so that most of their combinations are never formed.
    bool holdsSomewhere(const BasicSet& known, std::vector<Expr> conditions) const {
        const BasicSet plain = takePlain(conditions);
        const BasicSet narrower(isl_basic_set_intersect(known.copy(), plain.copy()));
        if (truth(isl_basic_set_is_empty(narrower.get())))
            return false;
        if (conditions.empty())
            return true;
        const Expr choice = conditions.front();
        conditions.erase(conditions.begin());
        if (choice->op == Op::Or)
            return std::ranges::any_of(choice->operands, [&](const Expr& branch) {
                std::vector<Expr> taken = conjunctsOf(branch);
                taken.insert(taken.end(), conditions.begin(), conditions.end());
                return holdsSomewhere(narrower, taken);
            });
        const Set chosen = conjunct(choice);
        const Set pieces(isl_set_align_params(chosen.copy(), space_.copy()));
        return std::ranges::any_of(piecesOf(pieces), [&](const BasicSet& piece) {
            return holdsSomewhere(BasicSet(isl_basic_set_intersect(narrower.copy(), piece.copy())), conditions);
        });
    }

    /// Removes the comparisons of plain sums from the conditions, and gives the set where those hold.
    BasicSet takePlain(std::vector<Expr>& conditions) const {
        std::vector<LinearForm> equalities;
        std::vector<LinearForm> inequalities;
        std::erase_if(conditions, [&](const Expr& part) {
            const std::optional<LinearForm> slack = slackOf(part);
            if (slack)
                (part->op == Op::Eq ? equalities : inequalities).push_back(*slack);
            return slack.has_value();
        });
        const unsigned names = count(isl_space_dim(space_.get(), isl_dim_param));
        return BasicSet(isl_basic_set_from_constraint_matrices(space_.copy(), matrixOf(equalities, names),
                                                               matrixOf(inequalities, names), isl_dim_cst,
                                                               isl_dim_param, isl_dim_set, isl_dim_div));
    }

    /// For a comparison of plain sums, the sum that is zero or not negative where it holds.
    static std::optional<LinearForm> slackOf(const Expr& test) {
        if (!isComparison(test->op) || test->op == Op::Ne)
            return std::nullopt;
        const bool leftIsLess = test->op == Op::Lt || test->op == Op::Le;
        LinearForm slack(binary(Op::Sub, test[leftIsLess ? 1 : 0], test[leftIsLess ? 0 : 1]));
        slack.constant -= test->op == Op::Lt || test->op == Op::Gt ? 1 : 0;
        const bool plain = std::ranges::all_of(slack.terms, [](const auto& term) { return term.atom->op == Op::Name; });
        return plain ? std::optional(std::move(slack)) : std::nullopt;
    }

    /// A row for each form: its constant, then its coefficient for each name.
    isl_mat* matrixOf(const std::vector<LinearForm>& forms, unsigned names) const {
        isl_mat* matrix = isl_mat_add_zero_rows(isl_mat_alloc(context(), 0, 1 + names), forms.size());
        for (int row = 0; row < std::ssize(forms); ++row) {
            matrix = isl_mat_set_element_val(matrix, row, 0, valueOf(forms[row].constant));
            for (const auto& [atom, coefficient] : forms[row].terms)
                matrix = isl_mat_set_element_val(matrix, row, 1 + positionOf(atom), valueOf(coefficient));
        }
        return matrix;
    }

    int positionOf(const Expr& name) const {
        return isl_space_find_dim_by_name(space_.get(), isl_dim_param, name->text.c_str());
    }

    /// A condition that `conjunctsOf` cannot split, and that is not plain.
    Set conjunct(const Expr& expr) const {
        switch (expr->op) {
        case Op::Integer: return nothing();
        case Op::Or: return condition(expr[0]) | condition(expr[1]);
        case Op::Lt: return below(expr[0], expr[1]);
        case Op::Le: return below(expr[0] - 1, expr[1]);
        case Op::Gt: return below(expr[1], expr[0]);
        case Op::Ge: return below(expr[1] - 1, expr[0]);
        case Op::Eq: return zero(expr[0] - expr[1]);
        case Op::Ne: return Set(isl_set_complement(zero(expr[0] - expr[1]).copy()));
        default: return Set(isl_set_complement(zero(expr).copy()));
        }
    }

    /// a < b. Extremes and rounded bounds are taken apart first, which spares isl pieces and quotients.
    Set below(const Expr& a, const Expr& b) const {
        if (a->op == Op::Max || a->op == Op::Min)
            return a->op == Op::Max ? below(a[0], b) & below(a[1], b) : below(a[0], b) | below(a[1], b);
        if (b->op == Op::Max || b->op == Op::Min)
            return b->op == Op::Min ? below(a, b[0]) & below(a, b[1]) : below(a, b[0]) | below(a, b[1]);
        if (b->op == Op::FloorDiv)
            return below((a + 1) * divisorOf(b) - 1, b[0]);
        if (a->op == Op::FloorDiv)
            return below(a[0], b * divisorOf(a));
        return Set(isl_pw_aff_nonneg_set(function(b - a - 1).copy()));
    }

    Set zero(const Expr& expr) const {
        // Whether a remainder is zero does not depend on how the division rounds.
        const Expr tested = expr->op == Op::Mod ? floorRemainder(expr[0], divisorOf(expr)) : expr;
        return Set(isl_pw_aff_zero_set(function(tested).copy()));
    }

    static std::int64_t divisorOf(const Expr& division) {
        const std::int64_t divisor = constantOf(simplify(division[1])).value_or(0);
        if (divisor <= 0)
            throw std::logic_error("a divisor is not a positive constant");
        return divisor;
    }

    PwAff ofAtom(const Expr& atom) const {
        const auto apply = [&](isl_pw_aff* (*operation)(isl_pw_aff*, isl_pw_aff*), const Expr& right) {
            const PwAff a = function(atom[0]);
            const PwAff b = function(right);
            return PwAff(operation(a.copy(), b.copy()));
        };
        switch (atom->op) {
        case Op::Min: return apply(isl_pw_aff_min, atom[1]);
        case Op::Max: return apply(isl_pw_aff_max, atom[1]);
        case Op::Mul: return apply(isl_pw_aff_mul, atom[1]);
        case Op::Div: return apply(isl_pw_aff_tdiv_q, integer(divisorOf(atom)));
        case Op::Mod: return apply(isl_pw_aff_tdiv_r, integer(divisorOf(atom)));
        case Op::FloorDiv: return PwAff(isl_pw_aff_floor(apply(isl_pw_aff_div, integer(divisorOf(atom))).copy()));
        case Op::Select: {
            const PwAff test(isl_set_indicator_function(condition(atom[0]).copy()));
            const PwAff a = function(atom[1]);
            const PwAff b = function(atom[2]);
            return PwAff(isl_pw_aff_cond(test.copy(), a.copy(), b.copy()));
        }
        default:
            if (!isComparison(atom->op) && atom->op != Op::And && atom->op != Op::Or && atom->op != Op::Not)
                throw std::logic_error("an expression is not quasi-affine");
            return PwAff(isl_set_indicator_function(condition(atom).copy()));
        }
    }

    Space space_;
};

/// Moves the named parameters to the end of the set's own dimensions, in that order.
Set withDimensions(Set set, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        const int position = isl_set_find_dim_by_name(set.get(), isl_dim_param, name.c_str());
        const unsigned rank = count(isl_set_dim(set.get(), isl_dim_set));
        set = Set(position < 0 ? isl_set_add_dims(set.copy(), isl_dim_set, 1)
                               : isl_set_move_dims(set.copy(), isl_dim_set, rank, isl_dim_param, position, 1));
    }
    return set;
}

std::vector<std::string> namesIn(const Set& set) {
    std::vector<std::string> names(count(isl_set_dim(set.get(), isl_dim_param)));
    for (unsigned index = 0; index < names.size(); ++index)
        names[index] = isl_set_get_dim_name(set.get(), isl_dim_param, index);
    return names;
}

/// { [value] } that the expression takes in the set.
Set valuesOf(const Set& set, const Expr& expr) {
    const std::string value = "#value";
    const Set graph = set & setOf(binary(Op::Eq, named(value), expr));
    return Set(isl_set_project_out_all_params(withDimensions(Set(isl_set_from_params(graph.copy())), {value}).copy()));
}

std::optional<std::int64_t> finite(const Val& value) {
    return truth(isl_val_is_int(value.get())) ? std::optional(toInteger(value)) : std::nullopt;
}

} // namespace

Set universe() {
    return Set(isl_set_universe(isl_space_params_alloc(context(), 0)));
}

Set nothing() {
    return Set(isl_set_empty(isl_space_params_alloc(context(), 0)));
}

Set setOf(const Expr& condition) {
    return Translator(condition).condition(condition);
}

Set setOf(const std::vector<Expr>& conditions) {
    return setOf(allOf(conditions));
}

bool holdsSomewhere(const Set& known, const Expr& condition) {
    return Translator(condition, known).holdsSomewhere(known, condition);
}

bool implies(const Set& known, const Expr& condition) {
    return std::ranges::all_of(conjunctsOf(condition), [&](const Expr& part) {
        // The negation of a long list of alternatives has too many combinations to try.
        return part->op == Op::Or ? isSubset(known, setOf(part)) : !holdsSomewhere(known, negation(part));
    });
}

Set without(const Set& set, const std::vector<std::string>& names) {
    Set result = set;
    for (const std::string& name : names)
        if (const int position = isl_set_find_dim_by_name(result.get(), isl_dim_param, name.c_str()); position >= 0)
            result = Set(isl_set_project_out(result.copy(), isl_dim_param, position, 1));
    return result;
}

Set keeping(const Set& set, const std::vector<std::string>& names) {
    std::vector<std::string> others = namesIn(set);
    std::erase_if(others, [&](const std::string& name) { return std::ranges::find(names, name) != names.end(); });
    return without(set, others);
}

std::optional<std::int64_t> greatest(const Set& set, const Expr& expr) {
    return finite(Val(isl_set_dim_max_val(valuesOf(set, expr).copy(), 0)));
}

std::optional<std::int64_t> least(const Set& set, const Expr& expr) {
    return finite(Val(isl_set_dim_min_val(valuesOf(set, expr).copy(), 0)));
}

Values smallPoint(const Set& set, const std::vector<std::string>& names) {
    Values point;
    Set rest = set;
    for (const std::string& name : names) {
        const Expr variable = named(name);
        std::optional<std::int64_t> value = least(rest & setOf(binary(Op::Ge, variable, integer(0))), variable);
        if (!value)
            value = greatest(rest, variable);
        if (!value)
            throw std::logic_error("an empty set has no point");
        point[name] = *value;
        rest = rest & setOf(binary(Op::Eq, variable, integer(*value)));
    }
    return point;
}

Map relationOf(const Set& set, const std::vector<std::string>& from, const std::vector<std::string>& to) {
    const Set flat = withDimensions(withDimensions(Set(isl_set_from_params(set.copy())), from), to);
    return Map(isl_map_move_dims(isl_map_from_range(flat.copy()), isl_dim_in, 0, isl_dim_out, 0, from.size()));
}

Set setOf(const Map& relation, const std::vector<std::string>& from, const std::vector<std::string>& to) {
    isl_set* flat = isl_set_flatten(isl_map_wrap(relation.copy()));
    unsigned rank = 0;
    for (const auto* names : {&from, &to})
        for (const std::string& name : *names)
            flat = isl_set_set_dim_id(flat, isl_dim_set, rank++, idOf(name));
    return Set(isl_set_params(isl_set_move_dims(flat, isl_dim_param, 0, isl_dim_set, 0, rank)));
}

} // namespace loopscope::poly
