// Expressions of C as value expressions, pointers and assignments.
#include "frontend/nest_reader.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;

/// Substituting a value that is used several times can double an expression with every line.
constexpr int largestExpression = 4000;

bool fitsIn(const Expr& expr, int& nodes) {
    --nodes;
    return nodes >= 0 && std::ranges::all_of(expr->operands, [&](const Expr& each) { return fitsIn(each, nodes); });
}

Type promoted(Type type) {
    return bytesOf(type) < 4 ? Type::I32 : type;
}

/// C's usual arithmetic conversions. Type lists the promoted types by rank.
Type commonType(Type a, Type b) {
    return std::max(promoted(a), promoted(b));
}

bool isNull(const Node& node) {
    if (node.kind == Kind::Conversion || node.kind == Kind::Cast)
        return isNull(node[0]);
    return node.kind == Kind::Integer && node.value == 0;
}

bool isZeroOrOne(const Node& node) {
    const Node& plain = bare(node);
    if (plain.kind == Kind::Integer)
        return plain.value == 0 || plain.value == 1;
    const bool operates = plain.kind == Kind::Binary || plain.kind == Kind::Unary;
    return plain.type.base == CType::Base::Bool ||
           (operates && (isComparison(plain.op) || plain.op == Op::And || plain.op == Op::Or || plain.op == Op::Not));
}

} // namespace

Type NestReader::numberType(const CType& type, const Span& where) {
    if (type.levels > 0)
        refuse(where, message("A pointer is stored or used as a number here. A loop nest can only subscript, move and "
                              "compare pointers."));
    if (!type.holdsNumbers())
        refuse(where,
               message("The type %1 is not supported. Use integers of 8 to 64 bits, float, double, _Float16 or __bf16.",
                       type.spelling));
    return type.number;
}

Expr NestReader::converted(const Expr& value, const CType& type) {
    if (type.base != CType::Base::Bool)
        return convert(value, type.number);
    return isTest(value) ? value : arithmetic(Op::Ne, value, integer(0, Type::I32));
}

Expr NestReader::arithmetic(Op op, const Expr& a, const Expr& b) {
    if (op == Op::Shl || op == Op::Shr)
        return binary(op, convert(a, promoted(a->type)), convert(b, promoted(b->type)));
    const Type type = commonType(a->type, b->type);
    return binary(op, convert(a, type), convert(b, type));
}

NestReader::Binding NestReader::advanced(Binding pointer, Op op, const Expr& offset, const Span& where) {
    if (constantOf(offset) == 0)
        return pointer;
    if (!pointer.number || !pointer.member.empty())
        refuse(where, message("This reaches beyond the single value %1.", pointer.array + pointer.member));
    // Offsets add up without wrapping, whatever their types.
    const bool isNarrow = commonType(pointer.number->type, offset->type) == Type::I32;
    const Type type = isNarrow ? Type::I32 : Type::I64;
    if (op == Op::Add && constantOf(pointer.number) == 0)
        pointer.number = cast(offset, offset->type);
    else
        pointer.number = binary(op, cast(pointer.number, type), cast(offset, type));
    return pointer;
}

void NestReader::refuseConstruct(const Node& node) {
    switch (node.kind) {
    case Kind::Break:
    case Kind::Return:
        refuse(node.span, message("%1 leaves the loop early, so its iterations cannot be known in advance.",
                                  node.kind == Kind::Break ? "break" : "return"));
    case Kind::Continue: refuse(node.span, message("This continue is not supported here. Write it with if and else."));
    case Kind::Goto: refuse(node.span, message("goto is not supported in a loop nest. Write it with if and else."));
    case Kind::Switch:
        refuse(node.span, message("This switch holds a loop, a break inside an if, or effects in its operand. Write it "
                                  "with if and else."));
    case Kind::DoWhile: refuse(node.span, message("A do loop is not supported. Write it as a for loop."));
    case Kind::Unsupported:
        refuse(node.span, message("The construct that starts with “%1” is not supported in a loop nest.", node.text));
    default: refuse(node.span, message("This kind of expression is not supported in a loop nest."));
    }
}

