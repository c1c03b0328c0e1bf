#include "ir/index.h"

#include <algorithm>
#include <cstdlib>

namespace loopscope {
namespace {

/// Constant arithmetic that fails on overflow.
std::int64_t fold(Op op, std::int64_t a, std::int64_t b) {
    return evaluate(binary(op, integer(a), integer(b)), {});
}

void flatten(Op op, const Expr& expr, std::vector<Expr>& parts) {
    if (expr->op != op) {
        parts.push_back(expr);
        return;
    }
    for (const Expr& operand : expr->operands)
        flatten(op, operand, parts);
}

Expr chain(Op op, const std::vector<Expr>& parts) {
    Expr result = parts.front();
    for (std::size_t index = 1; index < parts.size(); ++index)
        result = binary(op, result, parts[index]);
    return result;
}

Expr extreme(Op op, const Expr& a, const Expr& b) {
    std::vector<Expr> candidates;
    flatten(op, a, candidates);
    flatten(op, b, candidates);
    std::vector<Expr> kept;
    for (const Expr& candidate : candidates) {
        const auto rival =
            std::ranges::find_if(kept, [&](const Expr& other) { return constantOf(candidate - other).has_value(); });
        if (rival == kept.end())
            kept.push_back(candidate);
        else if (const std::int64_t lead = (candidate - *rival)->value; op == Op::Min ? lead < 0 : lead > 0)
            *rival = candidate;
    }
    return chain(op, kept);
}

/// `absorbing` is the truth value that decides the whole.
Expr junction(Op op, const std::vector<Expr>& conditions, bool absorbing) {
    std::vector<Expr> parts;
    for (const Expr& condition : conditions)
        flatten(op, condition, parts);
    std::vector<Expr> kept;
    for (const Expr& part : parts) {
        if (const auto known = constantOf(part)) {
            if ((*known != 0) == absorbing)
                return integer(absorbing);
        } else if (std::ranges::find(kept, part) == kept.end()) {
            kept.push_back(part);
        }
    }
    return kept.empty() ? integer(!absorbing) : chain(op, kept);
}

/// The form divided by `divisor`, if that divides every coefficient. The constant is rounded down.
std::optional<Expr> dividedTerms(LinearForm form, std::int64_t divisor) {
    for (LinearForm::Term& term : form.terms) {
        if (term.coefficient % divisor != 0)
            return std::nullopt;
        term.coefficient /= divisor;
    }
    form.constant = fold(Op::FloorDiv, form.constant, divisor);
    return form.toExpr();
}

Expr simplifyNode(const Expr& expr) {
    const std::int64_t divisor = expr->operands.size() == 2 ? constantOf(expr[1]).value_or(0) : 0;
    switch (expr->op) {
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::Neg: return LinearForm(expr).toExpr();
    case Op::Div: return divisor > 0 ? quotient(expr[0], divisor) : expr;
    case Op::Mod: return divisor > 0 ? remainder(expr[0], divisor) : expr;
    case Op::FloorDiv: return divisor > 0 ? floorQuotient(expr[0], divisor) : expr;
    case Op::Min:
    case Op::Max: return extreme(expr->op, expr[0], expr[1]);
    // As a value, `1 && n` is 0 or 1, so only truth values may drop out.
    case Op::And:
    case Op::Or: {
        std::vector<Expr> tests;
        for (const Expr& part : expr->operands)
            tests.push_back(part->type == Type::Index ? compare(Op::Ne, part, integer(0)) : part);
        return expr->op == Op::And ? allOf(tests) : anyOf(tests);
    }
    case Op::Not: return negation(expr[0]);
    case Op::Select: return constantOf(expr[0]) ? expr[expr[0]->value != 0 ? 1 : 2] : expr;
    default: return isComparison(expr->op) ? compare(expr->op, expr[0], expr[1]) : expr;
    }
}

} // namespace

LinearForm::LinearForm(const Expr& expr) {
    add(expr, 1);
    std::erase_if(terms, [](const Term& term) { return term.coefficient == 0; });
}

void LinearForm::add(const Expr& expr, std::int64_t factor) {
    switch (expr->op) {
    case Op::Integer: constant = fold(Op::Add, constant, fold(Op::Mul, factor, expr->value)); return;
    case Op::Neg: add(expr[0], -factor); return;
    case Op::Add:
    case Op::Sub:
        add(expr[0], factor);
        add(expr[1], expr->op == Op::Add ? factor : -factor);
        return;
    case Op::Mul:
        for (const int side : {0, 1}) {
            if (const LinearForm scale(expr[side]); scale.terms.empty()) {
                add(expr[1 - side], fold(Op::Mul, factor, scale.constant));
                return;
            }
        }
        break;
    default: break;
    }
    const auto same = std::ranges::find(terms, expr, &Term::atom);
    if (same == terms.end())
        terms.push_back({expr, factor});
    else
        same->coefficient = fold(Op::Add, same->coefficient, factor);
}

Expr LinearForm::toExpr() const {
    Expr sum;
    const auto append = [&](const Expr& magnitude, bool positive) {
        sum = sum ? binary(positive ? Op::Add : Op::Sub, sum, magnitude) : magnitude;
    };
    const auto scaled = [](const Expr& atom, std::int64_t factor) {
        if (factor == 1 || factor == -1)
            return factor == 1 ? atom : unary(Op::Neg, atom);
        // `n / 8 * 8` needs no parentheses.
        return atom->op == Op::Div ? binary(Op::Mul, atom, integer(factor)) : binary(Op::Mul, integer(factor), atom);
    };
    for (const Term& term : terms)
        if (term.coefficient > 0)
            append(scaled(term.atom, term.coefficient), true);
    const bool constantLeads = !sum && (constant > 0 || terms.empty());
    if (constantLeads)
        sum = integer(constant);
    for (const Term& term : terms)
        if (term.coefficient < 0)
            append(scaled(term.atom, sum ? -term.coefficient : term.coefficient), false);
    if (!sum)
        return integer(constant);
    if (!constantLeads && constant != 0)
        append(integer(std::abs(constant)), constant > 0);
    return sum;
}

std::optional<std::int64_t> LinearForm::coefficientOf(const std::string& name) const {
    std::int64_t coefficient = 0;
    for (const Term& term : terms) {
        if (term.atom->op == Op::Name && term.atom->text == name)
            coefficient = term.coefficient;
        else if (mentions(term.atom, name))
            return std::nullopt;
    }
    return coefficient;
}

Expr operator+(const Expr& a, const Expr& b) {
    return LinearForm(binary(Op::Add, a, b)).toExpr();
}

Expr operator+(const Expr& a, std::int64_t b) {
    if (b == 0)
        return a;
    if (a->op == Op::Min || a->op == Op::Max)
        return binary(a->op, a[0] + b, a[1] + b);
    return a + integer(b);
}

Expr operator-(const Expr& a, const Expr& b) {
    return LinearForm(binary(Op::Sub, a, b)).toExpr();
}

Expr operator-(const Expr& a, std::int64_t b) {
    return a + -b;
}

Expr operator*(const Expr& a, const Expr& b) {
    return LinearForm(binary(Op::Mul, a, b)).toExpr();
}

Expr operator*(const Expr& a, std::int64_t b) {
    return a * integer(b);
}

Expr minimum(const Expr& a, const Expr& b) {
    return extreme(Op::Min, a, b);
}

Expr maximum(const Expr& a, const Expr& b) {
    return extreme(Op::Max, a, b);
}

Expr quotient(const Expr& a, std::int64_t divisor) {
    const LinearForm form(a);
    if (form.terms.empty())
        return integer(form.constant / divisor);
    if (const auto exact = dividedTerms(form, divisor); exact && form.constant % divisor == 0)
        return *exact;
    return binary(Op::Div, a, integer(divisor));
}

Expr remainder(const Expr& a, std::int64_t divisor) {
    const LinearForm form(a);
    if (form.terms.empty() || (dividedTerms(form, divisor) && form.constant % divisor == 0))
        return integer(form.constant % divisor);
    return binary(Op::Mod, a, integer(divisor));
}

Expr floorQuotient(const Expr& a, std::int64_t divisor) {
    return dividedTerms(LinearForm(a), divisor).value_or(binary(Op::FloorDiv, a, integer(divisor)));
}

Expr floorRemainder(const Expr& a, std::int64_t divisor) {
    LinearForm form(a);
    std::erase_if(form.terms, [&](const LinearForm::Term& term) { return term.coefficient % divisor == 0; });
    const Expr reduced = form.toExpr();
    return reduced - floorQuotient(reduced, divisor) * divisor;
}

Expr compare(Op op, const Expr& a, const Expr& b) {
    if (const auto difference = constantOf(a - b))
        return integer(fold(op, *difference, 0));
    return binary(op, a, b);
}

Expr allOf(const std::vector<Expr>& conditions) {
    return junction(Op::And, conditions, false);
}

Expr anyOf(const std::vector<Expr>& conditions) {
    return junction(Op::Or, conditions, true);
}

Expr negation(const Expr& condition) {
    const auto turned = [&](Op op) { return binary(op, condition[0], condition[1]); };
    switch (condition->op) {
    case Op::Integer: return integer(condition->value == 0);
    case Op::Lt: return turned(Op::Ge);
    case Op::Le: return turned(Op::Gt);
    case Op::Gt: return turned(Op::Le);
    case Op::Ge: return turned(Op::Lt);
    case Op::Eq: return turned(Op::Ne);
    case Op::Ne: return turned(Op::Eq);
    case Op::And: return anyOf({negation(condition[0]), negation(condition[1])});
    case Op::Or: return allOf({negation(condition[0]), negation(condition[1])});
    default: return compare(Op::Eq, condition, integer(0));
    }
}

std::vector<Expr> conjunctsOf(const Expr& condition) {
    const Op op = condition->op;
    const auto both = [](const Expr& a, const Expr& b) {
        std::vector<Expr> parts = conjunctsOf(a);
        std::ranges::copy(conjunctsOf(b), std::back_inserter(parts));
        return parts;
    };
    if (op == Op::And)
        return both(condition[0], condition[1]);
    if (op == Op::Not)
        return conjunctsOf(negation(condition[0]));
    if (op == Op::Lt || op == Op::Le || op == Op::Gt || op == Op::Ge) {
        const bool leftIsLess = op == Op::Lt || op == Op::Le;
        const Expr& left = condition[0];
        const Expr& right = condition[1];
        if (left->op == (leftIsLess ? Op::Max : Op::Min))
            return both(compare(op, left[0], right), compare(op, left[1], right));
        if (right->op == (leftIsLess ? Op::Min : Op::Max))
            return both(compare(op, left, right[0]), compare(op, left, right[1]));
    }
    if (constantOf(condition).value_or(0) != 0)
        return {};
    return {condition};
}

Expr isWithin(const std::vector<Expr>& subscripts, const std::vector<Expr>& extents) {
    std::vector<Expr> conditions;
    for (std::size_t axis = 0; axis < extents.size(); ++axis) {
        conditions.push_back(compare(Op::Ge, subscripts[axis], integer(0)));
        conditions.push_back(compare(Op::Lt, subscripts[axis], extents[axis]));
    }
    return allOf(conditions);
}

Expr simplify(const Expr& expr) {
    return rewrite(expr, simplifyNode);
}

bool isQuasiAffine(const Expr& expr) {
    if (!isIndex(expr) || !std::ranges::all_of(expr->operands, isQuasiAffine))
        return false;
    switch (expr->op) {
    case Op::Mul: return constantOf(simplify(expr[0])) || constantOf(simplify(expr[1]));
    case Op::Div:
    case Op::Mod:
    case Op::FloorDiv: return constantOf(simplify(expr[1])).value_or(0) > 0;
    case Op::BitNot:
    case Op::Shl:
    case Op::Shr:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor: return false;
    default: return true;
    }
}

Expr substitute(const Expr& expr, const Substitution& substitution, Type indexType) {
    if (expr->op == Op::Name) {
        const auto found = substitution.find(expr->text);
        if (found == substitution.end())
            return expr;
        const Expr& replacement = found->second;
        if (expr->type == Type::Index)
            return replacement;
        return ExprNode{
            .op = expr->type == indexType ? Op::Convert : Op::Cast, .type = expr->type, .operands = {replacement}};
    }
    std::vector<Expr> operands;
    bool changed = false;
    for (const Expr& operand : expr->operands) {
        operands.push_back(substitute(operand, substitution, indexType));
        changed = changed || !operands.back().isSameNode(operand);
    }
    if (!changed)
        return expr;
    const Expr result = withOperands(expr, std::move(operands));
    return isIndex(result) ? simplifyNode(result) : result;
}

} // namespace loopscope
