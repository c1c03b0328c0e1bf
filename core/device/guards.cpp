#include "device/guards.h"

#include "device/work.h"
#include "ir/result.h"

#include <algorithm>

namespace loopscope::device {
namespace {

/// Stands for any value from memory.
constexpr const char* dataName = "#data";

Expr evaluable(const Expr& expr) {
    return rewrite(expr, [](const Expr& each) {
        if (each->op == Op::Element || each->op == Op::Call)
            return named(dataName);
        return each->op == Op::Cast || each->op == Op::Convert ? each[0] : each;
    });
}

/// Adds the margins of the comparisons of integers that make the condition hold, or with `holds` false, fail.
void addMargins(const Expr& condition, bool holds, std::vector<Expr>& margins) {
    const Op op = condition->op;
    if (op == Op::And || op == Op::Or || op == Op::Not || op == Op::Convert)
        for (const Expr& part : condition->operands)
            addMargins(part, holds != (op == Op::Not), margins);
    if (!isComparison(op) || isFloating(condition[0]->type))
        return;
    const auto add = [&](std::size_t greater, bool strictly) {
        const Expr difference = binary(Op::Sub, evaluable(condition[greater]), evaluable(condition[1 - greater]));
        margins.push_back(binary(Op::Sub, difference, integer(strictly ? 1 : 0)));
    };
    if (op == Op::Eq || op == Op::Ne) {
        add(0, false);
        add(1, false);
    } else {
        add((op == Op::Lt || op == Op::Le) == holds ? 1 : 0, (op == Op::Lt || op == Op::Gt) == holds);
    }
}

/// Names without a value count as 1. Nothing where the arithmetic fails.
std::optional<std::int64_t> valueOf(const Expr& margin, Values values) {
    visit(margin, [&](const Expr& each) {
        if (each->op == Op::Name)
            values.emplace(each->text, 1);
    });
    const auto value = attempt([&] { return evaluate(margin, values); });
    return value ? std::optional(*value) : std::nullopt;
}

} // namespace

Guards::Guards(const Kernel& kernel) : kernel_(kernel) {
    for (const Statement& statement : kernel.statements) {
        Guard guard{.statement = &statement};
        for (const Expr& condition : statement.conditions)
            addMargins(condition, true, guard.margins);
        addReads(statement.body, guard);
    }
}

void Guards::addReads(const Stmt& stmt, const Guard& around) {
    addReads(stmt.isAssignment() ? stmt.value : stmt.condition, around);
    for (const auto* branch : {&stmt.then, &stmt.otherwise})
        for (const Stmt& inner : *branch) {
            Guard guard = around;
            addMargins(stmt.condition, branch == &stmt.then, guard.margins);
            addReads(inner, guard);
        }
}

void Guards::addReads(const Expr& expr, const Guard& around) {
    if (expr->op == Op::Element && !expr->operands.empty()) {
        Guard guard = around;
        // Beyond its limit, a clamped subscript reads the same cell again and again.
        visit(expr, [&](const Expr& each) {
            for (std::size_t side = 0; side < 2 && each->op == Op::Min; ++side)
                if (std::ranges::none_of(kernel_.loops,
                                         [&](const auto& loop) { return mentions(each[side], loop.name); }))
                    addMargins(binary(Op::Le, each[1 - side], each[side]), true, guard.margins);
        });
        if (!guard.margins.empty())
            guards_.push_back(std::move(guard));
        return;
    }
    for (std::size_t at = 0; at < expr->operands.size(); ++at) {
        Guard guard = around;
        if (at > 0 && (expr->op == Op::Select || expr->op == Op::And || expr->op == Op::Or))
            addMargins(expr[0], expr->op != Op::Or && at == 1, guard.margins);
        addReads(expr[at], guard);
    }
}

/// 1 if the margin grows with the size, -1 if it shrinks, and otherwise 0.
int Guards::slopeOf(const Expr& margin, const std::string& size) const {
    Values values{{size, 2}};
    for (const SourceLoop& loop : kernel_.loops)
        values[loop.name] = 8;
    const auto before = valueOf(margin, values);
    values[size] = 1000;
    const auto after = valueOf(margin, values);
    return before && after ? (*after > *before) - (*after < *before) : 0;
}

Guards::Effect Guards::effectOf(const std::string& size) const {
    Effect effect = Effect::None;
    for (const Guard& guard : guards_) {
        const auto slope = [&](const Expr& margin) { return slopeOf(margin, size); };
        if (std::ranges::count(guard.margins, -1, slope) > 0)
            effect = Effect::Shifts;
        else if (std::ranges::count(guard.margins, 1, slope) > 0)
            return Effect::Opens;
    }
    return effect;
}

std::int64_t Guards::widestNeedOf(const std::string& size, Values sizes) const {
    std::int64_t longest = 1;
    for (const auto& [name, value] : sizes)
        longest = std::max(longest, name == size ? 1 : value);
    sizes[dataName] = longest - 1;
    std::int64_t need = 1;
    for (const Guard& guard : guards_)
        for (const Expr& margin : guard.margins) {
            if (slopeOf(margin, size) <= 0)
                continue;
            for (Values& corner : cornersOf(kernel_, *guard.statement, sizes, margin)) {
                const auto suffices = [&](std::int64_t value) {
                    corner[size] = value;
                    return valueOf(margin, corner).value_or(0) >= 0;
                };
                constexpr std::int64_t most = std::int64_t{1} << 30;
                if (suffices(need) || !suffices(most))
                    continue;
                for (std::int64_t step = most; step > 0; step /= 2)
                    need += suffices(need + step) ? 0 : step;
                ++need;
            }
        }
    return need;
}

} // namespace loopscope::device
