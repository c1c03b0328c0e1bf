#include "cache/simulator/formula.h"

#include <algorithm>

namespace loopscope::cache {
namespace {

std::int64_t product(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
}

std::int64_t sum(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}

/// Signed arithmetic does not overflow, so only these types need their values cut.
bool wraps(Type type) {
    return type != Type::Index && (bytesOf(type) < bytesOf(Type::I32) || type == Type::U32);
}

std::int64_t cutTo(Type type, std::int64_t value) {
    if (!wraps(type))
        return value;
    const int spare = 64 - (8 * bytesOf(type));
    const std::uint64_t high = static_cast<std::uint64_t>(value) << spare;
    return isUnsigned(type) ? static_cast<std::int64_t>(high >> spare) : static_cast<std::int64_t>(high) >> spare;
}

std::int64_t divide(Op op, std::int64_t a, std::int64_t b) {
    if (b == 0 || b == -1)
        return op == Op::Mod ? 0 : product(a, b);
    return op == Op::Mod ? a % b : (a / b) - (op == Op::FloorDiv && a % b < 0 ? 1 : 0);
}

std::int64_t combine(Op op, std::int64_t a, std::int64_t b) {
    switch (op) {
    case Op::Mul: return product(a, b);
    case Op::Div:
    case Op::Mod:
    case Op::FloorDiv: return divide(op, a, b);
    case Op::Shl: return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) << (b & 63));
    case Op::Shr: return a >> (b & 63);
    case Op::BitAnd: return a & b;
    case Op::BitOr: return a | b;
    case Op::BitXor: return a ^ b;
    case Op::Lt: return a < b;
    case Op::Le: return a <= b;
    case Op::Gt: return a > b;
    case Op::Ge: return a >= b;
    case Op::Eq: return a == b;
    case Op::Ne: return a != b;
    case Op::And: return a != 0 && b != 0;
    case Op::Or: return a != 0 || b != 0;
    case Op::Min: return std::min(a, b);
    default: return std::max(a, b);
    }
}

} // namespace

std::optional<Formula> Formula::of(const Expr& expr, const Names& names) {
    const Op op = expr->op;
    if (isFloating(expr->type) || expr->lanes != 1 || op == Op::Element || op == Op::Call || op >= Op::Broadcast)
        return std::nullopt;
    if (op == Op::Integer)
        return expr->value;
    if (op == Op::Name) {
        if (const auto loop = std::find(names.loops.rbegin(), names.loops.rend(), expr->text);
            loop != names.loops.rend()) {
            Formula counter;
            counter.terms_.push_back({static_cast<int>(names.loops.rend() - loop) - 1, 1});
            return counter;
        }
        const auto size = names.sizes.find(expr->text);
        return size == names.sizes.end() ? std::nullopt : std::optional<Formula>(size->second);
    }
    std::vector<Formula> operands;
    for (const Expr& operand : expr->operands) {
        std::optional<Formula> own = of(operand, names);
        if (!own)
            return std::nullopt;
        operands.push_back(std::move(*own));
    }
    Formula linear;
    if (op == Op::Neg || op == Op::BitNot) {
        linear.constant_ = op == Op::Neg ? 0 : -1;
        linear.add(operands[0], -1);
    } else if (op == Op::Add || op == Op::Sub) {
        linear = operands[0];
        linear.add(operands[1], op == Op::Add ? 1 : -1);
    } else if (op == Op::Mul && (operands[0].isConstant() || operands[1].isConstant())) {
        const int scale = operands[0].isConstant() ? 0 : 1;
        linear.add(operands[1 - scale], operands[scale].constant_);
    } else if (op == Op::Cast || op == Op::Convert) {
        linear = operands[0];
    } else {
        return operation(op, expr->type, std::move(operands));
    }
    return wraps(expr->type) ? operation(Op::Cast, expr->type, {linear}) : linear;
}

Formula Formula::operation(Op op, Type type, std::vector<Formula> operands) {
    const bool isKnown = std::ranges::all_of(operands, &Formula::isConstant);
    Formula formula;
    formula.parts_.push_back({.op = op, .type = type, .operands = std::move(operands)});
    return isKnown ? Formula(formula.at({})) : formula;
}

Formula Formula::scattered(std::vector<Formula> inputs, std::int64_t count) {
    inputs.emplace_back(std::max<std::int64_t>(count, 1));
    return operation(Op::Call, Type::Index, std::move(inputs));
}

void Formula::add(const Formula& other, std::int64_t factor) {
    if (factor == 0)
        return;
    constant_ = sum(constant_, product(other.constant_, factor));
    for (const Term& term : other.terms_) {
        auto same = std::ranges::find(terms_, term.depth, &Term::depth);
        if (same == terms_.end())
            same = terms_.insert(same, {term.depth, 0});
        same->coefficient = sum(same->coefficient, product(term.coefficient, factor));
    }
    std::erase_if(terms_, [](const Term& term) { return term.coefficient == 0; });
    for (const Part& part : other.parts_)
        parts_.emplace_back(part).coefficient = product(part.coefficient, factor);
}

std::int64_t Formula::Part::at(const Counters& counters) const {
    const std::int64_t first = operands[0].at(counters);
    switch (op) {
    case Op::Not: return first == 0;
    case Op::Cast: return cutTo(type, first);
    case Op::Select: return operands[first != 0 ? 1 : 2].at(counters);
    case Op::Call: {
        std::uint64_t bits = mixBits(first);
        for (std::size_t input = 1; input + 1 < operands.size(); ++input)
            bits = mixBits(bits + operands[input].at(counters));
        return static_cast<std::int64_t>(bits % operands.back().constant_);
    }
    default: return cutTo(type, combine(op, first, operands[1].at(counters)));
    }
}

std::uint64_t Formula::partsAt(const Counters& counters) const {
    std::uint64_t value = 0;
    for (const Part& part : parts_)
        value += product(part.coefficient, part.at(counters));
    return value;
}

DepthSet Formula::depths() const {
    DepthSet found = 0;
    for (const Term& term : terms_)
        found |= DepthSet{1} << term.depth;
    for (const Part& part : parts_)
        for (const Formula& operand : part.operands)
            found |= operand.depths();
    return found;
}

std::optional<std::int64_t> Formula::slopeIn(int depth) const {
    for (const Part& part : parts_)
        for (const Formula& operand : part.operands)
            if ((operand.depths() >> depth & 1) != 0)
                return std::nullopt;
    const auto term = std::ranges::find(terms_, depth, &Term::depth);
    return term == terms_.end() ? 0 : term->coefficient;
}

} // namespace loopscope::cache
