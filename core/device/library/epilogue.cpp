#include "device/library/epilogue.h"

#include "ir/expr_text.h"

#include <algorithm>

namespace loopscope::device::library {
namespace {

using Stage = runner::EpilogueStage;
using Stages = std::vector<Stage>;
using enum Stage::Kind;

/// Each assignment can double an expression.
constexpr int mostNodes = 500;

/// An expression of the inputs alone, or else the sum after some stages.
struct Value {
    Expr plain;
    Stages stages;
};

[[noreturn]] void declineStage(const Expr& expr) {
    decline(message("%1 is not a bias, a scale, a limit such as ReLU, or a rounding", toText(expr)));
}

bool isLimit(const Stage& stage) {
    return stage.kind == AtLeast || stage.kind == AtMost;
}

bool areEqual(const Expr& a, const Expr& b) {
    return unwidened(a) == unwidened(b) || (runner::valueOf(a) && runner::valueOf(a) == runner::valueOf(b));
}

Expr real(const Expr& scalar) {
    return convert(scalar, Type::F64);
}

/// The function's name for doubles.
std::string plainName(const Expr& call) {
    return call->text.ends_with('f') ? call->text.substr(0, call->text.size() - 1) : call->text;
}

class Follower {
public:
    Follower(const SizedNest& nest, const ResultCells& cells) : nest_(nest), cells_(cells) {}

    Stages follow(const SumOfProducts& sum) {
        for (const Statement& statement : sum.statements) {
            if (&statement != &sum.statement()) {
                execute(statement.body);
                continue;
            }
            Stages stages;
            for (const Expr& scalar : sum.scalars)
                multiply(stages, scalar, false);
            add(stages, valueOf(statement.body.target).plain, one_);
            values_[statement.body.target->text] = {.stages = stages};
        }
        const Expr result = sum.result(nest_.kernel);
        if (valueOf(result).plain)
            decline(message("the sums of products do not reach %1", result->text));
        return valueOf(result).stages;
    }

private:
    void execute(const Stmt& stmt) {
        if (stmt.isAssignment()) {
            const Value value = valueOf(stmt.value);
            int nodes = 0;
            if (value.plain)
                visit(value.plain, [&](const Expr&) { ++nodes; });
            if (nodes > mostNodes)
                declineStage(stmt.value);
            values_[stmt.target->text] = value;
            return;
        }
        const auto after = [&](const std::vector<Stmt>& branch) {
            Follower copy = *this;
            for (const Stmt& each : branch)
                copy.execute(each);
            return copy;
        };
        const Follower ifTrue = after(stmt.then);
        const Follower ifFalse = after(stmt.otherwise);
        std::map<std::string, Value> merged = values_;
        forEachAssignment(stmt, [&](const Stmt& each) {
            merged[each.target->text] =
                choose(stmt.condition, ifTrue.valueOf(each.target), ifFalse.valueOf(each.target), stmt.condition);
        });
        values_ = std::move(merged);
    }

    Value valueOf(const Expr& expr) const {
        if (expr->op == Op::Element)
            return values_.contains(expr->text) ? values_.at(expr->text) : Value{expr};
        if (expr->op == Op::Select)
            return choose(expr[0], valueOf(expr[1]), valueOf(expr[2]), expr);
        std::vector<Expr> plains;
        std::optional<Stages> stages;
        bool sumFirst = false;
        for (const Expr& operand : expr->operands) {
            const Value value = valueOf(operand);
            if (value.plain) {
                plains.push_back(value.plain);
                continue;
            }
            if (stages)
                declineStage(expr);
            stages = value.stages;
            sumFirst = plains.empty();
        }
        if (!stages)
            return {plains.empty() ? expr : withOperands(expr, plains)};
        apply(expr, *stages, plains.empty() ? Expr() : plains[0], sumFirst);
        return {.stages = *stages};
    }

    /// `expr` works on the sum, and on `other` if it has a second operand.
    void apply(const Expr& expr, Stages& stages, const Expr& other, bool sumFirst) const {
        const Expr minusOne = integer(-1, Type::I32);
        if (expr->op == Op::Neg || (expr->op == Op::Sub && !sumFirst))
            multiply(stages, minusOne, false);
        switch (expr->op) {
        case Op::Neg: return;
        case Op::Add: return add(stages, other, one_);
        case Op::Sub: return add(stages, other, sumFirst ? minusOne : one_);
        case Op::Mul: return multiply(stages, other, false);
        case Op::Div: return sumFirst && isFloating(expr->type) ? multiply(stages, other, true) : declineStage(expr);
        case Op::Cast:
        case Op::Convert: return requireLibraryConversion(expr, stages);
        case Op::Call: return stages.push_back(stageOfCall(expr, other));
        default: declineStage(expr);
        }
    }

