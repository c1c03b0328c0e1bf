#include "lower/precision.h"

#include "lower/entry_points.h"
#include "lower/storage.h"

#include <algorithm>

namespace loopscope {
namespace {

bool isFloatConversion(const Expr& expr) {
    return (expr->op == Op::Cast || expr->op == Op::Convert) && isFloating(expr->type) && isFloating(expr[0]->type);
}

bool isArithmetic(const Expr& expr) {
    return expr->op >= Op::Add && expr->op <= Op::Div && isFloating(expr->type);
}

/// An operator has no other use for its `value`, so that holds the mark.
std::optional<Type> markOf(const Expr& expr) {
    return isArithmetic(expr) && expr->value != 0 ? std::optional(static_cast<Type>(expr->value)) : std::nullopt;
}

/// Whether the value comes from an array with narrow arithmetic, or from such arithmetic.
bool spreadsNarrowness(const Program& program, const Expr& expr) {
    if (expr->op == Op::Element)
        return program.narrowArithmetic.contains(expr->text);
    if (expr->op == Op::Select)
        return spreadsNarrowness(program, expr[1]) || spreadsNarrowness(program, expr[2]);
    return isFloatConversion(expr) || expr->op == Op::Neg ? spreadsNarrowness(program, expr[0])
                                                          : markOf(expr).has_value();
}

class Narrower {
public:
    enum class Holds {
        Bits,
        RoundedValues,
        CallersValues, ///< They are rounded as they are read.
    };

    enum class Rounds { ByCasts, ByCalls };

    Narrower(const Program& program, Rounds rounds)
        : program_(program), rounds_(rounds), computesInHalf_(rounds == Rounds::ByCasts && computesInHalf(program)) {}

    void add(const std::string& memory, const std::string& source, Holds holds) {
        if (const auto narrowed = program_.precisions.find(source); narrowed != program_.precisions.end())
            memories_[memory] = {narrowed->second, holds};
    }

    /// Memory in which the arithmetic is done always holds bits.
    void add(Declare& declaration, bool asBits) {
        if (!program_.precisions.contains(declaration.source))
            return;
        asBits = asBits || declaration.holdsBits ||
                 (computesInHalf_ && program_.narrowArithmetic.contains(declaration.source));
        add(declaration.name, declaration.source, asBits ? Holds::Bits : Holds::RoundedValues);
        if (asBits)
            declaration.type = program_.precisions.at(declaration.source);
    }

    /// `packsTemporaries`: the temporary arrays that the block declares hold bits.
    void change(Block& block, bool packsTemporaries) {
        forEachCode(block, [&](Code& code) {
            if (auto* declaration = code.as<Declare>())
                add(*declaration, packsTemporaries && !declaration->extents.empty() && declaration->lanes == 1 &&
                                      counterOf(declaration->name) == declaration->source);
            else if (auto* branch = code.as<If>())
                branch->condition = valueOf(branch->condition).expr;
            else if (auto* action = code.as<Do>())
                change(action->stmt);
        });
    }

private:
    struct Memory {
        Type format = Type::F16;
        Holds holds = Holds::Bits;
    };
    struct Value {
        Expr expr;                   ///< In the source's type.
        std::optional<Type> exactIn; ///< Rounding it to this changes nothing.
    };

    static Expr asCellOf(const Expr& cell, Type type) {
        ExprNode node = *cell;
        node.type = type;
        return node;
    }

    Expr narrowed(const Expr& value, Type format) const {
        if (isFloatConversion(value) && value[0]->type == format)
            return value[0];
        if (computesInHalf_ && format == Type::F16) {
            if (isFloatConversion(value) && bytesOf(value->type) > bytesOf(value[0]->type))
                return narrowed(value[0], format);
            if (value->op == Op::Broadcast)
                return asCellOf(withOperands(value, {narrowed(value[0], format)}), format);
        }
        return castTo(value, format);
    }

    Expr rounded(const Value& value, Type format) const {
        const Type type = value.expr->type;
        if (value.exactIn == format)
            return value.expr;
        if (rounds_ == Rounds::ByCasts)
            return castTo(narrowed(value.expr, format), type);
        const std::string function = "loopscope_round_" + std::string(shortName(format));
        return ExprNode{
            .op = Op::Cast, .type = type, .operands = {ExprNode{Op::Call, type, {explicitly(value.expr)}, function}}};
    }

    /// A wide operation on narrow operands, rounded once more, gives just what the narrow operation does. Devices need
    /// not round their own narrow divisions well.
    Expr operation(Op op, const Value& a, const Value& b, Type format) const {
        if (computesInHalf_ && op != Op::Div)
            return castTo(binary(op, narrowed(a.expr, format), narrowed(b.expr, format)), a.expr->type);
        return rounded({binary(op, rounded(a, format), rounded(b, format))}, format);
    }

    Value read(const Expr& cell) const {
        const auto found = memories_.find(cell->text);
        if (found == memories_.end())
            return {cell};
        const auto [format, holds] = found->second;
        return {holds == Holds::Bits            ? castTo(asCellOf(cell, format), cell->type)
                : holds == Holds::CallersValues ? rounded({cell}, format)
                                                : cell,
                format};
    }

    Value valueOf(const Expr& expr) const {
        if (isIndex(expr))
            return {expr};
        // A cast that the source writes.
        if (isFloatConversion(expr) && isFloatConversion(expr[0]) && isNarrow(expr[0]->type))
            return {rounded(valueOf(expr[0][0]), expr[0]->type), expr[0]->type};
        std::vector<Value> parts;
        std::vector<Expr> operands;
        for (const Expr& operand : expr->operands)
            operands.push_back(parts.emplace_back(valueOf(operand)).expr);
        if (const auto format = markOf(expr))
            return {operation(expr->op, parts[0], parts[1], *format), format};
        const Expr whole = withOperands(expr, std::move(operands));
        if (expr->op == Op::Element)
            return read(whole);
        const bool passesOn = isFloatConversion(expr) || expr->op == Op::Broadcast || expr->op == Op::Lane ||
                              (expr->op == Op::Gather && std::ranges::all_of(parts, [&](const Value& part) {
                                   return part.exactIn == parts[0].exactIn;
                               }));
        return {whole, passesOn ? parts[0].exactIn : std::nullopt};
    }

