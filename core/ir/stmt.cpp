#include "ir/stmt.h"

namespace loopscope {

Stmt mapExprs(const Stmt& stmt, const std::function<Expr(const Expr&)>& change) {
    if (stmt.isAssignment())
        return {.target = change(stmt.target), .value = change(stmt.value), .compound = stmt.compound};
    Stmt result{.condition = change(stmt.condition)};
    for (const Stmt& inner : stmt.then)
        result.then.push_back(mapExprs(inner, change));
    for (const Stmt& inner : stmt.otherwise)
        result.otherwise.push_back(mapExprs(inner, change));
    return result;
}

void visit(const Stmt& stmt, const std::function<void(const Expr&)>& visitor) {
    mapExprs(stmt, [&](const Expr& expr) {
        visit(expr, visitor);
        return expr;
    });
}

void forEachAssignment(const Stmt& stmt, const std::function<void(const Stmt&)>& visitor) {
    if (stmt.isAssignment())
        visitor(stmt);
    for (const auto* branch : {&stmt.then, &stmt.otherwise})
        for (const Stmt& inner : *branch)
            forEachAssignment(inner, visitor);
}

} // namespace loopscope