NestReader::Binding NestReader::evaluate(const Node& node) {
    return node.type.levels > 0 ? pointer(node) : node.type.isStruct() ? object(node) : Binding{.number = value(node)};
}

Expr NestReader::value(const Node& node) {
    if (node.kind == Kind::Unsupported && node.type.holdsNumbers())
        refuseConstruct(node);
    if (node.type.levels > 0)
        return isGiven(node);
    if (node.kind == Kind::Call)
        return callHelper(node).number;
    const Type type = numberType(node.type, node.span);
    switch (node.kind) {
    case Kind::Integer:
    case Kind::SizeOf: {
        Expr constant = ExprNode{.op = Op::Integer, .type = promoted(type), .text = node.text, .value = node.value};
        if (isNamedConstant(constant) && frames_.empty())
            state_.draft.namedConstants[node.text] = node.value;
        // A helper's macro may mean something else at the nest.
        return isNamedConstant(constant) && !frames_.empty() ? integer(node.value, constant->type) : constant;
    }
    case Kind::Real: return ExprNode{.op = Op::Real, .type = type, .text = node.text};
    case Kind::Variable: return current(node.variable, node.span).number;
    case Kind::Subscript: return cell(node);
    case Kind::Member: return member(node).number;
    case Kind::Conversion:
    case Kind::Cast: {
        if (node.type.base != CType::Base::Bool)
            numberType(node[0].type, node[0].span);
        const Expr operand = value(node[0]);
        if (node.type.base == CType::Base::Bool)
            return node[0].type.base == CType::Base::Bool ? operand : converted(operand, node.type);
        if (node.kind == Kind::Cast)
            return rounded(cast(operand, type), node.type.storedAs);
        // Reading a narrow constant, which has already been promoted, converts nothing.
        return node[0].type.number == type && node[0].type.base == node.type.base ? operand : convert(operand, type);
    }
    case Kind::Unary: {
        const Expr operand = value(node[0]);
        return unary(node.op, node.op == Op::Not ? operand : convert(operand, promoted(operand->type)));
    }
    case Kind::Binary: return operation(node);
    case Kind::Choice: {
        const Expr condition = value(node[0]);
        const Expr yes = conditionalValue(node[1]);
        const Expr no = conditionalValue(node[2]);
        const Type common = commonType(yes->type, no->type);
        return select(condition, convert(yes, common), convert(no, common));
    }
    case Kind::Comma: perform(node[0]); return value(node[1]);
    case Kind::Assign:
    case Kind::Update:
    case Kind::PostUpdate: return assign(node, true).number;
    case Kind::LibraryCall: return callLibrary(node);
    case Kind::BlockValue: return blockValue(node);
    default: refuseConstruct(node);
    }
}

/// An operand that is not always evaluated.
Expr NestReader::conditionalValue(const Node& node) {
    walk(node, [](const Node& each) {
        if (each.isAssignment())
            refuse(each.span, message("An assignment inside ?:, && or || is not supported. Write it with if."));
    });
    const Scoped silent(mayEmit_, false);
    return value(node);
}

Expr NestReader::operation(const Node& node) {
    if (node.op == Op::And || node.op == Op::Or) {
        const Expr left = value(node[0]);
        return binary(node.op, left, conditionalValue(node[1]));
    }
    for (const int side : {0, 1})
        if ((node.op == Op::Eq || node.op == Op::Ne) && node[side].type.levels > 0 && isNull(node[1 - side]))
            return binary(node.op, isGiven(node[side]), integer(0, Type::I32));
    const Binding left = evaluate(node[0]);
    const Binding right = evaluate(node[1]);
    if (left.array.empty() && right.array.empty())
        return arithmetic(node.op, left.number, right.number);
    if (!left.isBeside(right) || !left.number || !right.number)
        refuse(node.span, message("Only pointers into one row of one array can be compared or subtracted."));
    return binary(node.op, cast(left.number, Type::I64), cast(right.number, Type::I64));
}

