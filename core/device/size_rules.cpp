#include "device/size_rules.h"

#include "ir/expr_text.h"
#include "ir/opencl_origin.h"

#include <algorithm>

namespace loopscope::device {

std::vector<std::string> sizeNamesOf(const Kernel& kernel) {
    std::vector<std::string> names;
    for (const Variable& variable : kernel.variables)
        if (variable.role == Variable::Role::Size)
            names.push_back(variable.name);
    return names;
}

std::vector<Expr> domainOf(const Kernel& kernel, const Statement& statement) {
    std::vector<Expr> domain = statement.conditions;
    for (const int index : statement.loops) {
        const SourceLoop& loop = kernel.loops[index];
        const Expr counter = named(loop.name);
        domain.push_back(compare(loop.step > 0 ? Op::Ge : Op::Le, counter, loop.begin));
        domain.push_back(loop.condition);
        if (std::abs(loop.step) > 1)
            domain.push_back(compare(Op::Eq, floorRemainder(counter - loop.begin, std::abs(loop.step)), integer(0)));
    }
    return domain;
}

Substitution substitutionOf(const Values& values) {
    Substitution substitution;
    for (const auto& [name, value] : values)
        substitution[name] = integer(value);
    return substitution;
}

SizeRules::SizeRules(const Kernel& kernel) : kernel_(kernel), names_(sizeNamesOf(kernel)) {
    const poly::Budget budget;
    allowed_ = poly::universe();
    for (const Expr& condition : kernel.preconditions)
        add({{}, condition, message("The kernel needs %1.", toText(condition))});
    if (kernel.openCl)
        for (const auto& [holds, breach] : kernel.openCl->sizeRules)
            add({{}, holds, breach});
    for (const Variable& variable : kernel.variables)
        for (std::size_t axis = variable.extentInferred ? 1 : 0; axis < variable.extents.size(); ++axis)
            add({{},
                 compare(Op::Ge, variable.extents[axis], integer(0)),
                 message("%1 would have a negative extent.", variable.name)});
    // What happens under a condition on data may never happen, so it rules nothing out. Guard pages still watch it.
    for (const Statement& statement : kernel.statements)
        for (const Expr& part : {statement.body.target, statement.body.value, statement.body.condition})
            if (part)
                addAccesses(part, domainOf(kernel, statement));
}

void SizeRules::addAccesses(const Expr& expr, std::vector<Expr> domain) {
    const auto isAffine = [](const Expr& each) { return isIndex(each) && isQuasiAffine(each); };
    if (expr->op == Op::Select || expr->op == Op::And || expr->op == Op::Or) {
        addAccesses(expr[0], domain);
        for (std::size_t at = 1; at < expr->operands.size() && isAffine(expr[0]); ++at) {
            domain.push_back(expr->op == Op::Or || at == 2 ? negation(expr[0]) : expr[0]);
            addAccesses(expr[at], domain);
            domain.pop_back();
        }
        return;
    }
    for (std::size_t axis = 0; axis < expr->operands.size(); ++axis) {
        if (expr->op == Op::Element && isAffine(expr[axis])) {
            const Expr& extent = kernel_.find(expr->text)->extents.at(axis);
            add({domain, allOf({compare(Op::Ge, expr[axis], integer(0)), compare(Op::Lt, expr[axis], extent)}),
                 message("The subscript %1 would leave the extent %2 of %3.", toText(expr[axis]), toText(extent),
                         expr->text)});
        }
        addAccesses(expr[axis], domain);
    }
}

void SizeRules::add(Rule rule) {
    auto& rules = isQuasiAffine(rule.holds) ? affine_ : products_;
    if (std::ranges::any_of(rules,
                            [&](const Rule& old) { return old.holds == rule.holds && old.domain == rule.domain; }))
        return;
    if (&rules == &affine_)
        allowed_ = poly::coalesced(allowed_ - breachesOf(rule, {}));
    rules.push_back(std::move(rule));
}

poly::Set SizeRules::breachesOf(const Rule& rule, const Values& known) const {
    std::vector<Expr> conditions = rule.domain;
    conditions.push_back(negation(rule.holds));
    for (Expr& condition : conditions)
        condition = substitute(condition, substitutionOf(known));
    return isQuasiAffine(conditions.back()) ? poly::keeping(poly::setOf(conditions), names_) : poly::nothing();
}

poly::Set SizeRules::allowedWith(const Values& known) const {
    poly::Set allowed = allowed_;
    for (const auto& [name, value] : known)
        allowed = allowed & poly::setOf(compare(Op::Eq, named(name), integer(value)));
    for (const Rule& rule : products_)
        allowed = allowed - breachesOf(rule, known);
    return allowed;
}

std::optional<Message> SizeRules::objection(const Values& sizes) const {
    const poly::Budget budget;
    if (poly::isEmpty(allowedWith(sizes)))
        for (const auto* rules : {&affine_, &products_})
            for (const Rule& rule : *rules)
                if (!poly::isEmpty(breachesOf(rule, sizes)))
                    return rule.breach;
    return {};
}

std::optional<Values> SizeRules::nearest(Values fixed, const std::vector<Wish>& wishes) const {
    const poly::Budget budget;
    // Where one size leaves a loop empty, the others may be anything. Those that come first must not take that way out.
    poly::Set room = poly::universe();
    for (const std::int64_t floor : {16, 3, 1}) {
        std::vector<Expr> floors;
        for (const Wish& wish : wishes)
            if (!fixed.contains(wish.size))
                floors.push_back(compare(Op::Ge, named(wish.size), integer(std::min(wish.value, floor))));
        if (!poly::isEmpty(allowedWith(fixed) & poly::setOf(floors))) {
            room = poly::setOf(floors);
            break;
        }
    }
    for (const Wish& wish : wishes) {
        if (fixed.contains(wish.size))
            continue;
        const Expr size = named(wish.size);
        poly::Set allowed = allowedWith(fixed) & poly::setOf(compare(Op::Ge, size, integer(0)));
        if (!poly::isEmpty(allowed & room))
            allowed = allowed & room;
        const auto from = [&](std::int64_t low) {
            return poly::least(allowed & poly::setOf(compare(Op::Ge, size, integer(low))), size);
        };
        std::optional<std::int64_t> value = from(wish.value);
        if (!value)
            value = poly::greatest(allowed, size);
        else if (wish.slack > 0)
            value = from(*value + wish.slack).value_or(*value);
        if (!value)
            return {};
        fixed[wish.size] = *value;
    }
    if (poly::isEmpty(allowedWith(fixed)))
        return {};
    return fixed;
}

} // namespace loopscope::device
