#include "frontend/opencl/entry.h"

#include <algorithm>
#include <cstring>
#include <regex>

namespace loopscope::frontend {
namespace {

using Kind = EntryParameter::Kind;

CXType canonicalOf(CXCursor cursor) {
    return clang_getCanonicalType(clang_getCursorType(cursor));
}

bool isIn(CXType type, const char* addressSpace) {
    return take(clang_getTypeSpelling(type)).find(addressSpace) != std::string::npos;
}

/// Below all pointers and arrays.
CXType baseOf(CXType type) {
    return innerOf(type).kind == CXType_Invalid ? type : baseOf(clang_getCanonicalType(innerOf(type)));
}

bool isImage(CXType type) {
    return type.kind >= CXType_OCLImage1dRO && type.kind <= CXType_OCLImage3dRW;
}

/// The one type of all the numbers in a number, vector, array or struct.
std::optional<Type> numbersIn(CXType type) {
    type = clang_getUnqualifiedType(clang_getCanonicalType(type));
    switch (type.kind) {
    case CXType_Half: return Type::F16;
    case CXType_Atomic: return numbersIn(clang_Type_getValueType(type));
    case CXType_ExtVector:
    case CXType_ConstantArray: return numbersIn(clang_getElementType(type));
    case CXType_Record: {
        std::set<std::optional<Type>> types;
        for (const CXCursor field : fieldsOf(type))
            types.insert(numbersIn(clang_getCursorType(field)));
        return types.size() == 1 ? *types.begin() : std::nullopt;
    }
    default: {
        const CType plain = plainTypeOf(type);
        return plain.isNumber() ? std::optional(plain.number) : std::nullopt;
    }
    }
}

/// The declaration as the compiler understands it, with its attributes and without its body.
std::string headOf(CXCursor function) {
    const std::unique_ptr<void, void (*)(CXPrintingPolicy)> policy(clang_getCursorPrintingPolicy(function),
                                                                   clang_PrintingPolicy_dispose);
    clang_PrintingPolicy_setProperty(policy.get(), CXPrintingPolicy_TerseOutput, 1);
    return take(clang_getCursorPrettyPrinted(function, policy.get()));
}

/// What stands in the brackets of `reqd_work_group_size`; empty if the head has no such attribute.
std::string requiredLocalIn(const std::string& head) {
    constexpr std::string_view opening = "reqd_work_group_size(";
    const std::size_t start = head.find(opening);
    if (start == std::string::npos)
        return {};
    const std::size_t first = start + opening.size();
    std::size_t end = first;
    for (int depth = 0; end < head.size() && (head[end] != ')' || depth > 0); ++end)
        depth += (head[end] == '(') - (head[end] == ')');
    return head.substr(first, end - first);
}

class Surveyor {
public:
    Surveyor(const Unit& unit, Entry& entry) : unit_(unit), entry_(entry) {}

    void survey(CXCursor function) {
        for (int index = 0; index < clang_Cursor_getNumArguments(function); ++index)
            addParameter(clang_Cursor_getArgument(function, index));
        follow(function);
        const Type channel = entry_.callsAny({"read_imagei", "write_imagei"})     ? Type::I32
                             : entry_.callsAny({"read_imageui", "write_imageui"}) ? Type::U32
                                                                                  : Type::F32;
        for (EntryParameter& parameter : entry_.parameters)
            parameter.type = parameter.kind == Kind::Image ? channel : parameter.type;
        if (channel != Type::F32 && (entry_.callsAny({"read_imagef", "write_imagef", "read_imageh", "write_imageh"}) ||
                                     (channel == Type::I32 && entry_.callsAny({"read_imageui", "write_imageui"}))))
            note(entry_.fault, function,
                 message("%1 uses images of several channel types, and which image has which is not known.",
                         entry_.function->name));
    }

private:
    void note(std::optional<Failure>& first, CXCursor where, const Message& why) const {
        if (!first)
            first = Failure{.message = why, .location = unit_.spanOf(where).location()};
    }

