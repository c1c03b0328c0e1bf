// A store in a 16-bit variable rounds by itself. Any other rounding is a Cast to the narrow type inside one to F32.
#include "frontend/narrow_types.h"

#include "frontend/bit_helpers.h"
#include "frontend/nest_reader.h"

namespace loopscope::frontend {
namespace {

/// Both types hold every integer up to this.
constexpr std::int64_t greatestExactInteger = 256;

bool isConversion(const Expr& value) {
    return value->op == Op::Cast || value->op == Op::Convert;
}

bool isRounding(const Expr& value, Type narrow) {
    return value->op == Op::Cast && value[0]->type == narrow;
}

bool isExact(const Expr& value, Type narrow, const Draft& draft) {
    switch (value->op) {
    case Op::Name:
    case Op::Element: {
        const Slot* slot = draft.find(value->text);
        return bytesOf(value->type) == 1 || (slot != nullptr && slot->variable.storedAs == narrow);
    }
    case Op::Integer: return value->value >= 0 && value->value <= greatestExactInteger;
    case Op::Neg: return isFloating(value->type) && isExact(value[0], narrow, draft);
    case Op::Select: return isExact(value[1], narrow, draft) && isExact(value[2], narrow, draft);
    default:
        return isRounding(value, narrow) || (isConversion(value) && !isUnsigned(value->type) &&
                                             !isNarrow(value->type) && isExact(value[0], narrow, draft));
    }
}

void noteDoubleRounding(const Expr& value, Type narrow, const Span& where, Draft& draft) {
    bool varies = false;
    visit(value, [&](const Expr& each) { varies = varies || each->op == Op::Name || each->op == Op::Element; });
    if (varies && isConversion(value) && value[0]->type == Type::F64 && draft.note.empty())
        draft.note = message("At line %1, a double is rounded to float and then to %2. A compiler may round it in one "
                             "step, which now and then gives another last bit. Compute in float to avoid that.",
                             where.line, std::string(shortName(narrow)));
}

} // namespace

std::string withWideSuffix(const std::string& token) {
    if (!token.ends_with("f16") && !token.ends_with("F16"))
        return token;
    const bool isHex = token.starts_with("0x") || token.starts_with("0X");
    const bool isReal =
        token.find_first_of(".0123456789") == 0 && (!isHex || token.find_first_of("pP") != std::string::npos);
    return isReal ? token.substr(0, token.size() - 2) : token;
}

/// With a type, `value` is a float.
Expr NestReader::rounded(const Expr& value, std::optional<Type> narrow) {
    if (!narrow || isExact(value, *narrow, state_.draft))
        return value;
    noteDoubleRounding(value, *narrow, statement_, state_.draft);
    return cast(cast(value, *narrow), Type::F32);
}

Expr NestReader::forStoringIn(const Expr& target, const Expr& value) {
    Expr stored = convert(value, target->type);
    const Slot& slot = *state_.draft.find(target->text);
    const std::optional<Type> narrow = slot.variable.storedAs;
    if (!narrow)
        return stored;
    if (slot.declaration != nullptr && lessons_.bf16Bits.contains(slot.declaration))
        refuseUseOfBits(target->text, statement_);
    noteDoubleRounding(stored, *narrow, statement_, state_.draft);
    return isRounding(stored, *narrow) ? stored[0][0] : stored;
}

/// A call of a helper between 16-bit integers and floats.
NestReader::Binding NestReader::callOnBits(const Node& call) {
    const Node& argument = bare(call[0]);
    if (argument.kind == Node::Kind::Subscript && argument.type.number == Type::U16 && widensBf16(*call.helper)) {
        const Binding address = addressOf(argument);
        const Slot& slot = *state_.draft.find(address.array);
        if (slot.declaration != nullptr && slot.variable.role == Variable::Role::Array &&
            slot.declaration->type.levels > 0) {
            if (lessons_.bf16Bits.insert(slot.declaration).second)
                throw Retry();
            return {.number = cellAt(address)};
        }
    }
    const Result<Binding> result = attempt([&] { return inlineCall(call); });
    if (result)
        return *result;
    Failure failure = result.failure();
    failure.message = message("%1 If %2 converts 16-bit floating-point numbers, declare them as __bf16 or _Float16 and "
                              "cast them, or declare them as float and use the step precision.",
                              failure.message, call.text);
    fail(failure);
}

void NestReader::refuseUseOfBits(const std::string& array, const Span& where) {
    refuse(where, message("%1 holds the bits of bf16 numbers, so the nest can only pass its cells to the helper that "
                          "widens them. To do more, declare it as __bf16.",
                          array));
}

} // namespace loopscope::frontend
