#include "transform/divisions.h"

#include "poly/sets.h"

namespace loopscope {
namespace {

Expr simplifiedDivision(const Expr& division, const std::vector<Expr>& domain) {
    const Op op = division->op;
    if ((op != Op::Div && op != Op::Mod && op != Op::FloorDiv) || !isQuasiAffine(division))
        return division;
    const std::int64_t divisor = simplify(division[1])->value;
    LinearForm form(division[0]);
    const bool anyMultiple =
        std::erase_if(form.terms, [&](const LinearForm::Term& term) { return term.coefficient % divisor == 0; }) > 0;
    if (!anyMultiple)
        return division;
    const Expr rest = form.toExpr();
    const Expr whole = floorQuotient(division[0] - rest, divisor);
    const poly::Set runs = poly::setOf(domain);
    const auto isNeverNegative = [&](const Expr& expr) {
        return poly::implies(runs, compare(Op::Ge, expr, integer(0)));
    };
    if (op != Op::FloorDiv && !isNeverNegative(division[0]))
        return division;
    const Expr carry = floorQuotient(rest, divisor);
    if (const auto least = poly::least(runs, carry); least && least == poly::greatest(runs, carry))
        return op == Op::Mod ? rest - *least * divisor : whole + *least;
    if (!isNeverNegative(rest))
        return division;
    return op == Op::Mod ? remainder(rest, divisor) : whole + quotient(rest, divisor);
}

Expr withSimpleDivisions(const Expr& expr, const std::vector<Expr>& domain) {
    if (isIndex(expr)) {
        const Expr changed = rewrite(expr, [&](const Expr& node) { return simplifiedDivision(node, domain); });
        return changed.isSameNode(expr) ? expr : simplify(changed);
    }
    std::vector<Expr> operands = expr->operands;
    for (Expr& operand : operands)
        operand = withSimpleDivisions(operand, domain);
    return withOperands(expr, std::move(operands));
}

} // namespace

void simplifyDivisions(Program& program) {
    forEachNode(program.body, [](Node& node) {
        if (!node.loop)
            node.leaf.body =
                mapExprs(node.leaf.body, [&](const Expr& expr) { return withSimpleDivisions(expr, node.leaf.domain); });
    });
}

} // namespace loopscope
