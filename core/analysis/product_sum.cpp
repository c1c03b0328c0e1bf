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

std::optional<ProductSum::Operand> operandOf(const Expr& factor, const NarrowTypes& narrow) {
    const Expr whole = bare(factor);
    const bool isShifted = whole->op == Op::Sub && !isFloating(whole->type);
    const Expr cell = isShifted ? bare(whole[0]) : whole;
    if (cell->op != Op::Element)
        return std::nullopt;
    const auto stored = narrow.find(cell->text);
    return ProductSum::Operand{cell, stored == narrow.end() ? cell->type : stored->second,
                               isShifted ? bare(whole[1]) : Expr()};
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
                      .subtracts = stmt.value->op == Op::Sub};
}

} // namespace loopscope
