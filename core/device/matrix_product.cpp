#include "device/matrix_product.h"

#include "ir/index.h"

#include <algorithm>

namespace loopscope::device {
namespace {

bool isMatrix(const Kernel& kernel, const Expr& expr) {
    return expr->op == Op::Element && expr->type == Type::F32 && !expr->operands.empty() &&
           kernel.find(expr->text)->role == Variable::Role::Array && std::ranges::all_of(expr->operands, isIndex);
}

/// The `a * b` of `x = x + a * b`.
Expr productOf(const Kernel& kernel, const Stmt& stmt) {
    if (!stmt.isAssignment() || stmt.value->op != Op::Add)
        return {};
    for (const int side : {0, 1}) {
        const Expr& term = stmt.value[1 - side];
        if (stmt.value[side] == stmt.target && term->op == Op::Mul && isMatrix(kernel, term[0]) &&
            isMatrix(kernel, term[1]))
            return term;
    }
    return {};
}

/// How far each counter moves an element, where the first iteration is at the start of the array.
std::optional<Values> stridesOf(const Kernel& kernel, const Expr& element, const Values& sizes) {
    Expr place = integer(0);
    Substitution known;
    for (const auto& [name, value] : sizes)
        known[name] = integer(value);
    for (std::size_t axis = 0; axis < element->operands.size(); ++axis)
        place = place * evaluate(kernel.find(element->text)->extents[axis], sizes) + substitute(element[axis], known);
    const LinearForm form(place);
    Values strides;
    for (const LinearForm::Term& term : form.terms) {
        if (term.atom->op != Op::Name || term.coefficient <= 0)
            return {};
        strides[term.atom->text] = term.coefficient;
    }
    return form.constant == 0 && strides.size() == 2 ? std::optional(strides) : std::nullopt;
}

/// For `for (x = 0; x < end; x++)`, however it is spelt.
std::optional<std::int64_t> tripsOf(const SourceLoop& loop, const Values& sizes) {
    const std::vector<Expr> parts = conjunctsOf(loop.condition);
    if (loop.step != 1 || constantOf(loop.begin) != 0 || parts.size() != 1 || parts[0]->op < Op::Lt ||
        parts[0]->op > Op::Ge)
        return {};
    const bool below = parts[0]->op == Op::Lt || parts[0]->op == Op::Le;
    const Expr end = (below ? parts[0][1] - parts[0][0] : parts[0][0] - parts[0][1]) + named(loop.name);
    bool usesCounter = false;
    visit(end, [&](const Expr& each) {
        usesCounter = usesCounter || (each->op == Op::Name && !sizes.contains(each->text));
    });
    if (usesCounter)
        return {};
    return evaluate(end, sizes) + (parts[0]->op == Op::Le || parts[0]->op == Op::Ge ? 1 : 0);
}

bool isZero(const Expr& expr) {
    if (expr->op == Op::Cast || expr->op == Op::Convert)
        return isZero(expr[0]);
    return expr->op == Op::Real ? std::strtod(expr->text.c_str(), nullptr) == 0 : constantOf(expr) == 0;
}

struct Destination {
    Expr element;
    bool accumulates = true;
};

/// Follows the sum through the other statements, which may only clear it, load it and store it.
std::optional<Destination> destinationOf(const Kernel& kernel, const Statement& core) {
    const Expr& sum = core.body.target;
    Destination destination{sum};
    for (const Statement& statement : kernel.statements) {
        const Stmt& stmt = statement.body;
        if (&statement == &core)
            continue;
        if (!stmt.isAssignment() || !statement.conditions.empty())
            return {};
        const bool before = &statement < &core;
        const bool addsSum =
            stmt.value == binary(Op::Add, stmt.target, sum) || stmt.value == binary(Op::Add, sum, stmt.target);
        if (before && stmt.target->text == sum->text && (isZero(stmt.value) || isMatrix(kernel, stmt.value)))
            destination.accumulates = !isZero(stmt.value);
        else if (!before && sum->operands.empty() && (stmt.value == sum || addsSum))
            destination = {stmt.target, destination.accumulates || addsSum};
        else
            return {};
    }
    return isMatrix(kernel, destination.element) ? std::optional(destination) : std::nullopt;
}

} // namespace

std::optional<runner::MatrixProduct> findMatrixProduct(const Kernel& kernel, const Values& sizes) {
    const auto core = std::ranges::find_if(kernel.statements, [&](const Statement& statement) {
        return statement.loops.size() == 3 && statement.conditions.empty() && productOf(kernel, statement.body);
    });
    if (core == kernel.statements.end())
        return {};
    const std::optional<Destination> destination = destinationOf(kernel, *core);
    if (!destination)
        return {};
    const Expr product = productOf(kernel, core->body);
    Expr a = product[0];
    Expr b = product[1];
    const Expr& c = destination->element;
    auto ofA = stridesOf(kernel, a, sizes);
    auto ofB = stridesOf(kernel, b, sizes);
    auto ofC = stridesOf(kernel, c, sizes);
    if (!ofA || !ofB || !ofC || kernel.writes(a->text) || kernel.writes(b->text))
        return {};

    // C's rows are contiguous; A is the operand that shares them.
    std::string i = ofC->begin()->first;
    std::string j = ofC->rbegin()->first;
    if (std::pair(ofC->at(i), !mentions(c->operands.back(), i)) <
        std::pair(ofC->at(j), !mentions(c->operands.back(), j)))
        std::swap(i, j);
    if (!ofA->contains(i)) {
        std::swap(a, b);
        std::swap(ofA, ofB);
    }
    const std::string k = ofA->begin()->first == i ? ofA->rbegin()->first : ofA->begin()->first;
    if (!ofA->contains(i) || !ofB->contains(j) || !ofB->contains(k) || k == j)
        return {};
    Values trips;
    for (const int index : core->loops)
        trips[kernel.loops[index].name] = tripsOf(kernel.loops[index], sizes).value_or(0);
    if (trips[i] < 1 || trips[j] < 1 || trips[k] < 1)
        return {};
    return runner::MatrixProduct{.a = {a->text, ofA->at(i), ofA->at(k)},
                                 .b = {b->text, ofB->at(k), ofB->at(j)},
                                 .c = {c->text, ofC->at(i), ofC->at(j)},
                                 .rows = trips[i],
                                 .columns = trips[j],
                                 .depth = trips[k],
                                 .accumulates = destination->accumulates};
}

} // namespace loopscope::device