/// Whether an optional array is there is a scalar like any other.
Expr NestReader::isGiven(const Node& node) {
    // C compares a pointer with NULL as a `void *`.
    const Binding start =
        pointer(node.kind == Kind::Conversion && node.type.base == CType::Base::Void ? node[0] : node);
    const Declaration* array = state_.draft.find(start.array)->declaration;
    if (array == nullptr || !array->isPointer())
        return integer(1, Type::I32);
    // Steps may read any cell within a declared extent, and any field of a struct, before the test.
    if (!start.rows.empty() || constantOf(start.number) != 0 || !array->type.holdsNumbers() ||
        array->levels[0].extent.kind != Kind::Empty)
        refuse(node.span, message("Test this pointer before the loop nest."));
    const Declaration* flag = addPart({.name = array->name + "_given",
                                       .type = {.base = CType::Base::Number},
                                       .initialValue = 1,
                                       .owner = array,
                                       .path = "(" + array->spelling() + " != 0)",
                                       .testsOwner = true});
    return current(flag, node.span).number;
}

NestReader::Binding NestReader::pointer(const Node& node) {
    switch (node.kind) {
    case Kind::Variable: return current(node.variable, node.span);
    case Kind::Conversion:
    case Kind::Cast: {
        const CType& from = node[0].type;
        if (from.levels == 0 || isNull(node))
            refuse(node.span, message("This pointer does not point into an array."));
        // A cast may give rows another length.
        if (from.levels != node.type.levels || from.base != node.type.base || from.number != node.type.number ||
            from.storedAs != node.type.storedAs || from.record != node.type.record ||
            (node.kind == Kind::Cast && from.levels > 1))
            refuse(node.span,
                   message("This pointer is converted to another type. Convert it once, before the loop nest."));
        return pointer(node[0]);
    }
    case Kind::Subscript: {
        Binding row = addressOf(node);
        row.rows.push_back(std::exchange(row.number, integer(0, Type::I32)));
        return row;
    }
    case Kind::Member: return member(node);
    case Kind::Address: return node[0].type.isStruct() ? object(node[0]) : addressOf(node[0]);
    case Kind::Binary: {
        const int side = node[0].type.levels > 0 ? 0 : 1;
        const Binding base = pointer(node[side]);
        state_.draft.find(base.array)->isWalked |= !base.rows.empty();
        return advanced(base, node.op, value(node[1 - side]), node.span);
    }
    case Kind::Comma: perform(node[0]); return pointer(node[1]);
    case Kind::Assign:
    case Kind::Update:
    case Kind::PostUpdate: return assign(node, true);
    case Kind::Call: return callHelper(node);
    case Kind::LibraryCall: callLibrary(node); [[fallthrough]];
    case Kind::Choice: refuse(node.span, message("Which array this points into cannot be followed."));
    default: refuseConstruct(node);
    }
}

NestReader::Binding NestReader::addressOf(const Node& node) {
    if (node.kind == Kind::Subscript) {
        const Binding base = pointer(node[0]);
        if (bare(node[0]).kind == Kind::Address)
            state_.draft.find(base.array)->isWalked |= !base.rows.empty();
        return advanced(base, Op::Add, value(node[1]), node.span);
    }
    if (node.kind == Kind::Member && node.type.levels == 0) {
        const Expr field = writable(value(node));
        return {.array = field->text, .rows = field->operands};
    }
    if (node.kind != Kind::Variable)
        refuseConstruct(node);
    if (node.type.levels > 0 || state_.bindings.contains(node.variable) ||
        (isOutside(node.variable) && !changed_.contains(node.variable)))
        refuse(node.span, message("The address of %1 cannot be followed.", node.variable->name));
    return {.array = slotOf(node.variable, node.span)};
}

