#include "analysis/access.h"

#include "ir/index.h"

#include <algorithm>

namespace loopscope {
namespace {

/// Looks through conversions that lose nothing the target could hold.
const Expr& unconverted(const Expr& expr, Type target) {
    const bool harmless = expr->op == Op::Convert && isFloating(expr->type) == isFloating(target) &&
                          isFloating(expr[0]->type) == isFloating(target) && bytesOf(expr->type) >= bytesOf(target);
    return harmless ? unconverted(expr[0], target) : expr;
}

/// Whether `target` is one of the terms that `op` joins in `value`, and is not subtracted.
bool isTermOf(const Expr& value, const Expr& target, Op op) {
    const Expr& expr = unconverted(value, target->type);
    if (expr->op == op)
        return isTermOf(expr[0], target, op) || isTermOf(expr[1], target, op);
    return op == Op::Add && expr->op == Op::Sub ? isTermOf(expr[0], target, op) : expr == target;
}

int occurrencesOf(const Expr& part, const Expr& whole) {
    int occurrences = 0;
    visit(whole, [&](const Expr& node) { occurrences += node == part ? 1 : 0; });
    return occurrences;
}

/// The value of that type which the expression only widens, if it does.
Expr beforeWidening(const Expr& expr, Type type) {
    if (expr->type == type)
        return expr;
    const bool widens = expr->op == Op::Convert && expr[0]->type == type && bytesOf(expr->type) > bytesOf(type) &&
                        isFloating(expr->type) == isFloating(type) && !isUnsigned(expr->type);
    return widens ? expr[0] : Expr();
}

/// `op` of the two values, if one is the target.
std::optional<Update> updateFrom(Op op, const Expr& target, const Expr& left, const Expr& right) {
    const Expr a = beforeWidening(left, target->type);
    const Expr b = beforeWidening(right, target->type);
    if (!a || !b || (a != target && b != target))
        return std::nullopt;
    const Expr& operand = a == target ? b : a;
    return occurrencesOf(target, operand) == 0 ? std::optional(Update{op, target, operand}) : std::nullopt;
}

/// `target = test ? chosen : other`, where the test compares the two.
std::optional<Update> extremumFrom(const Expr& target, const Expr& test, const Expr& chosen, const Expr& other) {
    const bool leftIsGreater = test->op == Op::Gt || test->op == Op::Ge;
    if (!leftIsGreater && test->op != Op::Lt && test->op != Op::Le)
        return std::nullopt;
    const auto same = [&](const Expr& a, const Expr& b) {
        const Expr plain = beforeWidening(a, target->type);
        return plain && beforeWidening(b, target->type) && plain == beforeWidening(b, target->type);
    };
    const bool choosesLeft = same(chosen, test[0]) && same(other, test[1]);
    if (!choosesLeft && !(same(chosen, test[1]) && same(other, test[0])))
        return std::nullopt;
    return updateFrom(choosesLeft == leftIsGreater ? Op::Max : Op::Min, target, chosen, other);
}

class Collector {
public:
    std::vector<Access> accesses;

    /// What is known about the path to an access.
    struct Path {
        std::vector<Expr> conditions;
        bool conditional = false;

        Path where(const Expr& test, bool outcome) const {
            if (test->op == Op::Not)
                return where(test[0], !outcome);
            if (test->op == (outcome ? Op::And : Op::Or))
                return where(test[0], outcome).where(test[1], outcome);
            Path narrower = *this;
            if (isQuasiAffine(test))
                narrower.conditions.push_back(outcome ? test : negation(test));
            else
                narrower.conditional = true;
            return narrower;
        }
    };

