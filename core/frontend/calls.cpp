// Calls: helpers are inlined, functions of <math.h> stay calls, and memset and memcpy become loops.
#include "frontend/bit_helpers.h"
#include "frontend/library.h"
#include "frontend/nest_reader.h"
#include "frontend/polynomial.h"
#include "frontend/unit.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;

/// A helper with more assignments reads better as statements than as one expression.
constexpr int mostAssignmentsInExpression = 4;

/// Whether the code only computes a value: it has no loops or arrays, and changes only its own variables.
bool onlyComputes(const Node& code) {
    const Variables own = declaredIn(code);
    bool pure = escapingIn(code).empty();
    walkWithHelpers(code, [&](const Node& each) {
        const bool makesStruct = each.kind == Kind::Declare
                                     ? each.variable->type.isStruct()
                                     : each.type.isStruct() && (each.kind == Kind::Call || each.kind == Kind::List ||
                                                                each.kind == Kind::Assign);
        pure = pure && !each.isLoop() && !makesStruct && !(each.kind == Kind::LibraryCall && each.type.levels > 0) &&
               !(each.isAssignment() && (variableOf(each[0]) == nullptr || !own.contains(variableOf(each[0])))) &&
               !(each.kind == Kind::Declare && each.variable->type.levels > 0 && !each.variable->isPointer());
    });
    return pure;
}

Expr realOf(const char* digits, Type type) {
    return ExprNode{.op = Op::Real, .type = type, .text = std::string(digits) + (type == Type::F32 ? "f" : "")};
}

/// The standard macro that the source writes there, for generated code to keep. Empty if it writes anything else.
std::string infinityAt(const Unit& unit, const Span& where) {
    const auto tokens = unit.tokensOf(where.file).between(where.begin);
    const std::string word = tokens.empty() ? "" : tokens.front().text;
    const bool isStandard = word == "INFINITY" || word == "HUGE_VAL" || word == "HUGE_VALF";
    return isStandard && where.file == unit.mainFile() && unit.systemNames().contains(word) ? word : "";
}

/// A pointer argument before its conversion to `void *`.
const Node& typedPointer(const Node& argument) {
    const bool converts = argument.kind == Kind::Conversion || argument.kind == Kind::Cast;
    return converts && argument.type.base == CType::Base::Void ? typedPointer(argument[0]) : argument;
}

} // namespace

NestReader::Binding NestReader::callHelper(const Node& call) {
    if (call.helper == nullptr)
        refuseCall(call);
    return convertsBits(*call.helper) ? callOnBits(call) : inlineCall(call);
}

NestReader::Binding NestReader::inlineCall(const Node& call) {
    if (std::ranges::count(frames_, call.helper, &Frame::helper) > 0)
        refuse(call.span, message("%1 calls itself, so it cannot be inlined.", call.text));
    Node alone = call;
    alone.children.clear();
    int assignments = 0;
    walk(call.helper->body,
         [&](const Node& each) { assignments += each.isAssignment() || each.kind == Kind::Declare; });
    const bool isShort = assignments <= mostAssignmentsInExpression || !mayEmit_ || !call.type.isNumber();
    return inlineBody(call, asExpression_ || (isShort && onlyComputes(alone)));
}

NestReader::Binding NestReader::inlineBody(const Node& call, bool asExpression) {
    const Function& helper = *call.helper;
    std::vector<Binding> arguments;
    arguments.reserve(call.children.size());
    for (const Node& argument : call.children)
        arguments.push_back(evaluate(argument));

    const Scoped mode(asExpression_, asExpression);
    Frame frame{.helper = &helper};
    for (std::size_t index = 0; index < arguments.size(); ++index)
        pass(helper.parameters[index], arguments[index], call[index].span, frame);
    if (!asExpression && helper.result.isNumber())
        frame.result = temporary(helper.name + "_result", helper.result.number, helper.result.storedAs);
    if (helper.result.isStruct())
        frame.structResult = localStruct(helper.name + "_result", *helper.result.record);
    const Scoped outer(frames_, frames_);
    frames_.push_back(frame);
    state_.bindings[&helper] = {};
    execute(withJumpsLast(helper.body, Kind::Return));
    Binding result = frame.result               ? Binding{.number = frame.result}
                     : helper.result.isStruct() ? frame.structResult
                                                : state_.bindings[&helper];
    if (!result.isKnown() && (helper.result.base != CType::Base::Void || helper.result.levels > 0))
        refuse(call.span, message("What %1 returns cannot be followed.", helper.name));
    return result;
}