    void addParameter(CXCursor cursor) {
        const CXType type = canonicalOf(cursor);
        const bool isPointer = innerOf(type).kind != CXType_Invalid;
        const CXType held = isPointer ? clang_getCanonicalType(innerOf(type)) : type;
        static const std::regex noise(R"(__private ?|__(?=global|local|constant|read_|write_))");
        std::string spelling = take(clang_getTypeSpelling(clang_getCursorType(cursor)));
        EntryParameter parameter{.name = nameOf(cursor), .isRestrict = spelling.find("restrict") != std::string::npos};
        spelling = std::regex_replace(spelling, noise, "");
        parameter.declaration =
            spelling + (spelling.ends_with('*') || spelling.ends_with(' ') ? "" : " ") + parameter.name;
        const std::optional<Type> numbers = numbersIn(held);
        if (type.kind == CXType_OCLImage2dRO || type.kind == CXType_OCLImage2dWO) {
            parameter.kind = Kind::Image;
            parameter.lanes = 4;
            parameter.isConst = type.kind == CXType_OCLImage2dRO;
        } else if (numbers && (isPointer || numbers != Type::F16)) {
            parameter.kind = !isPointer ? Kind::Value : isIn(held, "__local") ? Kind::Local : Kind::Buffer;
            parameter.type = *numbers;
            parameter.lanes = static_cast<int>(clang_Type_getSizeOf(held)) / bytesOf(*numbers);
            parameter.isConst = !isPointer || clang_isConstQualifiedType(held) != 0 || isIn(held, "__constant");
        } else {
            note(entry_.fault, cursor,
                 message("No test data can be made for the parameter “%1”. A kernel can take numbers, vectors, "
                         "structs of one type of number, pointers to those or to half, and 2D images that it only "
                         "reads or only writes.",
                         parameter.declaration));
        }
        if (held.kind == CXType_Record)
            note(entry_.obstacle, cursor, message("Its parameter %1 holds structs.", parameter.name));
        entry_.parameters.push_back(std::move(parameter));
    }

    void follow(CXCursor definition) {
        const auto isSame = [&](CXCursor other) { return clang_equalCursors(other, definition) != 0; };
        if (std::ranges::any_of(seen_, isSame))
            return;
        seen_.push_back(definition);
        if (definition.kind == CXCursor_VarDecl && innerOf(canonicalOf(definition)).kind != CXType_Invalid)
            entry_.tables.push_back(definition);
        const auto visitor = [](CXCursor cursor, CXCursor, CXClientData self) {
            static_cast<Surveyor*>(self)->inspect(cursor);
            return CXChildVisit_Recurse;
        };
        clang_visitChildren(definition, visitor, this);
    }

    void inspect(CXCursor cursor) {
        const bool declares = cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_ParmDecl;
        if (declares || clang_isExpression(cursor.kind) != 0)
            inspectType(cursor, declares);
        const CXCursor target = clang_getCursorReferenced(cursor);
        const CXCursor definition = clang_getCursorDefinition(target);
        const bool isOwn = clang_Cursor_isNull(definition) == 0 && !isInSystemHeader(definition);
        if (cursor.kind == CXCursor_CallExpr && isOwn) {
            follow(definition);
        } else if (cursor.kind == CXCursor_CallExpr) {
            addCall(cursor, target);
        } else if (cursor.kind == CXCursor_DeclRefExpr && isOwn && target.kind == CXCursor_VarDecl &&
                   clang_getCursorSemanticParent(target).kind == CXCursor_TranslationUnit) {
            if (!isIn(canonicalOf(target), "__constant"))
                note(entry_.obstacle, cursor, message("It uses the program's variable %1.", nameOf(target)));
            follow(definition);
        }
    }

    void inspectType(CXCursor cursor, bool declares) {
        const CXType type = canonicalOf(cursor);
        const CXType base = baseOf(type);
        if (declares && isIn(type, "__local")) {
            note(entry_.obstacle, cursor, message("It keeps “%1” in local memory.", nameOf(cursor)));
            if (cursor.kind == CXCursor_VarDecl && type.kind != CXType_Pointer)
                entry_.localArrays.push_back(cursor);
        }
        if (isImage(base) || base.kind == CXType_OCLSampler) {
            note(entry_.obstacle, cursor, message("It uses images."));
            entry_.needs.insert(Feature::Images);
        }
        if (base.kind == CXType_ExtVector)
            note(entry_.obstacle, cursor, message("It uses vector types."));
        if (base.kind == CXType_Half)
            note(entry_.obstacle, cursor, message("It uses the type half."));
        if (!declares)
            return;
        if (numbersIn(base) == Type::F64)
            entry_.needs.insert(Feature::Double);
        if (numbersIn(type) == Type::F16)
            entry_.needs.insert(Feature::HalfArithmetic);
    }

