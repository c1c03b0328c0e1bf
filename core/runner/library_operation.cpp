#include "runner/library_operation.h"

#include <cmath>
#include <cstdlib>

namespace loopscope::runner {

std::optional<double> valueOf(const Expr& expr, const std::map<std::string, double>& scalars) {
    std::vector<double> operands;
    for (const Expr& operand : expr->operands) {
        const std::optional<double> value = valueOf(operand, scalars);
        if (!value)
            return {};
        operands.push_back(*value);
    }
    const auto typed = [&](double value) { return isFloating(expr->type) ? value : std::trunc(value); };
    switch (expr->op) {
    case Op::Integer: return static_cast<double>(expr->value);
    case Op::Real: return std::strtod(expr->text.c_str(), nullptr);
    case Op::Name: return scalars.contains(expr->text) ? std::optional(scalars.at(expr->text)) : std::nullopt;
    case Op::Neg: return -operands[0];
    case Op::Add: return operands[0] + operands[1];
    case Op::Sub: return operands[0] - operands[1];
    case Op::Mul: return operands[0] * operands[1];
    case Op::Div: return typed(operands[0] / operands[1]);
    case Op::Cast:
    case Op::Convert: return typed(operands[0]);
    default: return {};
    }
}

} // namespace loopscope::runner
