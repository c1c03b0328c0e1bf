#include "lower/widen.h"

#include "analysis/access.h"

#include <algorithm>
#include <cstdlib>

namespace loopscope {
namespace {

Expr withLanes(const Expr& expr, int lanes, std::vector<Expr> operands) {
    return ExprNode{expr->op, expr->type, std::move(operands), expr->text, expr->value, lanes};
}

Type maskTypeFor(Type type) {
    return signedOfBytes(bytesOf(type));
}

Expr blend(const Expr& mask, const Expr& a, const Expr& b) {
    return ExprNode{
        .op = Op::Blend, .type = a->type, .operands = {convert(mask, maskTypeFor(a->type)), a, b}, .lanes = a->lanes};
}

class Widener {
public:
    Widener(const For& loop, const Block& body, const Expr& first, int lanes, std::vector<Accumulator>& accumulators,
            const PassContext& context)
        : loop_(loop), body_(body), lanes_(lanes), stride_(std::abs(loop.step)),
          // Lanes go up with the counter whichever way the loop runs, so that neighbouring cells load together.
          lowest_(loop.step > 0 ? first : first + (lanes - 1) * loop.step), accumulators_(accumulators),
          context_(context) {}

    Block block(const Block& items) {
        Block result;
        for (const Code& code : items) {
            if (const auto* declaration = code.as<Declare>()) {
                Declare wide = *declaration;
                wide.lanes = lanes_;
                widened_.insert(wide.name);
                result.push_back({wide, block(code.body)});
            } else if (const auto* branch = code.as<If>();
                       branch != nullptr && isIndex(branch->condition) && !varies(branch->condition)) {
                result.push_back({*branch, block(code.body), block(code.otherwise)});
            } else if (const auto* inner = code.as<For>();
                       inner != nullptr && !varies(inner->begin) && !varies(inner->end)) {
                innerCounters_.push_back(inner->counter);
                result.push_back({*inner, block(code.body)});
                innerCounters_.pop_back();
            } else if (const auto* action = code.as<Do>(); action != nullptr && hasVectorForm(*action)) {
                canSpeculate_ = action->canSpeculate;
                statement_ = action->statement;
                append(result, statement(action->stmt, {}));
            } else {
                result.push_back(laneByLane(code));
            }
        }
        return result;
    }

private:
    bool varies(const Expr& expr) const {
        bool found = false;
        visit(expr, [&](const Expr& node) {
            found = found || (node->op == Op::Name && node->text == loop_.counter) ||
                    (node->op == Op::Element && widened_.contains(node->text));
        });
        return found;
    }

    bool subscriptsVary(const Expr& cell) const {
        return std::ranges::any_of(cell->operands, [&](const Expr& subscript) { return varies(subscript); });
    }

    /// Whether lanes may update one cell of the target's array.
    bool isSharedUpdate(const Stmt& assignment) const {
        const std::string& array = assignment.target->text;
        return loop_.reductions.contains(array) && !widened_.contains(array) && updateOf(assignment);
    }

    bool hasVectorForm(const Do& action) const {
        bool possible = !action.atomic && (action.stmt.isAssignment() || action.canSpeculate);
        forEachAssignment(action.stmt, [&](const Stmt& assignment) {
            const Expr& target = assignment.target;
            const bool exact = std::ranges::all_of(target->operands, isIndex);
            if (isSharedUpdate(assignment))
                possible = possible && exact && !varies(target) &&
                           (loop_.sumsStandApart || onlyUpdatesOf(body_, target->text)) &&
                           std::ranges::none_of(innerCounters_,
                                                [&](const std::string& counter) { return mentions(target, counter); });
            else if (!action.stmt.isAssignment())
                possible = possible && exact && varies(target);
        });
        return possible;
    }

    Expr inLane(const Expr& whole, const Expr& lane) const {
        return rewrite(substitute(whole, {{loop_.counter, lowest_ + lane * stride_}}, context_.kernel.indexType),
                       [&](const Expr& expr) {
                           const bool isVector = expr->op == Op::Element && widened_.contains(expr->text);
                           return isVector ? laneOf(withLanes(expr, lanes_, expr->operands), lane) : expr;
                       });
    }

    Code laneByLane(const Code& code) const {
        const std::string lane = context_.names.fresh("lane");
        const bool upwards = loop_.step > 0;
        return {For{.counter = lane,
                    .begin = integer(upwards ? 0 : lanes_ - 1),
                    .end = integer(upwards ? lanes_ : -1),
                    .step = upwards ? 1 : -1,
                    .unroll = context_.vectors.indexesLanes ? 1 : Loop::wholly,
                    .mostTrips = lanes_},
                mapExprs({code}, [&](const Expr& expr) { return inLane(expr, named(lane)); })};
    }

