#include "frontend/indexing.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <cmath>

namespace loopscope::frontend {
namespace {

/// Unsigned arithmetic with larger factors is a hash that is meant to wrap.
constexpr std::int64_t largestPlainFactor = 1 << 16;

bool any(const Expr& expr, const std::function<bool(const Expr&)>& property) {
    return property(expr) ||
           std::ranges::any_of(expr->operands, [&](const Expr& operand) { return any(operand, property); });
}

int nodesIn(const Expr& expr) {
    int count = 0;
    visit(expr, [&](const Expr&) { ++count; });
    return count;
}

Expr notNegative(const Expr& index) {
    return compare(Op::Ge, index, integer(0));
}

Expr combined(Op op, const Expr& a, const Expr& b) {
    return a && b ? binary(op, a, b) : Expr();
}

std::optional<std::int64_t> foldedOf(const Expr& index) {
    return index ? constantOf(simplify(index)) : std::nullopt;
}

bool isConversion(const Expr& value) {
    return value->op == Op::Cast || value->op == Op::Convert;
}

/// `m <= lda` for `m < lda + 1`.
Expr asPeopleWrite(const Expr& condition) {
    const bool isBelowNext = condition->op == Op::Lt && LinearForm(condition[1]).constant == 1;
    return isBelowNext ? binary(Op::Le, condition[0], condition[1] - 1) : condition;
}

/// Whatever the locale. Not a number unless the whole literal is decimal.
double numberIn(const std::string& literal) {
    double number = 0;
    const char* end = literal.data() + literal.size();
    return std::from_chars(literal.data(), end, number).ptr == end ? number : std::nan("");
}

/// Each side of `i < 1e6` is an int in a double. Null for anything else.
Expr asInteger(const Expr& real) {
    if (real->type != Type::F64)
        return {};
    if (isConversion(real))
        return real[0]->type == Type::I32 ? real[0] : Expr();
    const double number = real->op == Op::Real ? numberIn(real->text) : 0.5;
    const bool isWhole = number == std::trunc(number) && std::abs(number) <= limitsOf(Type::I32).second;
    return isWhole ? integer(static_cast<std::int64_t>(number), Type::I32) : Expr();
}

bool isPowerOfTwo(std::int64_t number) {
    return number > 0 && std::has_single_bit(static_cast<std::uint64_t>(number));
}

} // namespace

Known operator&(Known known, const Expr& condition) {
    known.push_back(condition);
    return known;
}

poly::Set Facts::setOf(const Known& known) const {
    Known all = known;
    all.insert(all.end(), preconditions.begin(), preconditions.end());
    for (const std::string& size : unsignedSizes)
        all.push_back(notNegative(named(size)));
    return poly::setOf(all);
}

bool Facts::holds(const Known& known, const Expr& condition) const {
    return constantOf(condition).value_or(0) != 0 ||
           (isQuasiAffine(condition) && poly::implies(setOf(known), condition));
}

bool Facts::demand(const Known& known, const Expr& condition, Trust trust, int roomy) {
    if (!isQuasiAffine(condition))
        return false;
    const poly::Set reached = setOf(known);
    const poly::Set broken = reached - poly::setOf(condition);
    const std::vector<std::string> sizes = sizesIn(known & condition);
    const auto sizesFrom = [&](int least) {
        Known bounds;
        for (const std::string& size : sizes)
            bounds.push_back(binary(Op::Ge, named(size), integer(least)));
        return poly::setOf(bounds);
    };
    if (poly::isEmpty(trust == Trust::Sizes ? broken & sizesFrom(0) : broken))
        return true;
    const poly::Set running = poly::keeping(reached, sizes);
    const poly::Set fine = running - poly::keeping(broken, sizes);
    if (poly::isEmpty(fine & sizesFrom(roomy)))
        return false;
    for (const Expr& part : conjunctsOf(poly::conditionOf(fine, running)))
        preconditions.push_back(asPeopleWrite(part));
    return true;
}

bool Facts::dependsOnCounters(const Expr& expr) const {
    return any(expr, [&](const Expr& each) {
        return each->op == Op::Name && (counters.contains(each->text) || each->text.starts_with('#'));
    });
}

std::vector<std::string> Facts::sizesIn(const std::vector<Expr>& exprs) const {
    std::vector<std::string> sizes;
    for (const Expr& expr : exprs)
        visit(expr, [&](const Expr& each) {
            if (each->op == Op::Name && !counters.contains(each->text) && std::ranges::count(sizes, each->text) == 0)
                sizes.push_back(each->text);
        });
    return sizes;
}

Expr Indexer::transaction(const std::function<Expr()>& work) {
    const std::size_t preconditions = facts_.preconditions.size();
    const Known known = known_;
    Expr result = work();
    known_ = known;
    if (!result)
        facts_.preconditions.resize(preconditions);
    return result;
}

Expr Indexer::number(const Expr& value) {
    return transaction([&] { return wrapping(value); });
}

Expr Indexer::condition(const Expr& value) {
    return transaction([&] { return test(value); });
}

Expr Indexer::conditionWithoutWrapping(const Expr& value, std::vector<Expr>& obligations) {
    obligations_ = &obligations;
    Expr result = condition(value);
    obligations_ = nullptr;
    return result;
}

Expr Indexer::polynomial(const Expr& value, std::vector<Expr>& opaque) {
    const Op op = value->op;
    // Data that is combined with data, or cut to fewer bits, may wrap and yet land within bounds.
    const bool mixesData =
        value->operands.size() == 2 && isUnsigned(value->type) && readsMemory(value[0]) && readsMemory(value[1]);
    const bool cutsData = isConversion(value) && bytesOf(value->type) < bytesOf(value[0]->type) && readsMemory(value);
    if ((op == Op::Add || op == Op::Sub || op == Op::Mul) && !mixesData) {
        const Expr left = polynomial(value[0], opaque);
        return binary(op, left, polynomial(value[1], opaque));
    }
    if (op == Op::Neg)
        return unary(op, polynomial(value[0], opaque));
    // A subscript that wraps before it is widened is out of bounds.
    if (isConversion(value) && !cutsData && bytesOf(value->type) >= 4 && bytesOf(value[0]->type) >= 4 &&
        !isFloating(value[0]->type))
        return polynomial(value[0], opaque);
    if (Expr index = number(value)) {
        if (isQuasiAffine(index) || !facts_.dependsOnCounters(index))
            return index;
        if (op == Op::Shl)
            return binary(Op::Mul, polynomial(value[0], opaque), index[1]);
    }
    const auto position = std::ranges::find(opaque, value) - opaque.begin();
    if (position == std::ssize(opaque))
        opaque.push_back(value);
    return named("#" + std::to_string(position));
}

bool Indexer::require(const Expr& condition) {
    if (obligations_ == nullptr || !isQuasiAffine(condition))
        return facts_.demand(known_, condition, trust_);
    obligations_->push_back(condition);
    return true;
}

Expr Indexer::wrapping(const Expr& value) {
    if (value->type == Type::Index)
        return value;
    if (isFloating(value->type))
        return {};
    if (isTest(value)) {
        const Expr holds = test(value);
        return holds ? select(holds, integer(1), integer(0)) : Expr();
    }
    switch (value->op) {
    case Op::Integer: {
        const bool keepsName = isNamedConstant(value) && !isUnsigned(value->type);
        return ExprNode{.op = Op::Integer, .text = keepsName ? value->text : "", .value = value->value};
    }
    case Op::Name:
        if (isUnsigned(value->type) && !facts_.counters.contains(value->text))
            facts_.unsignedSizes.insert(value->text);
        return named(value->text);
    case Op::Cast:
    case Op::Convert: return converted(value);
    case Op::Neg: {
        const Expr operand = wrapping(value[0]);
        return !operand ? Expr() : constantOf(operand) ? operand * -1 : unary(Op::Neg, operand);
    }
    case Op::Add:
    case Op::Sub:
    case Op::Mul: return combined(value->op, wrapping(value[0]), wrapping(value[1]));
    case Op::Div:
    case Op::Mod: return combined(value->op, exact(value[0]), exact(value[1]));
    case Op::Select: return chosen(value);
    case Op::Call: {
        const Expr operand = value->text.ends_with("abs") ? wrapping(value[0]) : Expr();
        return operand ? maximum(operand, operand * -1) : Expr();
    }
    case Op::Element: return {};
    default: return bitwise(value);
    }
}

/// Equal to the value itself, not only modulo a power of two.
Expr Indexer::exact(const Expr& value) {
    Expr index = wrapping(value);
    if (!index || !isUnsigned(value->type) || bytesOf(value->type) < 4)
        return index;
    const LinearForm form(index);
    const auto isLarge = [](const LinearForm::Term& term) { return std::abs(term.coefficient) > largestPlainFactor; };
    if (std::ranges::any_of(form.terms, isLarge) || (!form.terms.empty() && std::abs(form.constant) >= 1LL << 30))
        return {};
    if (isQuasiAffine(index))
        return require(notNegative(index)) ? index : Expr();
    const bool subtracts = any(index, [](const Expr& each) { return each->op == Op::Sub || each->op == Op::Neg; });
    return trust_ == Facts::Trust::Sizes && !subtracts ? index : Expr();
}

Expr Indexer::converted(const Expr& value) {
    const Expr& operand = value[0];
    const bool widens = bytesOf(value->type) > bytesOf(operand->type);
    Expr index = widens ? exact(operand) : wrapping(operand);
    if (!index || bytesOf(value->type) >= 4)
        return index;
    const auto [least, greatest] = limitsOf(value->type);
    const Expr fits = allOf({compare(Op::Ge, index, integer(least)), compare(Op::Le, index, integer(greatest))});
    return facts_.holds(known_, fits) ? index : Expr();
}

Expr Indexer::bitwise(const Expr& value) {
    const Op op = value->op;
    Expr left = op == Op::Shr ? exact(value[0]) : wrapping(value[0]);
    if (!left || op == Op::BitNot)
        return left ? integer(-1) - left : left;
    Expr right = wrapping(value[1]);
    if (right && op == Op::BitAnd && foldedOf(left))
        std::swap(left, right);
    const auto constant = foldedOf(right);
    if (!constant)
        return {};
    const auto rounded = [&](Op plain, std::int64_t divisor) {
        if (facts_.holds(known_, notNegative(left)))
            return simplify(binary(plain, left, integer(divisor)));
        return plain == Op::Div ? floorQuotient(left, divisor) : floorRemainder(left, divisor);
    };
    if (op == Op::Shl || op == Op::Shr) {
        if (*constant < 0 || *constant > 30)
            return {};
        return op == Op::Shl ? binary(Op::Mul, left, integer(1 << *constant)) : rounded(Op::Div, 1 << *constant);
    }
    if (const auto other = foldedOf(left))
        return integer(op == Op::BitAnd  ? *other & *constant
                       : op == Op::BitOr ? *other | *constant
                                         : *other ^ *constant);
    if (op != Op::BitAnd || *constant > 1LL << 30 || *constant < -(1LL << 30))
        return {};
    if (isPowerOfTwo(*constant + 1))
        return rounded(Op::Mod, *constant + 1);
    return isPowerOfTwo(-*constant) ? rounded(Op::Div, -*constant) * -*constant : Expr();
}

Expr Indexer::chosen(const Expr& value) {
    const Expr holds = test(value[0]);
    if (!holds)
        return {};
    const auto branch = [&](int side) {
        return transaction([&] {
            known_.push_back(side == 1 ? holds : negation(holds));
            return wrapping(value[side]);
        });
    };
    const Expr yes = branch(1);
    const Expr no = branch(2);
    if (!yes || !no || constantOf(holds))
        return !yes || !no ? Expr() : holds->value != 0 ? yes : no;
    const bool isLess = holds->op == Op::Lt || holds->op == Op::Le;
    if (isLess || holds->op == Op::Gt || holds->op == Op::Ge) {
        // `a < b ? a : b`, and so also `i + 8 > n ? n - i : 8`.
        const Expr lead = holds[0] - holds[1];
        if (constantOf(yes - no - lead) == 0)
            return binary(isLess ? Op::Min : Op::Max, yes, no);
        if (constantOf(no - yes - lead) == 0)
            return binary(isLess ? Op::Max : Op::Min, no, yes);
    }
    return select(holds, yes, no);
}

Expr Indexer::test(const Expr& value) {
    if (isIndex(value) && isTest(value))
        return value;
    if (value->op == Op::Not) {
        const Expr operand = test(value[0]);
        return operand ? negation(operand) : operand;
    }
    if (value->op != Op::And && value->op != Op::Or)
        return comparison(isComparison(value->op) ? value : binary(Op::Ne, value, integer(0, value->type)));
    const Expr left = test(value[0]);
    if (!left)
        return {};
    const Expr right = transaction([&] {
        known_.push_back(value->op == Op::And ? left : negation(left));
        return test(value[1]);
    });
    return !right ? right : value->op == Op::And ? allOf({left, right}) : anyOf({left, right});
}

Expr Indexer::comparison(const Expr& value) {
    const Op op = value->op;
    const auto affine = [](const Expr& index) { return index && isQuasiAffine(index); };
    if (op == Op::Ne && isTest(value[0]) && constantOf(value[1]) == 0)
        return test(value[0]);
    if (isFloating(value[0]->type)) {
        const Expr left = asInteger(value[0]);
        const Expr right = asInteger(value[1]);
        return left && right ? comparison(binary(op, left, right)) : Expr();
    }
    Expr result = transaction([&] {
        const Expr left = exact(value[0]);
        const Expr right = affine(left) ? exact(value[1]) : Expr();
        return affine(right) ? compare(op, left, right) : Expr();
    });
    if (result || !isUnsigned(value[0]->type))
        return result;
    // One side wraps when it is negative, and is then the greater: `(unsigned)(i - 1) < n`.
    for (const int side : {0, 1}) {
        result = transaction([&] {
            const Expr wraps = wrapping(value[side]);
            const Expr other = affine(wraps) && !constantOf(wraps) ? exact(value[1 - side]) : Expr();
            const auto isLarge = [](const Expr& each) { return std::abs(each->value) > largestPlainFactor; };
            if (!affine(other) || any(binary(Op::Add, simplify(wraps), simplify(other)), isLarge))
                return Expr();
            const Expr plain = side == 0 ? compare(op, wraps, other) : compare(op, other, wraps);
            const bool holdsWhenWrapped = evaluate(binary(op, integer(1 - side), integer(side)), {}) != 0;
            return holdsWhenWrapped ? anyOf({negation(notNegative(wraps)), plain}) : allOf({notNegative(wraps), plain});
        });
        if (result)
            break;
    }
    return result;
}

Expr valueOf(const Expr& index, Type type, const std::vector<Expr>& opaque) {
    if (const auto constant = constantOf(index); constant && bytesOf(type) >= 4)
        return integer(*constant, type);
    if (index->op == Op::Name && !opaque.empty() && index->text.starts_with('#'))
        return cast(opaque.at(std::stoul(index->text.substr(1))), type);
    const auto isOpaque = [&](const Expr& each) { return !opaque.empty() && each->text.starts_with('#'); };
    if (isQuasiAffine(index) && !any(index, isOpaque))
        return cast(index, type);
    if (bytesOf(type) < 4)
        return cast(valueOf(index, Type::I32, opaque), type);
    const auto operand = [&](std::size_t position) { return valueOf(index[position], type, opaque); };
    switch (index->op) {
    case Op::Neg: return unary(Op::Neg, operand(0));
    case Op::Min:
    case Op::Max:
        return select(binary(index->op == Op::Min ? Op::Lt : Op::Gt, operand(0), operand(1)), operand(0), operand(1));
    case Op::Add:
    case Op::Sub:
    case Op::Mul: return binary(index->op, operand(0), operand(1));
    default: return cast(index, type);
    }
}

Expr cast(const Expr& value, Type type) {
    if (value->op == Op::Convert)
        return cast(ExprNode{.op = Op::Cast, .type = value->type, .operands = value->operands}, type);
    if (value->type == type)
        return value;
    return ExprNode{.op = Op::Cast, .type = type, .operands = {value}};
}

Expr tidied(const Expr& index) {
    if (any(index, isNamedConstant))
        return index;
    const Expr simple = simplify(index);
    return nodesIn(simple) < nodesIn(index) ? simple : index;
}

bool readsMemory(const Expr& expr) {
    return any(expr, [](const Expr& each) { return each->op == Op::Element; });
}

bool isTest(const Expr& expr) {
    return isComparison(expr->op) || expr->op == Op::And || expr->op == Op::Or || expr->op == Op::Not;
}

bool isNamedConstant(const Expr& expr) {
    return expr->op == Op::Integer && !expr->text.empty() &&
           std::isdigit(static_cast<unsigned char>(expr->text[0])) == 0;
}

std::pair<std::int64_t, std::int64_t> limitsOf(Type type) {
    const std::int64_t count = std::int64_t{1} << (8 * bytesOf(type));
    return isUnsigned(type) ? std::pair(std::int64_t{0}, count - 1) : std::pair(-count / 2, count / 2 - 1);
}

} // namespace loopscope::frontend