    void change(Stmt& stmt) const {
        if (!stmt.isAssignment()) {
            stmt.condition = valueOf(stmt.condition).expr;
            for (auto* branch : {&stmt.then, &stmt.otherwise})
                for (Stmt& inner : *branch)
                    change(inner);
            return;
        }
        const Value value = valueOf(stmt.value);
        stmt.value = value.expr;
        // What is stored in one lane of a vector variable goes to that variable.
        const bool inLane = stmt.target->op == Op::Lane;
        Expr cell = inLane ? stmt.target[0] : stmt.target;
        std::vector<Expr> subscripts;
        for (const Expr& subscript : cell->operands)
            subscripts.push_back(valueOf(subscript).expr);
        cell = withOperands(cell, std::move(subscripts));
        if (const auto found = memories_.find(cell->text); found != memories_.end()) {
            const auto [format, holds] = found->second;
            stmt.value = holds == Holds::Bits ? narrowed(value.expr, format) : rounded(value, format);
            cell = asCellOf(cell, stmt.value->type);
        }
        stmt.target = inLane ? asCellOf(withOperands(stmt.target, {cell, stmt.target[1]}), cell->type) : cell;
    }

    const Program& program_;
    Rounds rounds_;
    bool computesInHalf_;
    std::map<std::string, Memory> memories_;
};

} // namespace

Expr castTo(const Expr& value, Type type) {
    if (value->type == type)
        return value;
    if ((isNarrow(type) || isNarrow(value->type)) && type != Type::F32 && value->type != Type::F32)
        return castTo(castTo(value, Type::F32), type);
    if (value->lanes > 1)
        return convert(value, type);
    return ExprNode{.op = Op::Cast, .type = type, .operands = {explicitly(value)}};
}

Program withNarrowOperations(Program program) {
    if (program.narrowArithmetic.empty())
        return program;
    const Type format = program.precisions.at(*program.narrowArithmetic.begin());
    const auto mark = [&](const Expr& expr) -> Expr {
        if (!isArithmetic(expr) || !(spreadsNarrowness(program, expr[0]) || spreadsNarrowness(program, expr[1])))
            return expr;
        ExprNode node = *expr;
        node.value = static_cast<std::int64_t>(format);
        return node;
    };
    forEachNode(program.body, [&](Node& node) {
        if (!node.loop)
            node.leaf.body = mapExprs(node.leaf.body, [&](const Expr& whole) { return rewrite(whole, mark); });
    });
    return program;
}

bool goesStraightToImage(const Program& program, const std::string& array) {
    const auto storage = program.storages.find(array);
    return storage != program.storages.end() && storage->second == Storage::Image && !program.layouts.contains(array) &&
           !program.kernel->writes(array);
}

void narrowCells(const Program& program, HostCode& code) {
    Narrower narrower(program, Narrower::Rounds::ByCasts);
    for (const Variable* argument : program.kernel->arguments())
        if (argument->storedAs && argument->isMemory())
            narrower.add(argument->name, argument->name, Narrower::Holds::Bits);
    for (Declare& copy : code.copies)
        narrower.add(copy, true);
    for (Declare& constant : code.constants)
        narrower.add(constant, false);
    for (Block* block : {&code.prepare, &code.convertIn, &code.nest, &code.convertOut})
        narrower.change(*block, true);
}

void narrowCells(const Program& program, DeviceCode& code) {
    if (program.precisions.empty())
        return;
    Narrower narrower(program, Narrower::Rounds::ByCasts);
    if (computesInHalf(program))
        code.plan.needs.insert(Feature::HalfArithmetic);
    for (const Variable* argument : program.kernel->arguments())
        if (argument->storedAs)
            narrower.add(argument->name, argument->name, Narrower::Holds::Bits);
        else if (goesStraightToImage(program, argument->name))
            narrower.add(argument->name, argument->name, Narrower::Holds::CallersValues);
    for (Declare& scratch : code.scratch) {
        narrower.add(scratch, true);
        std::ranges::find(code.plan.scratch, scratch.name, &ScratchBuffer::name)->type = scratch.type;
    }
    for (DeviceCode::EntryPoint& entry : code.entryPoints) {
        for (Declare& local : entry.locals) {
            const int before = bytesOf(local.type);
            narrower.add(local, false);
            std::int64_t saved = std::int64_t{before - bytesOf(local.type)} * local.lanes;
            for (const Expr& extent : local.extents)
                saved *= evaluate(extent, {});
            entry.dispatch.localBytes -= saved;
        }
        for (Launch::Parameter& parameter : entry.dispatch.parameters)
            if (const auto scratch = std::ranges::find(code.scratch, parameter.name, &Declare::name);
                scratch != code.scratch.end())
                parameter.type = scratch->type;
        narrower.change(entry.body, false);
    }
    updatePlan(code);
}

Block withRoundings(const Program& program, Block block) {
    Narrower narrower(program, Narrower::Rounds::ByCalls);
    for (const Variable* argument : program.kernel->arguments())
        narrower.add(argument->name, argument->name,
                     argument->storedAs ? Narrower::Holds::RoundedValues : Narrower::Holds::CallersValues);
    narrower.change(block, false);
    return block;
}

} // namespace loopscope
