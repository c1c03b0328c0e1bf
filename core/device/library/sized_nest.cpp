#include "device/library/sized_nest.h"

#include "ir/expr_text.h"
#include "ir/result.h"
#include "runner/library_operation.h"

#include <algorithm>
#include <utility>

namespace loopscope::device::library {

namespace {

/// The remainder keeps the counter's name.
std::string quotientOf(const std::string& counter) {
    return counter + '/';
}

bool dividesCounter(const Expr& expr) {
    return (expr->op == Op::Div || expr->op == Op::FloorDiv || expr->op == Op::Mod) && isIndex(expr) &&
           expr[0]->op == Op::Name && constantOf(expr[1]).value_or(0) > 0;
}

} // namespace

void decline(const Message& why) {
    fail(Failure::Kind::Refused, message("oneDNN was not timed: %1.", why));
}

SizedNest::SizedNest(const Kernel& source, const Values& sizes) : kernel(source), sizes_(sizes) {
    for (const auto& [name, value] : sizes)
        normal_[name] = integer(value);
    for (const SourceLoop& loop : kernel.loops)
        addLoop(loop);
    for (const Statement& statement : kernel.statements)
        visit(statement.body, [&](const Expr& each) { splitCounterOf(each); });
}

void SizedNest::splitCounterOf(const Expr& division) {
    if (!dividesCounter(division))
        return;
    const std::string& counter = division[0]->text;
    const std::int64_t divisor = division[1]->value;
    if (!trips_.contains(counter) || divisors_.contains(counter) || normal_.at(counter) != named(counter) ||
        trips(counter) % divisor != 0)
        return;
    divisors_[counter] = divisor;
    trips_[quotientOf(counter)] = std::exchange(trips_[counter], divisor) / divisor;
    normal_[counter] = named(quotientOf(counter)) * divisor + named(counter);
}

void SizedNest::addLoop(const SourceLoop& loop) {
    const Message irregular = message("the loop %1 does not count up between fixed bounds", loop.name);
    const std::optional<Linear> begin = linear(loop.begin);
    if (!begin || !begin->coefficients.empty() || loop.step < 1)
        decline(irregular);
    normal_[loop.name] = named(loop.name) * loop.step + begin->constant;
    std::optional<std::int64_t> trips;
    for (const Expr& part : conjunctsOf(loop.condition)) {
        const std::optional<Linear> slack = slackOf(part);
        if (!slack || slack->coefficients.size() != 1 || slack->of(loop.name) >= 0)
            decline(irregular);
        if (slack->constant < 0)
            decline(message("the loop %1 is empty at these sizes", loop.name));
        const std::int64_t own = slack->constant / -slack->of(loop.name) + 1;
        trips = std::min(trips.value_or(own), own);
    }
    if (!trips)
        decline(irregular);
    trips_[loop.name] = *trips;
}

std::optional<Linear> SizedNest::linear(const Expr& index) const {
    if (!isIndex(index))
        return {};
    const Expr undivided = rewrite(index, [&](const Expr& each) {
        const auto split = dividesCounter(each) ? divisors_.find(each[0]->text) : divisors_.end();
        if (split == divisors_.end() || split->second != each[1]->value)
            return each;
        const Expr whole = named(quotientOf(split->first));
        return each->op == Op::Mod ? each[0] - whole * split->second : whole;
    });
    const LinearForm form(substitute(undivided, normal_));
    Linear found{.constant = form.constant};
    for (const LinearForm::Term& term : form.terms) {
        if (term.atom->op != Op::Name)
            return {};
        if (term.coefficient != 0)
            found.coefficients[term.atom->text] = term.coefficient;
    }
    return found;
}

std::optional<Linear> SizedNest::slackOf(const Expr& comparison) const {
    switch (comparison->op) {
    case Op::Lt: return linear(comparison[1] - comparison[0] - 1);
    case Op::Le: return linear(comparison[1] - comparison[0]);
    case Op::Gt: return linear(comparison[0] - comparison[1] - 1);
    case Op::Ge: return linear(comparison[0] - comparison[1]);
    default: return {};
    }
}

std::vector<std::string> SizedNest::countersOf(const Statement& statement) const {
    std::vector<std::string> counters;
    for (const int loop : statement.loops) {
        const std::string& counter = kernel.loops[loop].name;
        if (divisors_.contains(counter))
            counters.push_back(quotientOf(counter));
        counters.push_back(counter);
    }
    return counters;
}

Access SizedNest::accessOf(const Expr& element) const {
    Access access{.array = element->text};
    access.subscripts.resize(element->operands.size());
    std::int64_t stride = 1;
    for (std::size_t axis = access.subscripts.size(); axis-- > 0;) {
        const std::optional<Linear> value = linear(element[axis]);
        if (!value || std::ranges::any_of(value->coefficients, [](const auto& term) { return term.second < 0; }))
            decline(message("%1 does not move forwards in even steps", toText(element)));
        access.subscripts[axis] = {*value, evaluate(kernel.find(access.array)->extents[axis], sizes_), stride};
        access.place.constant += stride * value->constant;
        for (const auto& [counter, coefficient] : value->coefficients)
            access.place.coefficients[counter] += stride * coefficient;
        stride *= access.subscripts[axis].extent;
    }
    return access;
}

std::vector<Linear> SizedNest::guardsOf(const std::vector<Expr>& conditions) const {
    std::vector<Linear> guards;
    for (const Expr& condition : conditions) {
        for (const Expr& part : conjunctsOf(condition->op == Op::Not ? negation(condition[0]) : condition)) {
            if (constantOf(substitute(part, normal_)).value_or(0) != 0)
                continue;
            const std::optional<Linear> slack = slackOf(part);
            if (!slack)
                decline(message("the condition %1 is not the padding of a convolution", toText(part)));
            std::int64_t least = slack->constant;
            for (const auto& [counter, coefficient] : slack->coefficients)
                least += std::min<std::int64_t>(0, coefficient * (trips(counter) - 1));
            if (least < 0)
                guards.push_back(*slack);
        }
    }
    return guards;
}

bool SizedNest::isScalar(const Expr& expr) const {
    std::map<std::string, double> scalars;
    for (const Variable& variable : kernel.variables)
        if (!variable.isMemory())
            scalars[variable.name] = 1;
    return runner::valueOf(expr, scalars).has_value();
}

Expr unwidened(const Expr& expr) {
    if (expr->op != Op::Cast && expr->op != Op::Convert)
        return expr;
    const Type from = expr[0]->type;
    const Type to = expr->type;
    const bool keeps = isFloating(to) ? !isNarrow(to) : !isFloating(from) && bytesOf(to) > bytesOf(from);
    return keeps || from == to ? unwidened(expr[0]) : expr;
}

} // namespace loopscope::device::library
