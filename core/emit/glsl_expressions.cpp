#include "emit/glsl_expressions.h"

#include "emit/glsl_constants.h"
#include "emit/glsl_names.h"

#include <algorithm>
#include <array>

namespace loopscope::glsl {
namespace {

using Text = ExprPrinter::Text;
using Level = ExprPrinter::Level;

bool isTest(const Expr& expr) {
    return expr->lanes == 1 &&
           (isComparison(expr->op) || expr->op == Op::And || expr->op == Op::Or || expr->op == Op::Not);
}

bool isNarrowInteger(Type type) {
    return !isFloating(type) && bytesOf(type) < bytesOf(Type::I32);
}

/// Whether a narrow type has every value of another.
bool covers(Type narrow, Type other) {
    return narrow == other ||
           (isNarrowInteger(other) && bytesOf(other) < bytesOf(narrow) && (isUnsigned(other) || !isUnsigned(narrow)));
}

Text literal(std::string text) {
    const Level level = text.starts_with('-') ? Level::Prefix : Level::Atom;
    return {std::move(text), level};
}

Text applied(const std::string& function, const std::string& arguments) {
    return {function + "(" + arguments + ")"};
}

bool computesInHalf(const DeviceCode& code) {
    bool found = false;
    for (const DeviceCode::EntryPoint& entry : code.entryPoints)
        forEachCode(entry.body, [&](const Code& each) {
            if (const auto* action = each.as<Do>())
                visit(action->stmt, [&](const Expr& expr) {
                    found = found || (expr->type == Type::F16 && expr->op >= Op::Add && expr->op <= Op::Div);
                });
        });
    return found;
}

/// "sin" for "sinf" and "sin".
std::string familyOf(const Expr& call) {
    if (call->text.find("abs") != std::string::npos)
        return "abs";
    return call->text.substr(0, call->text.size() - (call->text.ends_with('f') && call->text != "erf" ? 1 : 0));
}

} // namespace

Expr asTest(const Expr& condition) {
    return isTest(condition) ? condition : binary(Op::Ne, condition, convert(integer(0, Type::I32), condition->type));
}

Expr asNumber(const Expr& expr) {
    return isTest(expr) ? ExprNode{.op = Op::Cast, .type = Type::I32, .operands = {expr}} : expr;
}

ExpressionPrinter::ExpressionPrinter(const Program& program, const DeviceCode& code)
    : DevicePrinter(program, code, reservedWords()), computesInHalf_(computesInHalf(code)) {}

Type ExpressionPrinter::heldType(Type type) const {
    if (type == Type::Index)
        return program().kernel->indexType;
    if (bytesOf(type) >= bytesOf(Type::I32) || (type == Type::F16 && computesInHalf_))
        return type;
    return isFloating(type) ? Type::F32 : Type::I32;
}

int ExpressionPrinter::heldBytes(Type type) const {
    return bytesOf(heldType(type));
}

std::string ExpressionPrinter::typeName(Type type, int lanes) {
    const auto either = [&](const char* scalar, const char* vector) {
        return lanes == 1 ? scalar : vector + std::to_string(lanes);
    };
    switch (heldType(type)) {
    case Type::I32: return either("int", "ivec");
    case Type::U32: return either("uint", "uvec");
    case Type::I64: needs_.insert(Feature::Integer64); return either("int64_t", "i64vec");
    case Type::U64: needs_.insert(Feature::Integer64); return either("uint64_t", "u64vec");
    case Type::F64: needs_.insert(Feature::Double); return either("double", "dvec");
    case Type::F16: needs_.insert(Feature::HalfArithmetic); return either("float16_t", "f16vec");
    default: return either("float", "vec");
    }
}

std::string ExpressionPrinter::storedTypeName(Type type) {
    if (bytesOf(type) >= bytesOf(Type::I32))
        return typeName(type, 1);
    needs_.insert(bytesOf(type) == 1 ? Feature::Storage8 : Feature::Storage16);
    if (type == Type::F16)
        return "float16_t";
    return (isUnsigned(type) || type == Type::BF16 ? "uint" : "int") + std::to_string(8 * bytesOf(type)) + "_t";
}

std::string ExpressionPrinter::legalName(const std::string& name) const {
    return glsl::legalName(name);
}

std::string ExpressionPrinter::spellAxis(GridAxis axis) {
    static constexpr std::array variables{"gl_GlobalInvocationID.", "gl_WorkGroupID.", "gl_LocalInvocationID."};
    return indexType() + "(" + variables.at(static_cast<std::size_t>(axis.level)) + "xyz"[axis.dimension] + ")";
}

Text ExpressionPrinter::spell(const Expr& expr) {
    if (const std::optional<double> value = realConstantOf(expr)) {
        const Type type = expr->type == Type::F64 ? Type::F64 : Type::F32;
        typeName(type, 1);
        return converted(literal(realLiteral(*value, type)), type, expr->type, 1);
    }
    const auto number = [&](std::size_t operand) { return asNumber(expr[operand]); };
    switch (expr->op) {
    case Op::Integer: {
        const std::string text = integerLiteral(expr->value, expr->type);
        if (text.find('l') != std::string::npos)
            needs_.insert(Feature::Integer64);
        return isFloating(expr->type) ? converted(literal(text), Type::I32, expr->type, 1) : literal(text);
    }
    case Op::Name: return spellName(expr);
    case Op::Element: return spellLoad(expr);
    case Op::Cast:
    case Op::Convert:
        return converted(isTest(expr[0]) ? applied("int", print(expr[0])) : spell(expr[0]),
                         isTest(expr[0]) ? Type::I32 : expr[0]->type, expr->type, expr->lanes);
    case Op::Not: return spellOperator(withOperands(expr, {asTest(expr[0])}));
    case Op::And:
    case Op::Or: return spellOperator(withOperands(expr, {asTest(expr[0]), asTest(expr[1])}));
    case Op::Select: return spellOperator(withOperands(expr, {asTest(expr[0]), number(1), number(2)}));
    case Op::Min: return applied("min", printList({number(0), number(1)}));
    case Op::Max: return applied("max", printList({number(0), number(1)}));
    case Op::FloorDiv: return applied(library_.use("floor_div", indexType()), printList({number(0), number(1)}));
    case Op::Call: return spellCall(expr);
    case Op::Broadcast:
    case Op::Gather:
    case Op::Lane:
    case Op::Blend: return spellVector(expr);
    default: return isComparison(expr->op) && expr->lanes > 1 ? spellVector(expr) : spellArithmetic(expr);
    }
}

Text ExpressionPrinter::spellName(const Expr& name) {
    const Variable* argument = program().kernel->find(name->text);
    const Type declaredType = argument == nullptr || argument->isMemory() ? Type::Index : argument->type;
    const Text text{identifier(name->text)};
    return heldType(declaredType) == heldType(name->type) ? text : applied(typeName(name->type, 1), text.text);
}

Text ExpressionPrinter::spellArithmetic(const Expr& expr) {
    std::vector<Expr> operands;
    std::ranges::transform(expr->operands, std::back_inserter(operands), asNumber);
    if (expr->op == Op::Mod && !isUnsigned(expr->type))
        return applied(library_.use("rem", typeName(expr->type, expr->lanes)), printList(operands));
    const Text result = spellOperator(withOperands(expr, std::move(operands)));
    const bool staysInRange = isComparison(expr->op) || (expr->op >= Op::Shr && expr->op <= Op::BitXor) ||
                              (expr->op == Op::BitNot && !isUnsigned(expr->type));
    return staysInRange ? result : narrowed(result, expr->type, expr->lanes);
}

Text ExpressionPrinter::narrowed(const Text& value, Type type, int lanes) {
    if (type == Type::Index || heldType(type) == type)
        return value;
    if (isFloating(type))
        return applied(library_.use("to_" + std::string(shortName(type)), typeName(type, lanes)), value.text);
    if (!isUnsigned(type))
        return applied("bitfieldExtract", value.text + ", 0, " + std::to_string(8 * bytesOf(type)));
    return {(value.level < Level::Prefix ? "(" + value.text + ")" : value.text) +
                (type == Type::U8 ? " & 0xff" : " & 0xffff"),
            Level::BitAnd};
}

Text ExpressionPrinter::converted(const Text& value, Type from, Type to, int lanes) {
    const Text held = heldType(from) == heldType(to) ? value : applied(typeName(to, lanes), value.text);
    return from == to || (isNarrowInteger(to) && covers(to, from)) ? held : narrowed(held, to, lanes);
}

Text ExpressionPrinter::spellCall(const Expr& call) {
    static const std::map<std::string, std::string> synonyms{
        {"rint", "roundEven"}, {"nearbyint", "roundEven"}, {"lrint", "roundEven"}, {"lround", "round"}};
    static const std::set<std::string> builtIn{"abs", "fma", "sqrt"};
    static const std::set<std::string> builtInForFloats{"ceil", "floor", "roundEven", "trunc"};
    std::string name = familyOf(call);
    name = synonyms.contains(name) ? synonyms.at(name) : name;
    const Type type = isFloating(call[0]->type) && call[0]->type != Type::F64 ? Type::F32 : call[0]->type;
    std::vector<Expr> arguments;
    for (const Expr& operand : call->operands)
        arguments.push_back(asNumber(convert(operand, type)));
    if (name == "pow" && realConstantOf(arguments[1]) == 2) {
        name = "square";
        arguments.pop_back();
    }
    const bool isBuiltIn = builtIn.contains(name) || (type == Type::F32 && builtInForFloats.contains(name));
    const std::string function = isBuiltIn ? name : library_.use(name, typeName(type, 1));
    if (function.empty())
        fail(Failure::Kind::Device,
             message("GLSL has no %1 for doubles, so this kernel cannot run on Vulkan. Call %2 if single precision "
                     "will do, or use an OpenCL device.",
                     call->text, call->text + "f"));
    return converted(applied(function, printList(arguments)), type, call->type, call->lanes);
}

Text ExpressionPrinter::spellVector(const Expr& expr) {
    if (expr->op == Op::Blend)
        return applied("mix", printList({expr[2], expr[1]}) + ", " + spellMask(expr[0]));
    if (expr->op == Op::Lane) {
        const std::optional<std::int64_t> lane = constantOf(expr[1]);
        return {print(expr[0], Level::Atom) +
                (lane ? std::string(".") + std::string_view("xyzw").at(*lane) : "[" + spellSubscript(expr[1]) + "]")};
    }
    const std::string type = typeName(expr->type, expr->lanes);
    if (isComparison(expr->op))
        return {"-" + type + "(" + spellMask(expr) + ")", Level::Prefix};
    std::vector<Expr> lanes;
    std::ranges::transform(expr->operands, std::back_inserter(lanes), asNumber);
    return applied(type, printList(lanes));
}

/// A mask as a vector of `bool`.
std::string ExpressionPrinter::spellMask(const Expr& mask) {
    static constexpr std::array comparisons{"lessThan",         "lessThanEqual", "greaterThan",
                                            "greaterThanEqual", "equal",         "notEqual"};
    if (isComparison(mask->op))
        return applied(comparisons.at(static_cast<int>(mask->op) - static_cast<int>(Op::Lt)), printList(mask->operands))
            .text;
    if (mask->op == Op::Convert)
        return spellMask(mask[0]);
    if (mask->op == Op::BitNot)
        return "not(" + spellMask(mask[0]) + ")";
    return "bvec" + std::to_string(mask->lanes) + "(" + print(mask) + ")";
}

std::string ExpressionPrinter::spellSubscript(const Expr& subscript) {
    const std::string text = print(asNumber(subscript));
    return constantOf(subscript) && subscript->type == Type::Index                        ? text
           : heldType(subscript->type) == Type::I32 && heldType(Type::Index) == Type::I32 ? text
                                                                                          : "int(" + text + ")";
}

std::string ExpressionPrinter::spellCell(const Expr& cell) {
    std::vector<Expr> subscripts;
    for (const Expr& subscript : cell->operands)
        subscripts.push_back(isIndex(subscript) ? subscript : convert(subscript, heldType(Type::Index)));
    if (isBuffer(cell->text))
        subscripts = {offsetInBuffer(withOperands(cell, subscripts))};
    std::string text = identifier(cell->text);
    for (const Expr& subscript : subscripts)
        text += "[" + spellSubscript(subscript) + "]";
    return text;
}

std::string ExpressionPrinter::spellTexel(const Expr& texel) {
    return "ivec2(" + printList({texel[1], texel[0]}) + ")";
}

// A narrow cell can only be widened or narrowed, and not change its signedness in the same step.

Text ExpressionPrinter::spellLoad(const Expr& cell) {
    if (image(cell->text) != nullptr)
        return applied("texelFetch", identifier(cell->text) + ", " + spellTexel(cell) + ", 0");
    const std::string text = spellCell(cell);
    if (!isBuffer(cell->text) || heldType(cell->type) == cell->type)
        return {text};
    if (cell->type == Type::BF16)
        return applied("uintBitsToFloat", "uint(" + text + ") << 16");
    return applied(typeName(cell->type, 1), isUnsigned(cell->type) ? "uint(" + text + ")" : text);
}

std::string ExpressionPrinter::spellStored(const Expr& value) {
    // Storing an integer drops its high bits anyway.
    const bool onlyNarrows = (value->op == Op::Convert || value->op == Op::Cast) && isNarrowInteger(value->type) &&
                             heldType(value[0]->type) == Type::I32;
    std::string text = print(asNumber(onlyNarrows ? value[0] : value));
    if (value->type == Type::BF16)
        text = "floatBitsToUint(" + text + ") >> 16";
    return storedTypeName(value->type) + "(" + (isUnsigned(value->type) ? "uint(" + text + ")" : text) + ")";
}

} // namespace loopscope::glsl
