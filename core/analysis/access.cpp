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
        if (stmt.isAssignment()) {
            assignment(stmt, path, written);
            return;
        }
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

private:
    void assignment(const Stmt& stmt, const Path& path, std::vector<Expr>& written) {
        const std::size_t first = accesses.size();
        reads(stmt.value, path, written);
        for (const Expr& subscript : stmt.target->operands)
            reads(subscript, path, written);
        accesses.push_back({stmt.target, true, path.conditions, path.conditional});
        if (accesses.back().isExact())
            written.push_back(stmt.target);
        if (const auto op = updateOf(stmt))
            for (std::size_t index = first; index < accesses.size(); ++index)
                if (accesses[index].element == stmt.target)
                    accesses[index].update = op;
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

std::optional<Op> updateOf(const Stmt& assignment) {
    const Expr& value = unconverted(assignment.value, assignment.target->type);
    const Op op = value->op == Op::Sub ? Op::Add : value->op;
    if (op != Op::Add && op != Op::Mul && op != Op::BitAnd && op != Op::BitOr && op != Op::BitXor)
        return std::nullopt;
    int occurrences = 0;
    visit(value, [&](const Expr& node) { occurrences += node == assignment.target ? 1 : 0; });
    return occurrences == 1 && isTermOf(value, assignment.target, op) ? std::optional(op) : std::nullopt;
}

} // namespace loopscope
