#include "emit/glsl_vectors.h"

#include "lower/widen.h"

#include <algorithm>
#include <utility>

namespace loopscope::glsl {
namespace {

constexpr int mostLanes = 4;

int partsOf(int lanes) {
    return (lanes + mostLanes - 1) / mostLanes;
}

bool storesVector(const Stmt& stmt) {
    bool found = false;
    forEachAssignment(stmt, [&](const Stmt& assignment) { found = found || assignment.target->lanes > 1; });
    return found;
}

/// Whether a lane of the value may come from another lane of the variable.
bool crossesLanes(const Expr& value, const std::string& variable) {
    bool found = false;
    visit(value, [&](const Expr& node) { found = found || (node->op == Op::Lane && mentions(node, variable)); });
    return found;
}

class Narrower {
public:
    explicit Narrower(const LaunchPlan& plan) {
        for (const ScratchImage& image : plan.images)
            holdsVectors_.insert(image.name);
    }

    void declare(Declare& declaration) {
        if (declaration.lanes > 1)
            holdsVectors_.insert(declaration.name);
        else
            holdsVectors_.erase(declaration.name);
        if (declaration.lanes > mostLanes)
            declaration.extents.push_back(integer(partsOf(std::exchange(declaration.lanes, mostLanes))));
    }

    Block block(Block items) {
        Block result;
        for (Code& code : items) {
            if (auto* declaration = code.as<Declare>())
                declare(*declaration);
            else if (auto* branch = code.as<If>())
                branch->condition = scalar(branch->condition);
            code.body = block(std::move(code.body));
            code.otherwise = block(std::move(code.otherwise));
            Block made = code.as<Do>() != nullptr ? statement(*code.as<Do>(), code.as<Do>()->stmt) : Block{code};
            made.front().comment = code.comment;
            append(result, std::move(made));
        }
        return result;
    }

private:
    Expr scalar(const Expr& expr) const {
        if (expr->op == Op::Lane)
            return lane(expr[0], scalar(expr[1]));
        std::vector<Expr> operands;
        for (const Expr& operand : expr->operands)
            operands.push_back(scalar(operand));
        return operands.empty() ? expr : withOperands(expr, std::move(operands));
    }

    Expr lane(const Expr& vector, const Expr& index) const {
        if (vector->lanes <= mostLanes)
            return laneOf(part(vector, 0), index);
        if (const auto known = constantOf(index))
            return laneOf(part(vector, static_cast<int>(*known / mostLanes)), integer(*known % mostLanes));
        Expr chosen = laneOf(part(vector, 0), index);
        for (int at = 1; at < partsOf(vector->lanes); ++at) {
            const Expr first = integer(std::int64_t{at} * mostLanes, index->type);
            chosen =
                select(binary(Op::Ge, index, first), laneOf(part(vector, at), binary(Op::Sub, index, first)), chosen);
        }
        return chosen;
    }

    /// One of the neighbouring cells that a vector in memory spans.
    Expr cellOf(const Expr& vector, int offset) const {
        std::vector<Expr> subscripts = scalar(vector)->operands;
        Expr& last = subscripts.back();
        last = isIndex(last) ? last + offset : binary(Op::Add, last, integer(offset, last->type));
        return element(vector->text, vector->type, std::move(subscripts));
    }

    /// The lanes from `4 * at` on.
    Expr part(const Expr& vector, int at) const {
        if (vector->lanes == 1)
            return scalar(vector);
        ExprNode node{vector->op, vector->type, {}, vector->text, vector->value, std::min(vector->lanes, mostLanes)};
        const bool isInMemory = vector->op == Op::Element && !holdsVectors_.contains(vector->text);
        if (isInMemory || vector->op == Op::Gather) {
            node.op = Op::Gather;
            for (int each = at * mostLanes; each < at * mostLanes + node.lanes; ++each)
                node.operands.push_back(isInMemory ? cellOf(vector, each) : scalar(vector[each]));
            return node;
        }
        for (const Expr& operand : vector->operands)
            node.operands.push_back(part(operand, at));
        if (vector->op == Op::Element && vector->lanes > mostLanes)
            node.operands.push_back(integer(at));
        return node;
    }

    Block statement(const Do& action, const Stmt& stmt) {
        if (!storesVector(stmt)) {
            Do narrowed = action;
            narrowed.stmt = mapExprs(stmt, [&](const Expr& expr) { return scalar(expr); });
            return {Code{narrowed}};
        }
        if (stmt.isAssignment())
            return assignment(stmt, action.statement);
        Code branch{If{scalar(stmt.condition)}};
        for (const Stmt& inner : stmt.then)
            append(branch.body, statement(action, inner));
        for (const Stmt& inner : stmt.otherwise)
            append(branch.otherwise, statement(action, inner));
        return {branch};
    }

    Block assignment(const Stmt& stmt, int statement) {
        const Expr& target = stmt.target;
        const int parts = partsOf(target->lanes);
        const bool isWhole = holdsVectors_.contains(target->text);
        Block code;
        if (isWhole && (parts == 1 || !crossesLanes(stmt.value, target->text))) {
            for (int at = 0; at < parts; ++at)
                code.push_back({Do{{part(target, at), part(stmt.value, at), stmt.compound}, statement}});
            return code;
        }
        // All lanes are computed before any is stored.
        Declare copy{"lanes@glsl" + std::to_string(++copies_), target->type, {}, target->lanes};
        const Expr lanes = ExprNode{.op = Op::Element, .type = copy.type, .text = copy.name, .lanes = copy.lanes};
        declare(copy);
        code = assignment({lanes, stmt.value}, statement);
        if (isWhole)
            append(code, assignment({target, lanes}, statement));
        for (int each = 0; !isWhole && each < target->lanes; ++each)
            code.push_back(assign(cellOf(target, each), lane(lanes, integer(each)), statement));
        return {Code{copy, std::move(code)}};
    }

    std::set<std::string> holdsVectors_;
    int copies_ = 0;
};

} // namespace

void narrowVectors(DeviceCode& code) {
    for (DeviceCode::EntryPoint& entry : code.entryPoints) {
        Narrower narrower(code.plan);
        for (Declare& local : entry.locals)
            narrower.declare(local);
        entry.body = narrower.block(std::move(entry.body));
    }
}

} // namespace loopscope::glsl
