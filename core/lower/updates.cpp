// Updates such as `x += y` that several threads apply to one cell.

#include "analysis/access.h"
#include "analysis/homes.h"
#include "lower/passes.h"

#include <algorithm>

namespace loopscope {
namespace {

/// Each thread has a copy of an array of this size on its stack.
constexpr std::int64_t mostPrivateBytes = std::int64_t{32} * 1024;

/// The greatest or least value, spelt without any header.
Expr limitOf(Type type, bool greatest) {
    if (isUnsigned(type))
        return integer(greatest ? -1 : 0, Type::I32);
    if (isFloating(type)) {
        const auto real = [](const char* text) { return ExprNode{.op = Op::Real, .type = Type::F32, .text = text}; };
        return binary(Op::Div, greatest ? Expr(real("1.0f")) : unary(Op::Neg, real("1.0f")), real("0.0f"));
    }
    const Expr most = integer(INT64_MAX >> (64 - 8 * bytesOf(type)), type == Type::I64 ? type : Type::I32);
    return greatest ? most : unary(Op::BitNot, most);
}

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
    const std::optional<Update> extremum = disguisedUpdateOf(stmt);
    return {Code{Declare{part->text, type},
                 {assign(part, extremum ? extremum->operand : replaced(stmt.value, stmt.target, identityOf(*op, type)),
                         action.statement),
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

/// Whether it is one of the caller's arrays, with few enough cells for each thread to sum up a copy.
bool isSmall(const Variable* array) {
    return array != nullptr && !array->extentInferred && array->fields.empty() &&
           constantBytes(array->type, array->extents).value_or(mostPrivateBytes + 1) <= mostPrivateBytes;
}

/// Loops over all cells of the declaration, around the statement that `make` gives for their subscripts.
Code forAllCells(const Declare& memory, NameSupply& names, const std::function<Stmt(const std::vector<Expr>&)>& make) {
    std::vector<Expr> cell(memory.extents.size());
    std::ranges::generate(cell, [&] { return named(names.fresh("cell")); });
    Code nest{Do{make(cell)}};
    for (std::size_t axis = cell.size(); axis-- > 0;)
        nest = {For{cell[axis]->text, integer(0), memory.extents[axis]}, {nest}};
    return nest;
}

Block guardLoop(Code code, const PassContext& context) {
    NameSupply& names = context.names;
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
        const Variable* whole = context.kernel.find(array);
        if (!cell && !(op && isSmall(whole))) {
            makeAtomic(code.body, array, names);
            continue;
        }
        const Type type = cell ? (*cell)->type : whole->type;
        const Declare& sum = sums.emplace_back(
            Declare{names.fresh(counterOf(array) + "_part"), type, cell ? std::vector<Expr>() : whole->extents});
        if (cell)
            code = mapExprs({code}, [&](const Expr& expr) {
                       return replaced(expr, *cell, element(sum.name, type, {}));
                   }).front();
        code = renameMemory({code}, array, sum.name).front();
        code.as<For>()->threadSums.emplace_back(*op, sum.name);
        before.push_back(forAllCells(sum, names, [&](const std::vector<Expr>& at) {
            return Stmt{element(sum.name, type, at), identityOf(*op, type)};
        }));
        after.push_back(forAllCells(sum, names, [&](const std::vector<Expr>& at) {
            return foldInto(*op, cell.value_or(element(array, type, at)), element(sum.name, type, at));
        }));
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
            append(result, guardLoop(std::move(code), context));
            continue;
        }
        code.body = guardSharedUpdates(std::move(code.body), context);
        code.otherwise = guardSharedUpdates(std::move(code.otherwise), context);
        result.push_back(std::move(code));
    }
    return result;
}

Expr identityOf(Op op, Type type) {
    const Expr value = op == Op::Min || op == Op::Max ? limitOf(type, op == Op::Min)
                                                      : integer(op == Op::Mul      ? 1
                                                                : op == Op::BitAnd ? -1
                                                                                   : 0,
                                                                Type::I32);
    return type == value->type ? value : ExprNode{.op = Op::Cast, .type = type, .operands = {value}};
}

Stmt withPlainUpdates(Stmt stmt, const std::set<std::string>& arrays) {
    if (const auto update = disguisedUpdateOf(stmt); update && arrays.contains(update->target->text))
        return updateWith(update->op, update->target, update->operand);
    for (auto* branch : {&stmt.then, &stmt.otherwise})
        for (Stmt& inner : *branch)
            inner = withPlainUpdates(std::move(inner), arrays);
    return stmt;
}

Stmt updateWith(Op op, const Expr& target, const Expr& value) {
    if (op == Op::Min || op == Op::Max)
        return {target, select(binary(op == Op::Max ? Op::Gt : Op::Lt, value, target), value, target)};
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
