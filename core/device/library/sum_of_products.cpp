#include "device/library/sum_of_products.h"

#include "runner/library_operation.h"

#include <algorithm>
#include <span>

namespace loopscope::device::library {
namespace {

bool readsOnlyInputs(const Kernel& kernel, const Expr& expr) {
    bool only = true;
    visit(expr, [&](const Expr& each) { only = only && (each->op != Op::Element || !kernel.writes(each->text)); });
    return only;
}

std::vector<Statement> withNamedInputsInPlace(const Kernel& kernel) {
    std::map<std::string, int> assignments;
    for (const Statement& statement : kernel.statements)
        forEachAssignment(statement.body, [&](const Stmt& each) { ++assignments[each.target->text]; });
    std::map<std::string, Expr> values;
    const auto inPlace = [&](const Expr& each) {
        return each->op == Op::Element && values.contains(each->text) ? values.at(each->text) : each;
    };
    std::vector<Statement> statements;
    for (Statement statement : kernel.statements) {
        const Stmt& body = statement.body;
        if (body.isAssignment() && body.target->operands.empty() && assignments[body.target->text] == 1 &&
            kernel.find(body.target->text)->role == Variable::Role::Temporary && readsOnlyInputs(kernel, body.value)) {
            values[body.target->text] = body.value;
            continue;
        }
        statement.body = mapExprs(body, [&](const Expr& expr) { return rewrite(expr, inPlace); });
        statements.push_back(std::move(statement));
    }
    return statements;
}

bool readsMemory(const Expr& expr) {
    bool reads = false;
    visit(expr, [&](const Expr& each) { reads = reads || each->op == Op::Element; });
    return reads;
}

bool addFactors(const Kernel& kernel, const Expr& product, SumOfProducts& sum) {
    const Expr expr = unwidened(product);
    if (!readsMemory(expr)) {
        sum.scalars.push_back(expr);
        return true;
    }
    if (expr->op == Op::Mul)
        return addFactors(kernel, expr[0], sum) && addFactors(kernel, expr[1], sum);
    if (expr->op == Op::Select && isIndex(expr[0])) {
        const bool zeroIfTrue = runner::valueOf(expr[1]) == 0;
        sum.conditions.push_back(zeroIfTrue ? negation(expr[0]) : expr[0]);
        return runner::valueOf(expr[zeroIfTrue ? 1 : 2]) == 0 && addFactors(kernel, expr[zeroIfTrue ? 2 : 1], sum);
    }
    const bool shifted = expr->op == Op::Sub && !readsMemory(expr[1]);
    const Expr cell = shifted ? unwidened(expr[0]) : expr;
    sum.factors.push_back({cell, shifted ? expr[1] : Expr()});
    return cell->op == Op::Element && !kernel.writes(cell->text);
}

std::optional<SumOfProducts> asSumOfProducts(const Kernel& kernel, const Statement& statement) {
    if (!statement.body.isAssignment())
        return {};
    const Expr& target = statement.body.target;
    const Expr value = unwidened(statement.body.value);
    if (value->op != Op::Add && value->op != Op::Sub)
        return {};
    SumOfProducts sum{.conditions = statement.conditions};
    if (value->op == Op::Sub)
        sum.scalars.push_back(integer(-1, Type::I32));
    const bool targetFirst = unwidened(value[0]) == target;
    if (!targetFirst && (value->op == Op::Sub || unwidened(value[1]) != target))
        return {};
    if (!addFactors(kernel, value[targetFirst ? 1 : 0], sum) || sum.factors.size() != 2)
        return {};
    return sum;
}

void requireLibraryTypes(const SumOfProducts& sum) {
    const Type first = sum.factors[0].element->type;
    const Type second = sum.factors[1].element->type;
    const Type total = sum.statement().body.target->type;
    const bool bytes = bytesOf(first) == 1 && bytesOf(second) == 1;
    if (bytes ? total != Type::I32 && total != Type::F32
              : first != Type::F32 || second != Type::F32 || total != Type::F32)
        decline(message("it has no products of %1 and %2 with sums in %3", std::string(shortName(first)),
                        std::string(shortName(second)), std::string(shortName(total))));
    for (const SumOfProducts::Factor& factor : sum.factors)
        if (factor.zeroPoint && (!bytes || isFloating(factor.zeroPoint->type)))
            decline(message("it has zero points only for integers, and %1 has another", factor.element->text));
}

} // namespace

Expr SumOfProducts::result(const Kernel& kernel) const {
    Expr last;
    for (const Statement& each : std::span(statements).subspan(core))
        forEachAssignment(each.body, [&](const Stmt& assignment) {
            if (kernel.find(assignment.target->text)->role == Variable::Role::Array)
                last = assignment.target;
        });
    if (!last)
        decline(message("the sums of products are not stored"));
    return last;
}

Expr SumOfProducts::cellOfEachSum(const Kernel& kernel) const {
    const Expr& own = statement().body.target;
    const auto tellsMoreApart = [&](const Expr& other) {
        return std::ranges::any_of(statement().loops, [&](int loop) {
            return mentions(other, kernel.loops[loop].name) && !mentions(own, kernel.loops[loop].name);
        });
    };
    // A scalar or a row serves for one sum after another. The first store from it tells which.
    Expr stored;
    Substitution coreCounters;
    for (const Statement& later : std::span(statements).subspan(core + 1)) {
        visit(later.body, [&](const Expr& each) {
            if (each->op == Op::Element && each->text == own->text)
                for (std::size_t axis = 0; axis < own->operands.size(); ++axis)
                    if (each[axis]->op == Op::Name)
                        coreCounters.emplace(each[axis]->text, own[axis]);
        });
        forEachAssignment(later.body, [&](const Stmt& assignment) {
            if (!stored && tellsMoreApart(assignment.target))
                stored = assignment.target;
        });
    }
    return stored ? substitute(stored, coreCounters) : own;
}

SumOfProducts findSumOfProducts(const Kernel& kernel) {
    std::vector<Statement> statements = withNamedInputsInPlace(kernel);
    std::optional<SumOfProducts> found;
    for (std::size_t at = 0; at < statements.size(); ++at) {
        std::optional<SumOfProducts> sum = asSumOfProducts(kernel, statements[at]);
        if (!sum)
            continue;
        if (found)
            decline(message("the kernel has more than one sum of products"));
        found = std::move(sum);
        found->core = at;
    }
    if (!found)
        decline(message("the kernel is neither a matrix product nor a convolution"));
    found->statements = std::move(statements);
    requireLibraryTypes(*found);
    return *found;
}

} // namespace loopscope::device::library