    void addCall(CXCursor cursor, CXCursor callee) {
        BuiltInCall call{.name = nameOf(cursor), .span = unit_.spanOf(cursor)};
        const CXType signature = clang_getCursorType(callee);
        const CType result = plainTypeOf(clang_getResultType(signature));
        bool isPlain = result.isNumber();
        for (int index = 0; index < clang_getNumArgTypes(signature); ++index) {
            const CType operand = plainTypeOf(clang_getArgType(signature, index));
            isPlain = isPlain && operand.isNumber();
            call.operands.push_back(operand.number);
        }
        if (isPlain)
            call.result = result.number;
        if (isWorkItemFunction(call.name)) {
            const std::int64_t axis = evaluated(clang_Cursor_getArgument(cursor, 0)).integer.value_or(-1);
            if (axis >= 0 && axis < 3)
                call.axis = static_cast<int>(axis);
            if (call.axis && call.name.ends_with("_id"))
                entry_.axes = std::max(entry_.axes, *call.axis + 1);
        }
        entry_.calls.push_back(std::move(call));
    }

    const Unit& unit_;
    Entry& entry_;
    std::vector<CXCursor> seen_;
};

template <class T>
void store(T value, std::uint8_t* cell) {
    std::memcpy(cell, &value, sizeof value);
}

/// Fills an array of that type from `items`, starting at `next`. Braces around its rows may be left out.
bool fill(CXType type, const std::vector<CXCursor>& items, std::size_t& next, std::uint8_t* cells) {
    if (next == items.size())
        return true;
    if (type.kind != CXType_ConstantArray) {
        const CType number = plainTypeOf(type);
        const Constant value = evaluated(items[next++]);
        if (!number.isNumber() || !value.real)
            return false;
        if (isFloating(number.number)) {
            number.number == Type::F32 ? store(static_cast<float>(*value.real), cells) : store(*value.real, cells);
            return true;
        }
        const std::int64_t whole = value.integer ? *value.integer : static_cast<std::int64_t>(*value.real);
        std::memcpy(cells, &whole, number.bytes); // The low bytes come first on every supported machine.
        return true;
    }
    const CXType row = clang_getCanonicalType(innerOf(type));
    for (long long index = 0; index < clang_getArraySize(type) && next < items.size(); ++index) {
        std::uint8_t* start = cells + index * clang_Type_getSizeOf(row);
        std::size_t inner = 0;
        const bool isBraced = items[next].kind == CXCursor_InitListExpr;
        if (isBraced ? !fill(row, codeUnder(items[next++]), inner, start) : !fill(row, items, next, start))
            return false;
    }
    return true;
}

} // namespace

const EntryParameter* Entry::find(const std::string& name) const {
    const auto found = std::ranges::find(parameters, name, &EntryParameter::name);
    return found == parameters.end() ? nullptr : &*found;
}

bool Entry::callsAny(std::initializer_list<std::string_view> names) const {
    return std::ranges::any_of(calls,
                               [&](const BuiltInCall& call) { return std::ranges::count(names, call.name) > 0; });
}

std::vector<Entry> entriesOf(const Unit& unit, const Syntax& syntax) {
    static const std::regex keyword(R"(\b(__)?kernel\b)");
    std::vector<Entry> entries;
    for (const CXCursor cursor : unit.declarations()) {
        if (cursor.kind != CXCursor_FunctionDecl || clang_isCursorDefinition(cursor) == 0)
            continue;
        const std::string head = headOf(cursor);
        const auto function = std::ranges::find(syntax.functions, nameOf(cursor), &Function::name);
        if (function == syntax.functions.end() || !std::regex_search(head, keyword))
            continue;
        Entry& entry = entries.emplace_back(Entry{.function = &*function, .text = unit.declarationOf(cursor)});
        entry.requiredLocal = requiredLocalIn(head);
        Surveyor(unit, entry).survey(cursor);
    }
    return entries;
}

bool isWorkItemFunction(const std::string& name) {
    static const std::set<std::string> names{"get_global_id",  "get_local_id",   "get_group_id",     "get_global_size",
                                             "get_local_size", "get_num_groups", "get_global_offset"};
    return names.contains(name);
}

std::optional<std::vector<std::uint8_t>> contentsOf(CXCursor table) {
    const CXType type = canonicalOf(table);
    const CXCursor list = clang_Cursor_getVarDeclInitializer(table);
    if (type.kind != CXType_ConstantArray || list.kind != CXCursor_InitListExpr)
        return std::nullopt;
    std::vector<std::uint8_t> bytes(clang_Type_getSizeOf(type));
    std::size_t next = 0;
    return fill(type, codeUnder(list), next, bytes.data()) ? std::optional(bytes) : std::nullopt;
}

} // namespace loopscope::frontend
