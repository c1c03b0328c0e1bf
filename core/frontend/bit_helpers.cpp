// Runs a helper on the question where in each value its argument's bits lie. Anything else that it does is a "no".
#include "frontend/bit_helpers.h"

#include "frontend/library.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;

constexpr int halfWord = 16;

/// The other bits are zero.
enum class Bits { Unknown, InLowerHalf, InUpperHalf };

bool holdsBits(const CType& type) {
    return type.isNumber() && type.number == Type::U16;
}

bool isFloat(const CType& type) {
    return type.isNumber() && type.number == Type::F32 && !type.storedAs;
}

bool isConstant(const Node& node, std::int64_t value) {
    const Node& plain = bare(node);
    return (plain.kind == Kind::Integer || plain.kind == Kind::SizeOf) && plain.value == value;
}

class Tracer {
public:
    explicit Tracer(const Declaration* parameter) : memory_{{parameter, {Bits::InLowerHalf, 2}}} {}

    Bits resultOf(const Node& body) {
        for (const Node& statement : body.children) {
            if (statement.kind == Kind::Return)
                return statement.children.empty() ? Bits::Unknown : valueOf(statement[0]);
            if (!run(statement))
                break;
        }
        return Bits::Unknown;
    }

private:
    /// What a variable starts with.
    struct Content {
        Bits bits = Bits::Unknown;
        std::int64_t bytes = 0;
    };

    /// The variable at whose start the object lies, or null.
    static const Declaration* placeOf(const Node& object) {
        if (object.kind == Kind::Member && object[0].type.isUnion)
            return placeOf(object[0]);
        if (object.kind == Kind::Subscript)
            return isConstant(object[1], 0) ? targetOf(object[0]) : nullptr;
        return object.kind == Kind::Variable && object.variable->isAutomatic() ? object.variable : nullptr;
    }

    static const Declaration* targetOf(const Node& pointer) {
        if (pointer.kind == Kind::Cast || pointer.kind == Kind::Conversion)
            return targetOf(pointer[0]);
        return pointer.kind == Kind::Address ? placeOf(pointer[0]) : nullptr;
    }

    Bits read(const Declaration* place, std::int64_t bytes) const {
        const auto found = memory_.find(place);
        return found != memory_.end() && found->second.bytes == bytes ? found->second.bits : Bits::Unknown;
    }

    bool write(const Declaration* place, Content content) {
        if (place != nullptr)
            memory_[place] = content;
        return place != nullptr && content.bits != Bits::Unknown;
    }

    /// Of a number, or of the braces that initialise one field of a union.
    Content contentOf(const Node& initialiser) const {
        const bool wraps =
            initialiser.kind == Kind::Designated || (initialiser.kind == Kind::List && initialiser.type.isUnion);
        if (wraps && initialiser.children.size() == 1)
            return contentOf(initialiser[0]);
        return {valueOf(initialiser), initialiser.type.bytes};
    }

    Bits shifted(const Node& shift) const {
        const bool fits = shift.op == Op::Shl && isConstant(shift[1], halfWord) && shift.type.bytes == 4;
        return fits && valueOf(shift[0]) == Bits::InLowerHalf ? Bits::InUpperHalf : Bits::Unknown;
    }

    Bits valueOf(const Node& node) const {
        if (!node.type.isNumber())
            return Bits::Unknown;
        if (node.kind == Kind::Binary)
            return shifted(node);
        if (node.kind != Kind::Cast && node.kind != Kind::Conversion)
            return read(placeOf(node), node.type.bytes);
        const CType& from = node[0].type;
        const bool widensInteger =
            node.type.isInteger() && node.type.bytes == 4 && (holdsBits(from) || (from.isInteger() && from.bytes == 4));
        const bool changesNothing = from.number == node.type.number && from.bytes == node.type.bytes;
        return widensInteger || changesNothing ? valueOf(node[0]) : Bits::Unknown;
    }

    bool run(const Node& statement) {
        switch (statement.kind) {
        case Kind::Empty:
        case Kind::DeclareType: return true;
        case Kind::Declarations:
            return std::ranges::all_of(statement.children, [&](const Node& each) { return run(each); });
        case Kind::Declare: {
            const Node& initialiser = statement.variable->initialiser;
            return statement.variable->levels.empty() &&
                   (initialiser.kind == Kind::Empty || write(statement.variable, contentOf(initialiser)));
        }
        case Kind::Assign: return write(placeOf(statement[0]), contentOf(statement[1]));
        case Kind::Update: return write(placeOf(statement[0]), {shifted(statement), 4});
        case Kind::LibraryCall:
            return plainName(statement.text) == "memcpy" && statement.children.size() == 3 &&
                   isConstant(statement[2], 4) && write(targetOf(statement[0]), {read(targetOf(statement[1]), 4), 4});
        default: return false;
        }
    }

    std::map<const Declaration*, Content> memory_;
};

} // namespace

bool convertsBits(const Function& helper) {
    if (helper.parameters.size() != 1)
        return false;
    const CType& parameter = helper.parameters[0]->type;
    return (holdsBits(parameter) && isFloat(helper.result)) || (isFloat(parameter) && holdsBits(helper.result));
}

bool widensBf16(const Function& helper) {
    return convertsBits(helper) && isFloat(helper.result) &&
           Tracer(helper.parameters[0]).resultOf(helper.body) == Bits::InUpperHalf;
}

} // namespace loopscope::frontend