    Stage stageOfCall(const Expr& call, const Expr& other) const {
        static const std::set<std::string> roundings{"rint",  "lrint",  "llrint", "nearbyint",
                                                     "round", "lround", "llround"};
        const std::string name = plainName(call);
        if (roundings.contains(name))
            return {Round};
        if ((name != "fmax" && name != "fmin") || !nest_.isScalar(other))
            declineStage(call);
        return {name == "fmax" ? AtLeast : AtMost, other};
    }

    static void requireLibraryConversion(const Expr& conversion, const Stages& stages) {
        const auto has = [&](Stage::Kind kind) { return std::ranges::count(stages, kind, &Stage::kind) > 0; };
        if (isFloating(conversion->type))
            return;
        if (isFloating(conversion[0]->type) && !has(Round))
            decline(message("the kernel cuts off fractions where oneDNN rounds to nearest, as rintf does"));
        if (bytesOf(conversion->type) < 4 && !has(AtMost))
            decline(message("the kernel lets %1 values wrap around where oneDNN saturates",
                            std::string(shortName(conversion->type))));
    }

    /// `x < limit ? limit : x` in any of its forms. The `x` that is kept may have further limits.
    Value choose(const Expr& condition, const Value& ifTrue, const Value& ifFalse, const Expr& whole) const {
        if (condition->op < Op::Lt || condition->op > Op::Ge)
            declineStage(whole);
        const Value left = valueOf(condition[0]);
        const Value right = valueOf(condition[1]);
        const Value& tested = left.plain ? right : left;
        const Expr& bound = left.plain ? left.plain : right.plain;
        const Value& kept = ifTrue.plain ? ifFalse : ifTrue;
        const Expr& limit = ifTrue.plain ? ifTrue.plain : ifFalse.plain;
        if (tested.plain || kept.plain || !bound || !limit || !nest_.isScalar(limit) || !areEqual(bound, limit))
            declineStage(whole);
        Stages stages = kept.stages;
        const auto [unmatched, further] = std::ranges::mismatch(tested.stages, stages);
        if (unmatched != tested.stages.end() ||
            !std::all_of(further, stages.end(), [](const Stage& each) { return isLimit(each) || each.kind == Round; }))
            declineStage(whole);
        const bool trueIfBelow = (condition->op == Op::Lt || condition->op == Op::Le) == !left.plain;
        stages.insert(further, {trueIfBelow == static_cast<bool>(ifTrue.plain) ? AtLeast : AtMost, limit});
        return {.stages = stages};
    }

    void multiply(Stages& stages, const Expr& factor, bool divides) const {
        const Expr expr = unwidened(factor);
        if (nest_.isScalar(expr)) {
            stages.push_back({Multiply, divides ? binary(Op::Div, real(one_), real(expr)) : expr});
        } else if (expr->op == Op::Mul || (expr->op == Op::Div && isFloating(expr->type))) {
            multiply(stages, expr[0], divides);
            multiply(stages, expr[1], divides != (expr->op == Op::Div));
        } else if (expr->op == Op::Element && !nest_.kernel.writes(expr->text)) {
            stages.push_back({.kind = divides ? Divide : Multiply, .tensor = cells_.tensorOf(expr)});
        } else {
            declineStage(expr);
        }
    }

    void add(Stages& stages, const Expr& term, const Expr& factor) const {
        const Expr expr = unwidened(term);
        const auto times = [&](const Expr& scalar) { return binary(Op::Mul, real(factor), real(scalar)); };
        if (nest_.isScalar(expr)) {
            if (runner::valueOf(expr) != 0)
                stages.push_back({Add, times(expr)});
        } else if (expr->op == Op::Add || expr->op == Op::Sub) {
            add(stages, expr[0], factor);
            add(stages, expr[1], expr->op == Op::Add ? factor : unary(Op::Neg, factor));
        } else if (expr->op == Op::Mul && (nest_.isScalar(expr[0]) || nest_.isScalar(expr[1]))) {
            const int scalar = nest_.isScalar(expr[0]) ? 0 : 1;
            add(stages, expr[1 - scalar], times(expr[scalar]));
        } else if (expr->op == Op::Element) {
            stages.push_back({Add, factor, cells_.tensorOf(expr)});
        } else {
            declineStage(expr);
        }
    }

    const SizedNest& nest_;
    const ResultCells& cells_;
    Expr one_ = integer(1, Type::I32);
    std::map<std::string, Value> values_; ///< Of the variables that have been assigned, for the one cell.
};

} // namespace

Stages epilogueOf(const SizedNest& nest, const SumOfProducts& sum, const ResultCells& cells) {
    return Follower(nest, cells).follow(sum);
}

} // namespace loopscope::device::library