    Expr gather(const Expr& expr) const {
        ExprNode node{.op = Op::Gather, .type = expr->type, .lanes = lanes_};
        for (int lane = 0; lane < lanes_; ++lane)
            node.operands.push_back(inLane(expr, integer(lane)));
        return node;
    }

    /// The cells of all lanes as one vector in memory, if they are.
    std::optional<Expr> wholeVector(const Expr& cell) const {
        if (widened_.contains(cell->text))
            return subscriptsVary(cell) ? std::nullopt : std::optional(withLanes(cell, lanes_, cell->operands));
        if (cell->operands.empty() || !isIndex(cell->operands.back()) ||
            std::any_of(cell->operands.begin(), cell->operands.end() - 1,
                        [&](const Expr& subscript) { return varies(subscript); }) ||
            LinearForm(cell->operands.back()).coefficientOf(loop_.counter).value_or(0) * stride_ != 1)
            return std::nullopt;
        return withLanes(cell, lanes_, inLane(cell, integer(0))->operands);
    }

    Expr value(const Expr& expr) const {
        if (expr == accumulated_.cell)
            return accumulated_.vector;
        if (!varies(expr) && !(accumulated_.cell && mentions(expr, accumulated_.cell->text)))
            return broadcast(expr, lanes_);
        if (std::ranges::any_of(expr->operands, isIndex) && expr->op != Op::Element && expr->op != Op::Select)
            return gather(expr);
        switch (expr->op) {
        case Op::Element: return wholeVector(expr).value_or(gather(expr));
        case Op::Cast:
        case Op::Convert: return convert(value(expr[0]), expr->type);
        case Op::Neg:
        case Op::BitNot: return unary(expr->op, value(expr[0]));
        case Op::Add:
        case Op::Sub:
        case Op::Mul:
        case Op::Div:
        case Op::Mod:
        case Op::BitAnd:
        case Op::BitOr:
        case Op::BitXor:
        case Op::Shl:
        case Op::Shr: return withLanes(expr, lanes_, {value(expr[0]), value(convert(expr[1], expr->type))});
        case Op::Select:
            if (!varies(expr[0]))
                return select(expr[0], value(expr[1]), value(expr[2]));
            return canSpeculate_ ? blend(mask(expr[0]), value(expr[1]), value(expr[2])) : gather(expr);
        case Op::Call: return isFloating(expr->type) && context_.vectors.roundsVectors ? call(expr) : gather(expr);
        default: return gather(expr);
        }
    }

    /// The functions whose vector forms are exact. Lane by lane, rounding and clamping a block of results would take
    /// longer than its sums do on a tile unit.
    Expr call(const Expr& expr) const {
        const std::string& name = expr->text;
        if (roundsToWhole(name) || name == "sqrtf" || name == "sqrt")
            return withLanes(expr, lanes_, {value(expr[0])});
        if (name == "fmaxf" || name == "fminf") {
            const Expr a = value(expr[0]);
            const Expr b = value(expr[1]);
            const Expr wins = binary(name == "fmaxf" ? Op::Gt : Op::Lt, a, b);
            const Expr& literal = expr[1]->op == Op::Convert ? expr[1][0] : expr[1];
            const bool isNumber = literal->op == Op::Real || !isFloating(literal->type);
            return blend(isNumber ? wins : binary(Op::BitOr, wins, binary(Op::Ne, b, b)), a, b);
        }
        if (name != "roundf")
            return gather(expr);
        const auto number = [&](const char* text) {
            return broadcast(ExprNode{Op::Real, Type::F32, {}, text}, lanes_);
        };
        const Expr whole = ExprNode{Op::Call, Type::F32, {value(expr[0])}, "truncf", 0, lanes_};
        const Expr rest = binary(Op::Sub, whole[0], whole);
        return blend(
            binary(Op::Ge, rest, number("0.5f")), binary(Op::Add, whole, number("1.0f")),
            blend(binary(Op::Le, rest, unary(Op::Neg, number("0.5f"))), binary(Op::Sub, whole, number("1.0f")), whole));
    }

