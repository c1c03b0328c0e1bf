// Updates such as `x += y` that several threads apply to one cell.

#include "analysis/access.h"
#include "lower/passes.h"

#include <algorithm>

namespace loopscope {
namespace {

/// The one cell of the array that the loop touches, if it is the same throughout.
std::optional<Expr> fixedCell(const Code& loop, const std::string& array) {
    std::vector<Expr> cells;
    std::vector<std::string> counters;
    forEachCode(Block{loop}, [&](const Code& code) {
        if (const auto* inner = code.as<For>())
            counters.push_back(inner->counter);
        if (const auto* action = code.as<Do>())
            for (const Access& access : accessesOf(action->stmt))
                if (access.array() == array)
                    cells.push_back(access.element);
    });
    const Expr& cell = cells.front();
    const bool fixed =
        std::ranges::count(cells, cell) == std::ssize(cells) && std::ranges::all_of(cell->operands, isIndex) &&
        std::ranges::none_of(counters, [&](const std::string& counter) { return mentions(cell, counter); });
    return fixed ? std::optional(cell) : std::nullopt;
}

Expr replaced(const Expr& whole, const Expr& from, const Expr& to) {
    return rewrite(whole, [&](const Expr& expr) { return expr == from ? to : expr; });
}

/// Splits a statement up until each update of the array stands alone, and marks those as atomic.
Block atomically(const Do& action, const std::string& array, NameSupply& names) {
    const Stmt& stmt = action.stmt;
    if (!stmt.isAssignment()) {
        Code branch{If{stmt.condition}};
        for (const Stmt& inner : stmt.then)
            append(branch.body, atomically({inner, action.statement}, array, names));
        for (const Stmt& inner : stmt.otherwise)
            append(branch.otherwise, atomically({inner, action.statement}, array, names));
        return {branch};
    }
    const std::optional<Op> op = updateOf(stmt);
    if (stmt.target->text != array || !op)
        return {Code{action}};
    const Type type = stmt.target->type;
    const Expr part = element(names.fresh("part"), type, {});
    return {Code{Declare{part->text, type},
                 {assign(part, replaced(stmt.value, stmt.target, identityOf(*op, type)), action.statement),
                  {Do{.stmt = updateWith(*op, stmt.target, part), .statement = action.statement, .atomic = true}}}}};
}

void makeAtomic(Block& block, const std::string& array, NameSupply& names) {
    Block result;
    for (Code& code : block) {
        makeAtomic(code.body, array, names);
        makeAtomic(code.otherwise, array, names);
        const Do* action = code.as<Do>();
        const bool updates =
            action != nullptr && std::ranges::any_of(accessesOf(action->stmt), [&](const Access& access) {
                return access.update && access.array() == array;
            });
        append(result, updates ? atomically(*action, array, names) : Block{code});
    }
    block = std::move(result);
}

Block guardLoop(Code code, NameSupply& names) {
    std::set<std::string> shared = code.as<For>()->reductions;
    forEachCode(code.body, [&](const Code& inner) {
        if (const auto* declaration = inner.as<Declare>())
            shared.erase(declaration->name);
    });
    Block before;
    Block after;
    std::vector<Declare> sums;
    for (const std::string& array : shared) {
        const std::optional<Op> op = onlyUpdatesOf(code.body, array);
        const std::optional<Expr> cell = op ? fixedCell(code, array) : std::nullopt;
        if (!cell) {
            makeAtomic(code.body, array, names);
            continue;
        }
        const Type type = (*cell)->type;
        const Expr sum = element(names.fresh(counterOf(array) + "_part"), type, {});
        code = mapExprs({code}, [&](const Expr& expr) { return replaced(expr, *cell, sum); }).front();
        code = renameMemory({code}, array, sum->text).front();
        code.as<For>()->threadSums.emplace_back(*op, sum->text);
        sums.push_back({sum->text, type});
        before.push_back(assign(sum, identityOf(*op, type)));
        after.push_back({Do{foldInto(*op, *cell, sum)}});
    }
    before.push_back(std::move(code));
    append(before, std::move(after));
    return declaring(sums, std::move(before));
}

/// Only the outermost parallel loop has threads to give, and shares them with a rectangle of loops directly inside.
void dropNestedThreads(Code& loop, const std::vector<std::string>& outer) {
    const For& own = *loop.as<For>();
    std::vector<std::string> counters = outer;
    counters.push_back(own.counter);
    const auto isPlain = [](const For& each) { return each.unroll == 1 && each.lanes == 1; };
    const For* inner = loop.body.size() == 1 ? loop.body.front().as<For>() : nullptr;
    if (inner != nullptr && inner->parallel && inner->reductions.empty() && isPlain(own) && isPlain(*inner) &&
        std::ranges::none_of(counters, [&](const std::string& counter) {
            return mentions(inner->begin, counter) || mentions(inner->end, counter);
        })) {
        dropNestedThreads(loop.body.front(), counters);
        return;
    }
    forEachCode(loop.body, [](Code& code) {
        if (auto* nested = code.as<For>())
            nested->parallel = false;
    });
}

} // namespace

Block guardSharedUpdates(Block block, const PassContext& context) {
    Block result;
    for (Code& code : block) {
        if (code.as<For>() != nullptr && code.as<For>()->parallel) {
            dropNestedThreads(code, {});
            append(result, guardLoop(std::move(code), context.names));
            continue;
        }
        code.body = guardSharedUpdates(std::move(code.body), context);
        code.otherwise = guardSharedUpdates(std::move(code.otherwise), context);
        result.push_back(std::move(code));
    }
    return result;
}

Expr identityOf(Op op, Type type) {
    const Expr value = integer(op == Op::Mul ? 1 : op == Op::BitAnd ? -1 : 0, Type::I32);
    return type == Type::I32 ? value : ExprNode{.op = Op::Cast, .type = type, .operands = {value}};
}

Stmt updateWith(Op op, const Expr& target, const Expr& value) {
    const Type promoted = bytesOf(target->type) < bytesOf(Type::I32) ? Type::I32 : target->type;
    return {target, convert(binary(op, convert(target, promoted), convert(value, promoted)), target->type), true};
}

Stmt foldInto(Op op, const Expr& target, const Expr& sum) {
    const Stmt update = updateWith(op, target, sum);
    return target->operands.empty()
               ? update
               : Stmt{.condition = binary(Op::Ne, sum, identityOf(op, sum->type)), .then = {update}};
}

std::optional<Op> onlyUpdatesOf(const Block& block, const std::string& array) {
    std::set<std::optional<Op>> kinds;
    forEachCode(block, [&](const Code& code) {
        if (const auto* action = code.as<Do>())
            for (const Access& access : accessesOf(action->stmt))
                if (access.array() == array)
                    kinds.insert(access.update);
    });
    return kinds.size() == 1 ? *kinds.begin() : std::nullopt;
}

} // namespace loopscope