void NestReader::pass(const Declaration* parameter, const Binding& argument, const Span& where, Frame& frame) {
    const Function& helper = *frame.helper;
    if (argument.array.empty() != parameter->type.isNumber())
        refuse(where, message("This argument does not have the type that %1 takes.", helper.name));
    if (parameter->type.levels > 0) {
        // Only the outermost extent of a parameter is free to differ from the argument's.
        const Variable array = state_.draft.find(argument.array)->variable;
        for (std::size_t level = 1; level < parameter->levels.size() && !array.rowPointers; ++level) {
            const Expr mine = indexer(Facts::Trust::Sizes).number(value(parameter->levels[level].extent));
            const Expr& theirs = array.extents.at(argument.rows.size() + level);
            if (!mine || !theirs || constantOf(mine - theirs) != 0)
                refuse(where, message("%1 takes rows of another length than %2 has.", helper.name, array.name));
        }
    } else if (lessons_.copied.contains(parameter)) {
        declare(parameter, where);
        return copyStruct(current(parameter, where), argument, *parameter->type.record);
    } else if (parameter->type.isStruct()) {
        frame.borrowed.emplace_back(parameter, argument.array);
    } else if (changedIn(helper.body).contains(parameter) || readsMemory(argument.number)) {
        declare(parameter, where);
        if (!state_.bindings.contains(parameter))
            return store(current(parameter, where).number, converted(argument.number, parameter->type));
    }
    bind(parameter, argument, where);
}

void NestReader::readReturn(const Node& node) {
    if (frames_.empty())
        refuseConstruct(node);
    const Frame frame = frames_.back();
    const CType& type = frame.helper->result;
    if (node.children.empty())
        return;
    if (type.levels > 0)
        state_.bindings[frame.helper] = pointer(node[0]);
    else if (type.isStruct())
        initialiseStruct(frame.structResult, *type.record, bare(node[0]));
    else if (type.base == CType::Base::Void)
        perform(node[0]);
    else if (frame.result)
        store(frame.result, converted(value(node[0]), type));
    else
        state_.bindings[frame.helper] = {
            .number = rounded(cast(converted(value(node[0]), type), numberType(type, node.span)), type.storedAs)};
}

Expr NestReader::blockValue(const Node& node) {
    const Node& block = node[0];
    if (const Node* jump = jumpOutOf(block, true))
        refuseConstruct(*jump);
    const Scoped mode(asExpression_, asExpression_ || onlyComputes(node));
    for (const Node& statement : std::span(block.children).first(block.children.size() - 1))
        execute(statement);
    return value(block.children.back());
}

Expr NestReader::callLibrary(const Node& call) {
    const std::string name = plainName(call.text);
    if (!isKnownFunction(name) || !call.type.isNumber())
        refuseCall(call);
    const Type type = call.type.number;
    std::vector<Expr> arguments;
    arguments.reserve(call.children.size());
    for (const Node& argument : call.children)
        arguments.push_back(value(argument));
    const auto needs = [&](bool fits) {
        if (!fits)
            refuse(call.span, message("%1 is not the standard library's function of that name.", name));
    };

    if (name.starts_with("inf") || name.starts_with("huge_val"))
        return ExprNode{.op = Op::Div,
                        .type = type,
                        .operands = {realOf("1.0", type), realOf("0.0", type)},
                        .text = infinityAt(unit_, call.span)};
    needs(!arguments.empty());
    if (name == "expect")
        return cast(arguments[0], type);
    if (name == "isnan")
        return arithmetic(Op::Ne, arguments[0], arguments[0]);
    if (name == "min" || name == "max" || name == "clamp") {
        needs(unit_.isCpp() && arguments.size() == (name == "clamp" ? 3 : 2));
        for (Expr& argument : arguments)
            argument = convert(cast(argument, type), bytesOf(type) < 4 ? Type::I32 : type);
        const auto lesser = [](const Expr& a, const Expr& b) { return select(binary(Op::Lt, b, a), b, a); };
        if (name == "min")
            return lesser(arguments[0], arguments[1]);
        const Expr greater = select(binary(Op::Lt, arguments[0], arguments[1]), arguments[1], arguments[0]);
        return name == "max" ? greater : lesser(greater, arguments[2]);
    }
    // C++ and <tgmath.h> overload one name for all types.
    const auto family = name == "abs" && isFloating(type) ? "fabs" : mathFamilyOf(name);
    const bool rounds = family && (*family == "lrint" || *family == "lround");
    needs(rounds || family.has_value() == isFloating(type));
    const Type operandType = !rounds ? type : arguments[0]->type == Type::F32 ? Type::F32 : Type::F64;
    for (Expr& argument : arguments)
        argument = unit_.isCpp() || name != call.text ? cast(argument, operandType) : convert(argument, operandType);
    const std::string spelled = family                               ? *family + (operandType == Type::F32 ? "f" : "")
                                : name == "abs" && type != Type::I32 ? "llabs"
                                                                     : name;
    return ExprNode{.op = Op::Call, .type = type, .operands = std::move(arguments), .text = spelled};
}