Expr NestReader::cell(const Node& node) {
    Expr found = cellAt(addressOf(node));
    if (node.type.isInteger() && isFloating(found->type))
        refuseUseOfBits(found->text, node.span);
    return found;
}

Expr NestReader::cellAt(const Binding& address) {
    std::vector<Expr> subscripts = address.rows;
    if (address.number)
        subscripts.push_back(address.number);
    return element(address.array, state_.draft.find(address.array)->variable.type, std::move(subscripts));
}

NestReader::Binding NestReader::assign(const Node& node, bool isUsed) {
    const Node& target = bare(node[0]);
    const Declaration* variable = variableOf(target);
    const bool isPlain = node.kind == Kind::Assign;
    if (target.type.isStruct()) {
        const Binding source = object(node[1]);
        Binding destination = object(target);
        copyStruct(destination, source, *target.type.record);
        return destination;
    }
    if (variable != nullptr && state_.bindings.contains(variable)) {
        Binding result = evaluate(node[1]);
        const Binding old = isPlain ? Binding() : current(variable, target.span);
        if (!isPlain && variable->isPointer())
            result = advanced(old, node.op, result.number, node.span);
        else if (!isPlain)
            result.number = arithmetic(node.op, old.number, result.number);
        bind(variable, result, node.span);
        return node.kind == Kind::PostUpdate ? old : state_.bindings[variable];
    }
    numberType(target.type, target.span);
    Expr operand = value(node[1]);
    const Expr stored = cell(target);
    // Such memory is tested as bytes, which take any value as it is.
    if (target.type.base == CType::Base::Bool &&
        state_.draft.find(stored->text)->variable.role != Variable::Role::Temporary &&
        !(isPlain && isZeroOrOne(node[1])))
        refuse(node.span,
               message("A bool that outlives the loop nest can be set only to a comparison, true or false."));
    const auto subscriptsItself = [&](const Expr& subscript) { return mentions(subscript, stored->text); };
    if (isUsed && std::ranges::any_of(stored->operands, subscriptsItself))
        refuse(node.span, message("Make this assignment a statement of its own."));
    const Expr result = isUsed && node.kind == Kind::PostUpdate ? snapshot(stored, stored->text + "_old") : stored;
    if (!isPlain)
        operand = arithmetic(node.op, stored, operand);
    store(stored, converted(operand, target.type), !isPlain);
    return {.number = result};
}

void NestReader::bind(const Declaration* variable, Binding binding, const Span& where) {
    if (binding.array.empty()) {
        binding.number = rounded(cast(converted(binding.number, variable->type), numberType(variable->type, where)),
                                 variable->type.storedAs);
        if (readsMemory(binding.number) && !asExpression_)
            loseTrack(variable, where);
    } else {
        state_.draft.find(binding.array)->isWalked |= !binding.rows.empty();
        pin(binding, variable->name);
    }
    if (int nodes = largestExpression; binding.number && !fitsIn(binding.number, nodes))
        refuse(where, message("The value of %1 grows too large an expression.", variable->name));
    state_.bindings[variable] = std::move(binding);
}

/// The pointer stays where it is when the data that it was found by changes.
void NestReader::pin(Binding& pointer, const std::string& name) {
    const std::function<Expr(const Expr&)> pinned = [&](const Expr& part) {
        if (!part || asExpression_ || !readsMemory(part))
            return part;
        if (part->op == Op::Element || part->op == Op::Select || isTest(part))
            return snapshot(part, name + "_at");
        std::vector<Expr> operands;
        std::ranges::transform(part->operands, std::back_inserter(operands), pinned);
        return withOperands(part, std::move(operands));
    };
    std::ranges::transform(pointer.rows, pointer.rows.begin(), pinned);
    pointer.number = pinned(pointer.number);
}

Expr NestReader::snapshot(const Expr& value, const std::string& wish) {
    Expr copy = temporary(wish, value->type);
    store(copy, value);
    return copy;
}

} // namespace loopscope::frontend
