// Reads a statement as a sum of products.

#include "analysis/access.h"
#include "analysis/contraction.h"

#include <algorithm>

namespace loopscope {
namespace {

/// Without the conversions that change no value.
Expr bare(Expr expr) {
    while (expr->op == Op::Cast || expr->op == Op::Convert) {
        const Type from = expr[0]->type;
        const bool widens = !isFloating(from) && !isFloating(expr->type) && from != Type::Index &&
                            bytesOf(expr->type) > bytesOf(from) && (isUnsigned(from) || !isUnsigned(expr->type));
        if (from != expr->type && !widens)
            break;
        expr = Expr(expr[0]);
    }
    return expr;
}

void addFactors(const Expr& term, std::vector<Expr>& factors) {
    if (const Expr inner = bare(term); inner->op == Op::Mul && inner->type == term->type) {
        addFactors(inner[0], factors);
        addFactors(inner[1], factors);
    } else {
        factors.push_back(term);
    }
}

bool isZero(const Expr& expr) {
    if (expr->op == Op::Cast || expr->op == Op::Convert)
        return isZero(expr[0]);
    return expr->op == Op::Real ? expr->text.find_first_not_of("0.f") == std::string::npos : constantOf(expr) == 0;
}

/// Takes `value` out of `condition ? value : 0`, and gives the condition, if the counters decide that.
Expr takeCondition(Expr& value) {
    const Expr choice = bare(value);
    if (choice->op != Op::Select || !isQuasiAffine(choice[0]) || isZero(choice[1]) == isZero(choice[2]))
        return {};
    const bool isFirst = isZero(choice[2]);
    value = choice[isFirst ? 1 : 2];
    return isFirst ? choice[0] : negation(choice[0]);
}

std::optional<ProductSum::Operand> operandOf(Expr factor, const NarrowTypes& narrow) {
    const Expr condition = takeCondition(factor);
    const Expr whole = bare(factor);
    const bool isShifted = whole->op == Op::Sub && !isFloating(whole->type);
    const Expr cell = isShifted ? bare(whole[0]) : whole;
    if (cell->op != Op::Element)
        return std::nullopt;
    const auto stored = narrow.find(cell->text);
    return ProductSum::Operand{cell, stored == narrow.end() ? cell->type : stored->second,
                               isShifted ? bare(whole[1]) : Expr(), condition};
}

/// What the statement adds to its target, or subtracts.
Expr termOf(const Stmt& stmt) {
    if (const auto disguised = disguisedUpdateOf(stmt))
        return disguised->op == Op::Add ? disguised->operand : Expr();
    if (!stmt.isAssignment())
        return {};
    // Sums of a small type are computed in int.
    const Expr value = stmt.value->op == Op::Convert ? stmt.value[0] : stmt.value;
    if ((value->op == Op::Add || value->op == Op::Sub) && bare(value[0]) == stmt.target)
        return value[1];
    return value->op == Op::Add && bare(value[1]) == stmt.target ? value[0] : Expr();
}

} // namespace

std::optional<ProductSum> productSumOf(const Stmt& stmt, const std::vector<std::string>& summed,
                                       const NarrowTypes& narrow) {
    Expr term = termOf(stmt);
    if (!term)
        return std::nullopt;
    const Expr condition = takeCondition(term);
    // A product that is converted to the sum's type is still one, though of the wrong type.
    if ((term->op == Op::Convert || term->op == Op::Cast) && term[0]->op == Op::Mul)
        term = Expr(term[0]);
    std::vector<Expr> factors;
    addFactors(term, factors);
    const auto fitness = [&](const Expr& factor) {
        const auto operand = operandOf(factor, narrow);
        const bool changes = std::ranges::any_of(summed, [&](const auto& loop) { return mentions(factor, loop); });
        return std::tuple(operand.has_value(), changes, operand && bytesOf(operand->stored) <= 2);
    };
    std::ranges::stable_sort(factors, std::greater(), fitness);
    if (factors.size() < 2 || !operandOf(factors[1], narrow))
        return std::nullopt;
    return ProductSum{.sum = stmt.target,
                      .a = *operandOf(factors[0], narrow),
                      .b = *operandOf(factors[1], narrow),
                      .factors = {factors.begin() + 2, factors.end()},
                      .subtracts = stmt.value->op == Op::Sub,
                      .condition = condition};
}

std::optional<Stmt> soleStatementOf(const Program& program, const Node& loop, const NarrowTypes& narrow) {
    if (std::ranges::any_of(loop.body, [](const Node& item) { return item.loop.has_value(); }))
        return std::nullopt;
    const Leaf& last = loop.body.back().leaf;
    const auto typeOf = [&](const Expr& cell) {
        return narrow.contains(cell->text) ? narrow.at(cell->text) : cell->type;
    };
    Leaf joined = last;
    for (auto item = loop.body.rbegin() + 1; item != loop.body.rend(); ++item) {
        const Stmt& definition = item->leaf.body;
        if (!definition.isAssignment() || !definition.target->operands.empty())
            return std::nullopt;
        const std::string& name = definition.target->text;
        const Variable* variable = program.find(counterOf(name));
        const auto isUsedOutside = [&](const Placed& each) {
            const auto statementOf = [](const Node& own) { return own.leaf.statement; };
            return std::ranges::count(loop.body, each.node->leaf.statement, statementOf) == 0 &&
                   uses({*each.node}, name);
        };
        const Expr value = bare(definition.value);
        const bool keepsValue =
            !narrow.contains(name) || (value->op == Op::Element && typeOf(value) == narrow.at(name));
        if (variable == nullptr || variable->role != Variable::Role::Temporary || !keepsValue ||
            (last.body.isAssignment() && last.body.target->text == name) ||
            std::ranges::any_of(leavesOf(program.body), isUsedOutside) ||
            !poly::implies(poly::setOf(last.domain), allOf(item->leaf.domain)))
            return std::nullopt;
        rewriteElements(joined, name, [&](const Expr&) { return definition.value; });
    }
    // A scalar that is still there has its value from an earlier iteration.
    for (auto item = loop.body.begin(); item + 1 != loop.body.end(); ++item)
        if (uses({{.leaf = joined}}, item->leaf.body.target->text))
            return std::nullopt;
    return joined.body;
}

} // namespace loopscope
