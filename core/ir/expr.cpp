#include "ir/expr.h"

#include "ir/result.h"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace loopscope {

Expr::Expr(ExprNode node) : node_(std::make_shared<const ExprNode>(std::move(node))) {}

const Expr& Expr::operator[](std::size_t operand) const {
    return node_->operands.at(operand);
}

bool Expr::operator==(const Expr& other) const {
    if (node_ == other.node_ || !node_ || !other.node_)
        return node_ == other.node_;
    const ExprNode& a = *node_;
    const ExprNode& b = *other.node_;
    return a.op == b.op && a.type == b.type && a.lanes == b.lanes && a.value == b.value &&
           (a.op == Op::Integer || a.text == b.text) && a.operands == b.operands;
}

Expr integer(std::int64_t value, Type type) {
    return ExprNode{.op = Op::Integer, .type = type, .value = value};
}

Expr named(std::string name, Type type) {
    return ExprNode{.op = Op::Name, .type = type, .text = std::move(name)};
}

Expr element(std::string array, Type type, std::vector<Expr> subscripts) {
    return ExprNode{.op = Op::Element, .type = type, .operands = std::move(subscripts), .text = std::move(array)};
}

Expr unary(Op op, Expr a) {
    ExprNode node{.op = op, .type = op == Op::Not ? Type::I32 : a->type, .lanes = a->lanes};
    node.operands = {std::move(a)};
    return node;
}

Expr binary(Op op, Expr a, Expr b) {
    ExprNode node{.op = op, .type = a->type, .lanes = a->lanes};
    if (isComparison(op) || op == Op::And || op == Op::Or)
        node.type = a->lanes > 1 ? signedOfBytes(bytesOf(a->type)) : Type::I32;
    node.operands = {std::move(a), std::move(b)};
    return node;
}

Expr select(Expr condition, Expr a, Expr b) {
    ExprNode node{.op = Op::Select, .type = a->type, .lanes = a->lanes};
    node.operands = {std::move(condition), std::move(a), std::move(b)};
    return node;
}

Expr convert(Expr a, Type type) {
    if (a->type == type)
        return a;
    ExprNode node{.op = Op::Convert, .type = type, .lanes = a->lanes};
    node.operands = {std::move(a)};
    return node;
}

Expr explicitly(const Expr& scalar) {
    return scalar->op == Op::Convert ? ExprNode{.op = Op::Cast, .type = scalar->type, .operands = scalar->operands}
                                     : scalar;
}

Expr withOperands(const Expr& expr, std::vector<Expr> operands) {
    return ExprNode{expr->op, expr->type, std::move(operands), expr->text, expr->value, expr->lanes};
}

bool isComparison(Op op) {
    return op >= Op::Lt && op <= Op::Ne;
}

std::optional<std::int64_t> constantOf(const Expr& expr) {
    return expr->op == Op::Integer ? std::optional(expr->value) : std::nullopt;
}

bool isIndex(const Expr& expr) {
    switch (expr->op) {
    case Op::Integer:
    case Op::Name: return expr->type == Type::Index;
    case Op::Real:
    case Op::Element:
    case Op::Cast:
    case Op::Convert:
    case Op::Call: return false;
    default: return expr->lanes == 1 && std::ranges::all_of(expr->operands, isIndex);
    }
}

bool mentions(const Expr& expr, const std::string& name) {
    if ((expr->op == Op::Name || expr->op == Op::Element) && expr->text == name)
        return true;
    return std::ranges::any_of(expr->operands, [&](const Expr& operand) { return mentions(operand, name); });
}

void visit(const Expr& expr, const std::function<void(const Expr&)>& visitor) {
    visitor(expr);
    for (const Expr& operand : expr->operands)
        visit(operand, visitor);
}

Expr rewrite(const Expr& expr, const std::function<Expr(const Expr&)>& rule) {
    std::vector<Expr> operands;
    bool changed = false;
    for (const Expr& operand : expr->operands) {
        operands.push_back(rewrite(operand, rule));
        changed = changed || !operands.back().isSameNode(operand);
    }
    return rule(changed ? withOperands(expr, std::move(operands)) : expr);
}

namespace {

std::int64_t applyOperator(Op op, std::int64_t a, std::int64_t b) {
    std::int64_t result = 0;
    bool overflow = false;
    switch (op) {
    case Op::Add: overflow = __builtin_add_overflow(a, b, &result); break;
    case Op::Sub: overflow = __builtin_sub_overflow(a, b, &result); break;
    case Op::Mul: overflow = __builtin_mul_overflow(a, b, &result); break;
    case Op::Div:
    case Op::Mod:
    case Op::FloorDiv:
        if (b == 0)
            fail(Failure::Kind::Input, message("A bound or subscript divides by zero."));
        overflow = b == -1 && a == std::numeric_limits<std::int64_t>::min();
        if (!overflow)
            result = op == Op::Mod ? a % b : a / b - (op == Op::FloorDiv && a % b != 0 && (a < 0) != (b < 0));
        break;
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    case Op::Lt: return a < b;
    case Op::Le: return a <= b;
    case Op::Gt: return a > b;
    case Op::Ge: return a >= b;
    case Op::Eq: return a == b;
    case Op::Ne: return a != b;
    default: throw std::logic_error("not an index expression");
    }
    if (overflow)
        fail(Failure::Kind::Input, message("A bound or subscript does not fit in 64 bits."));
    return result;
}

} // namespace

std::int64_t evaluate(const Expr& expr, const Values& values) {
    const auto operand = [&](std::size_t index) { return evaluate(expr[index], values); };
    switch (expr->op) {
    case Op::Integer: return expr->value;
    case Op::Name: {
        const auto found = values.find(expr->text);
        if (found == values.end())
            fail(Failure::Kind::Input, message("%1 has no value.", expr->text));
        return found->second;
    }
    case Op::Neg: return applyOperator(Op::Sub, 0, operand(0));
    case Op::Not: return operand(0) == 0;
    case Op::And: return operand(0) != 0 && operand(1) != 0;
    case Op::Or: return operand(0) != 0 || operand(1) != 0;
    case Op::Select: return operand(operand(0) != 0 ? 1 : 2);
    default: return applyOperator(expr->op, operand(0), operand(1));
    }
}

} // namespace loopscope