void NestReader::fillOrCopy(const Node& call) {
    const std::string name = plainName(call.text);
    const auto needs = [&](bool fits) {
        if (!fits)
            refuse(call.span,
                   message("This call of %1 cannot be read as a loop. It must clear or copy whole elements or "
                           "rows of one type.",
                           name));
    };
    needs(call.children.size() == 3);
    const Node& destination = typedPointer(call[0]);
    needs(destination.type.holdsNumbers());
    const Binding target = pointer(destination);
    const Variable array = state_.draft.find(target.array)->variable;
    needs(target.number && !mentions(cellAt(target)[target.rows.size()], target.array) &&
          (!array.rowPointers || destination.type.levels == 1));
    state_.draft.find(target.array)->isWalked |= !target.rows.empty();
    const std::vector<Expr> rowExtents(array.extents.end() - destination.type.levels + 1, array.extents.end());
    std::optional<Binding> source;
    if (name == "memcpy") {
        const Node& origin = typedPointer(call[1]);
        source = pointer(origin);
        Slot& other = *state_.draft.find(source->array);
        other.isWalked |= !source->rows.empty();
        needs(source->number && other.record == nullptr && (!other.variable.rowPointers || origin.type.levels == 1) &&
              other.variable.declaredType() == array.declaredType() && origin.type.number == destination.type.number &&
              origin.type.levels == destination.type.levels &&
              std::equal(rowExtents.rbegin(), rowExtents.rend(), other.variable.extents.rbegin()));
    } else {
        needs(bare(call[1]).kind == Kind::Integer && bare(call[1]).value == 0);
    }

    // The original that results are checked against keeps such cells as floats.
    if (array.storedAs && !contains(call[2], Kind::SizeOf))
        refuse(call[2].span, message("Count the bytes of %1 with sizeof here.", array.name));
    const Expr bytes = indexer(Facts::Trust::Sizes).number(value(call[2]));
    Expr rowBytes = integer(bytesOf(array.declaredType()));
    std::vector<std::vector<Expr>> counts(1);
    for (const Expr& extent : rowExtents) {
        needs(extent && isQuasiAffine(extent));
        rowBytes = rowBytes * extent;
        counts.push_back({extent});
    }
    needs(static_cast<bool>(bytes));
    const auto [rows, rest] = Polynomial(bytes).dividedBy(Polynomial(rowBytes));
    counts[0] = isQuasiAffine(rows.toExpr()) ? std::vector{rows.toExpr()} : factorsOf(rows.toExpr());
    needs(rest.terms().empty() && std::ranges::all_of(counts[0], isQuasiAffine));
    fill(target, counts, source);
}

/// Stores zeros or the source's cells. Each dimension's count is a product of the expressions given.
void NestReader::fill(Binding target, const std::vector<std::vector<Expr>>& counts, std::optional<Binding> source) {
    const Scoped inside(place_, place_);
    for (const std::vector<Expr>& factors : counts) {
        const Expr offset = valueOf(openCounted("e", nullptr, factors).counter, Type::I32);
        const auto descend = [&](Binding& side) {
            if (&factors != &counts.front())
                side.rows.push_back(std::exchange(side.number, integer(0, Type::I32)));
            side = advanced(side, Op::Add, offset, statement_);
        };
        descend(target);
        if (source)
            descend(*source);
    }
    store(cellAt(target), source ? cellAt(*source) : integer(0, Type::I32));
}

} // namespace loopscope::frontend