    Expr mask(const Expr& test) const {
        if (isIndex(test) || !varies(test))
            return gather(select(test, integer(-1, Type::I32), integer(0, Type::I32)));
        if (isComparison(test->op))
            return binary(test->op, value(test[0]), value(test[1]));
        if (test->op == Op::Not)
            return unary(Op::BitNot, mask(test[0]));
        if (test->op == Op::And || test->op == Op::Or) {
            const Expr first = mask(test[0]);
            return binary(test->op == Op::And ? Op::BitAnd : Op::BitOr, first, convert(mask(test[1]), first->type));
        }
        return binary(Op::Ne, value(test), broadcast(identityOf(Op::Add, test->type), lanes_));
    }

    Expr vectorVariable(const std::string& stem, Type type) const {
        return ExprNode{.op = Op::Element, .type = type, .text = context_.names.fresh(stem), .lanes = lanes_};
    }

    /// `active` is the mask of the lanes that get here; null for all.
    Block statement(const Stmt& stmt, const Expr& active) {
        if (stmt.isAssignment())
            return assignment(stmt, active);
        const Expr test = mask(stmt.condition);
        const Expr holds = vectorVariable("mask", test->type);
        Block block{assign(holds, test, statement_)};
        for (const bool outcome : {true, false}) {
            const Expr own = outcome ? holds : unary(Op::BitNot, holds);
            for (const Stmt& inner : outcome ? stmt.then : stmt.otherwise)
                append(block, statement(inner, active ? binary(Op::BitAnd, convert(active, own->type), own) : own));
        }
        return {Code{Declare{holds->text, holds->type, {}, lanes_}, std::move(block)}};
    }

    Block assignment(const Stmt& stmt, const Expr& active) {
        accumulated_ = {};
        if (isSharedUpdate(stmt)) {
            accumulated_ = {stmt.target, *updateOf(stmt),
                            vectorVariable(counterOf(stmt.target->text) + "_lanes", stmt.target->type)};
            accumulators_.push_back(accumulated_);
        }
        const std::optional<Update> extremum = accumulated_.cell ? disguisedUpdateOf(stmt) : std::nullopt;
        Expr result = value(extremum ? extremum->operand : stmt.value);
        if (extremum)
            result = blend(binary(extremum->op == Op::Max ? Op::Gt : Op::Lt, result, accumulated_.vector), result,
                           accumulated_.vector);
        if (active)
            result = blend(active, result, value(stmt.target));
        const std::optional<Expr> target = accumulated_.cell ? accumulated_.vector : wholeVector(stmt.target);
        accumulated_ = {};
        if (target)
            return {Code{Do{{*target, result, stmt.compound}, statement_}}};
        // All lanes are computed before any is stored, and they are stored in the loop's order.
        const Expr lanes = vectorVariable("lanes", result->type);
        Block block{assign(lanes, result, statement_)};
        for (int index = 0; index < lanes_; ++index) {
            const Expr lane = integer(loop_.step > 0 ? index : lanes_ - 1 - index);
            block.push_back(assign(inLane(stmt.target, lane), laneOf(lanes, lane), statement_));
        }
        return {Code{Declare{lanes->text, lanes->type, {}, lanes_}, std::move(block)}};
    }

    const For& loop_;
    const Block& body_;
    int lanes_;
    std::int64_t stride_;
    Expr lowest_; ///< The counter's value in lane 0.
    std::vector<Accumulator>& accumulators_;
    const PassContext& context_;
    std::set<std::string> widened_; ///< Temporaries with a cell for each lane.

    // Of the statement at hand.
    std::vector<std::string> innerCounters_;
    bool canSpeculate_ = false;
    int statement_ = -1;
    Accumulator accumulated_;
};

} // namespace

Block widen(const For& loop, const Block& body, const Expr& first, int lanes, std::vector<Accumulator>& accumulators,
            const PassContext& context) {
    return Widener(loop, body, first, lanes, accumulators, context).block(body);
}

std::optional<int> roundsToWhole(const std::string& function) {
    static const std::map<std::string, int> modes{
        {"rintf", 4}, {"floorf", 9}, {"ceilf", 10}, {"truncf", 11}, {"nearbyintf", 12}};
    const auto found = modes.find(function);
    return found == modes.end() ? std::nullopt : std::optional(found->second);
}

Expr broadcast(const Expr& scalar, int lanes) {
    return ExprNode{.op = Op::Broadcast, .type = scalar->type, .operands = {scalar}, .lanes = lanes};
}

Expr laneOf(const Expr& vector, const Expr& lane) {
    return ExprNode{.op = Op::Lane, .type = vector->type, .operands = {vector, lane}};
}

} // namespace loopscope