    /// `written` holds the elements that are sure to have been written by now.
    void statement(const Stmt& stmt, const Path& path, std::vector<Expr>& written) {
        const std::size_t first = accesses.size();
        if (stmt.isAssignment())
            assignment(stmt, path, written);
        else
            branch(stmt, path, written);
        if (const auto op = updateOf(stmt))
            for (std::size_t index = first; index < accesses.size(); ++index)
                if (accesses[index].element == (stmt.isAssignment() ? stmt : stmt.then.front()).target)
                    accesses[index].update = op;
    }

private:
    void branch(const Stmt& stmt, const Path& path, std::vector<Expr>& written) {
        reads(stmt.condition, path, written);
        std::vector<Expr> inThen = written;
        std::vector<Expr> inOtherwise = written;
        for (const Stmt& inner : stmt.then)
            statement(inner, path.where(stmt.condition, true), inThen);
        for (const Stmt& inner : stmt.otherwise)
            statement(inner, path.where(stmt.condition, false), inOtherwise);
        std::erase_if(inThen, [&](const Expr& cell) { return std::ranges::count(inOtherwise, cell) == 0; });
        written = inThen;
    }

    void assignment(const Stmt& stmt, const Path& path, std::vector<Expr>& written) {
        reads(stmt.value, path, written);
        for (const Expr& subscript : stmt.target->operands)
            reads(subscript, path, written);
        accesses.push_back({stmt.target, true, path.conditions, path.conditional});
        if (accesses.back().isExact())
            written.push_back(stmt.target);
    }

    void reads(const Expr& expr, const Path& path, const std::vector<Expr>& written) {
        for (std::size_t index = 0; index < expr->operands.size(); ++index) {
            const bool guarded = index > 0 && (expr->op == Op::Select || expr->op == Op::And || expr->op == Op::Or);
            reads(expr[index], guarded ? path.where(expr[0], expr->op != Op::Or && index == 1) : path, written);
        }
        if (expr->op == Op::Element)
            accesses.push_back({expr, false, path.conditions, path.conditional, std::ranges::count(written, expr) > 0});
    }
};

} // namespace

bool Access::isExact() const {
    return std::ranges::all_of(element->operands, isQuasiAffine);
}

std::vector<Access> accessesOf(const Stmt& stmt) {
    Collector collector;
    std::vector<Expr> written;
    collector.statement(stmt, {}, written);
    // A cell that every branch writes is written for certain.
    for (Access& access : collector.accesses) {
        if (access.isWrite && std::ranges::count(written, access.element) > 0) {
            access.conditional = false;
            access.conditions.clear();
        }
    }
    return collector.accesses;
}

std::optional<Update> disguisedUpdateOf(const Stmt& stmt) {
    if (!stmt.isAssignment()) {
        if (stmt.then.size() != 1 || !stmt.otherwise.empty() || !stmt.then.front().isAssignment())
            return std::nullopt;
        const Stmt& only = stmt.then.front();
        return extremumFrom(only.target, stmt.condition, only.value, only.target);
    }
    const Expr& target = stmt.target;
    const Expr& value = unconverted(stmt.value, target->type);
    if (value->op == Op::Select)
        return extremumFrom(target, value[0], value[1], value[2]);
    const auto calls = [&](const std::string& name) {
        return value->op == Op::Call && (value->text == name || value->text == name + "f");
    };
    if (calls("fmax") || calls("fmin"))
        return updateFrom(calls("fmax") ? Op::Max : Op::Min, target, value[0], value[1]);
    // As a plain product, two narrower factors would be multiplied in their own type.
    if (calls("fma") && value[2] == target && (value[0]->op != Op::Convert || value[1]->op != Op::Convert))
        return updateFrom(Op::Add, target, target, binary(Op::Mul, value[0], value[1]));
    return std::nullopt;
}

std::optional<Op> updateOf(const Stmt& stmt) {
    if (const auto disguised = disguisedUpdateOf(stmt))
        return disguised->op;
    if (!stmt.isAssignment())
        return std::nullopt;
    const Expr& value = unconverted(stmt.value, stmt.target->type);
    const Op op = value->op == Op::Sub ? Op::Add : value->op;
    if (op != Op::Add && op != Op::Mul && op != Op::BitAnd && op != Op::BitOr && op != Op::BitXor)
        return std::nullopt;
    return occurrencesOf(stmt.target, value) == 1 && isTermOf(value, stmt.target, op) ? std::optional(op)
                                                                                      : std::nullopt;
}

} // namespace loopscope
