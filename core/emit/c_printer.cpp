#include "emit/c_printer.h"

#include "emit/c_halves.h"
#include "emit/c_vector_math.h"
#include "lower/precision.h"
#include "lower/storage.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace loopscope {
namespace {

/// All that the file can see, but for the names that the nest itself gives to counters and temporaries.
std::set<std::string> reservedNames(const Kernel& kernel) {
    std::set<std::string> names = kernel.source.identifiers;
    for (const SourceLoop& loop : kernel.loops)
        names.erase(counterOf(loop.name));
    for (const Variable& variable : kernel.variables) {
        if (variable.role == Variable::Role::Temporary)
            names.erase(variable.name);
        else
            names.insert(variable.name);
    }
    // A temporary from an inlined helper can have the name of a function or constant that the nest uses.
    for (const Statement& statement : kernel.statements)
        visit(statement.body, [&](const Expr& expr) {
            if (expr->op == Op::Call || expr->op == Op::Integer)
                names.insert(expr->text);
        });
    return names;
}

/// In arithmetic beside a vector, a scalar is broadcast by itself.
Stmt withPlainScalars(const Stmt& assignment, Expr (*explicitly)(const Expr&)) {
    return mapExprs(assignment, [&](const Expr& whole) {
        return rewrite(whole, [&](const Expr& expr) {
            if (expr->lanes == 1 || expr->op < Op::Add || expr->op > Op::Ne ||
                bytesOf(expr[0]->type) < bytesOf(Type::I32))
                return expr;
            if (expr[1]->op == Op::Broadcast)
                return withOperands(expr, {expr[0], explicitly(expr[1][0])});
            return expr[0]->op == Op::Broadcast ? withOperands(expr, {explicitly(expr[0][0]), expr[1]}) : expr;
        });
    });
}

const char* symbolOf(Op update) {
    return update == Op::Add      ? "+"
           : update == Op::Mul    ? "*"
           : update == Op::Min    ? "min"
           : update == Op::Max    ? "max"
           : update == Op::BitAnd ? "&"
           : update == Op::BitOr  ? "|"
                                  : "^";
}

} // namespace

CPrinter::CPrinter(const Program& program, Indentation indentation, bool inUsersFile)
    : Printer(program, reservedNames(*program.kernel), std::move(indentation)), inUsersFile_(inUsersFile) {}

std::string CPrinter::typeName(Type type, int lanes) {
    std::string scalar(cName(isNarrow(type) ? Type::U16 : type));
    if (type == Type::F16 && computesInHalf(program()))
        scalar = helper("f16", "/* for half arithmetic */\n#ifndef __FLT16_MANT_DIG__\n"
                               "#error \"This compiler has no _Float16. Use gcc 12, clang 15 or later, or leave out "
                               "the word arithmetic.\"\n#endif\n__extension__ typedef _Float16 $;");
    if (lanes == 1)
        return scalar;
    // Rows start anywhere, so a vector is aligned only as its elements are.
    return helper(std::string(shortName(type)) + "x" + std::to_string(lanes),
                  "typedef " + scalar + " $ __attribute__((vector_size(" + std::to_string(lanes * bytesOf(type)) +
                      "), aligned(" + std::to_string(bytesOf(type)) + "), may_alias));");
}

std::string CPrinter::spellCell(const Expr& cell) {
    const Variable* argument = declared(cell->text) == nullptr ? program().kernel->find(cell->text) : nullptr;
    if (argument != nullptr && inUsersFile_ && !argument->fields.empty())
        return spellField(cell, *argument);
    if (argument != nullptr && argument->flat)
        return identifier(cell->text) + "[" + print(flatOffset(cell, argument->extents)) + "]";
    return Printer::spellCell(cell);
}

std::string CPrinter::spellField(const Expr& cell, const Variable& array) {
    const auto bracketed = [&](const std::vector<Expr>& exprs, std::size_t first, std::size_t end) {
        std::string text;
        for (std::size_t axis = first; axis < end; ++axis)
            text += "[" + print(exprs[axis]) + "]";
        return text;
    };
    const std::size_t axis = array.fieldAxis;
    const std::vector<Expr> outer(array.extents.begin(), array.extents.begin() + axis);
    const std::string whole =
        array.spelling + (array.flat ? "[" + print(flatOffset(cell, outer)) + "]" : bracketed(cell->operands, 0, axis));
    const std::string inner = bracketed(cell->operands, axis + 1, array.extents.size());
    if (const auto field = array.fields.find(constantOf(cell[axis]).value_or(-1)); field != array.fields.end())
        return whole + field->second + inner;
    // A copy that runs across the fields counts from the first.
    const auto& [position, path] = *array.fields.begin();
    const std::string rows = bracketed(array.extents, axis + 1, array.extents.size());
    return "((" + typeName(array.type, 1) + (rows.empty() ? " *" : " (*)" + rows) + ")&" + whole + path + ")[" +
           print(cell[axis] - position) + "]" + inner;
}

std::string CPrinter::halfConverter(Type narrow, bool widens) {
    if (narrow == Type::F16 && computesInHalf(program()))
        return "(" + typeName(widens ? Type::F32 : narrow, 1) + ")";
    return helper((widens ? "from_" : "to_") + std::string(shortName(narrow)), scalarConversion(narrow, widens));
}

ExprPrinter::Text CPrinter::spellHalfConversion(const Expr& conversion) {
    const bool widens = isNarrow(conversion[0]->type);
    const Type narrow = widens ? conversion[0]->type : conversion->type;
    const int lanes = conversion->lanes;
    std::string converter;
    if (lanes == 1) {
        converter = halfConverter(narrow, widens);
    } else {
        const VectorConversion vector{narrow,
                                      widens,
                                      lanes,
                                      typeName(conversion[0]->type, lanes),
                                      typeName(conversion->type, lanes),
                                      narrow == Type::F16 ? halfConverter(narrow, widens) : "",
                                      narrow == Type::BF16 ? typeName(Type::U32, lanes) : ""};
        const std::string stem =
            std::string(widens ? "FROM_" : "TO_") + (narrow == Type::F16 ? "F16x" : "BF16x") + std::to_string(lanes);
        converter = helper(stem, vectorConversion(vector, unused(stem)));
    }
    return {converter + "(" + print(conversion[0]) + ")", converter.starts_with('(') ? Level::Prefix : Level::Atom};
}

std::string CPrinter::bitsOf(const std::string& place, Type narrow) {
    const std::string bits = helper(std::string(shortName(narrow)) + "_bits",
                                    "typedef " + typeName(narrow, 1) + " $ __attribute__((may_alias));");
    return "*(" + bits + " *)&" + place;
}

ExprPrinter::Text CPrinter::spell(const Expr& expr) {
    const bool isPlace = (expr->op == Op::Name || expr->op == Op::Element) && expr->lanes == 1;
    if (const Variable* argument =
            isPlace && declared(expr->text) == nullptr ? program().kernel->find(expr->text) : nullptr;
        argument != nullptr && argument->storedAs) {
        const Type narrow = *argument->storedAs;
        if (expr->op == Op::Element)
            return {bitsOf(spellCell(expr), narrow), Level::Prefix};
        return {halfConverter(narrow, true) + "(" + bitsOf(identifier(expr->text), narrow) + ")", Level::Prefix};
    }
    if ((expr->op == Op::Cast || expr->op == Op::Convert) && (isNarrow(expr->type) || isNarrow(expr[0]->type)))
        return spellHalfConversion(expr);
    // Without the cast, a compiler may keep the result in float.
    if (expr->type == Type::F16 && expr->lanes == 1 && expr->op >= Op::Add && expr->op <= Op::Div)
        return {"(" + typeName(expr->type, 1) + ")(" + spellOperator(expr).text + ")", Level::Prefix};
    return Printer::spell(expr);
}

ExprPrinter::Text CPrinter::spellVector(const Expr& expr) {
    const auto type = [&] { return typeName(expr->type, expr->lanes); };
    switch (expr->op) {
    case Op::Element:
        if (const Declare* own = declared(expr->text); own != nullptr && own->lanes > 1)
            return {spellCell(expr)};
        return {"*(" + type() + " *)&" + spellCell(expr), Level::Prefix};
    case Op::Broadcast:
        if (bytesOf(expr->type) < bytesOf(Type::I32))
            return spellVector(ExprNode{.op = Op::Gather,
                                        .type = expr->type,
                                        .operands = std::vector(expr->lanes, expr[0]),
                                        .lanes = expr->lanes});
        // Subtracting zero changes no value; adding it would turn -0.0 into 0.0.
        return {helper("SPLAT", "#define $(type, x) ((x) - (type){0})") + "(" + type() + ", " +
                print(explicitly(expr[0])) + ")"};
    case Op::Gather: {
        std::vector<Expr> lanes;
        for (const Expr& lane : expr->operands)
            lanes.push_back(explicitly(lane));
        return {"((" + type() + "){" + printList(lanes) + "})"};
    }
    case Op::Select: {
        // To gcc, a vector from memory and one from arithmetic differ in type.
        const auto arm = [&](int side) { return "(" + type() + ")" + print(expr[side], Level::Prefix); };
        return {print(expr[0], Level::Or) + " ? " + arm(1) + " : " + arm(2), Level::Select};
    }
    case Op::Call: {
        std::string stem = expr->text + "x" + std::to_string(expr->lanes);
        std::ranges::transform(stem, stem.begin(), [](unsigned char letter) { return std::toupper(letter); });
        return {helper(stem, vectorFunction(expr, type(), unused(stem))) + "(" + print(expr[0]) + ")"};
    }
    case Op::Lane: return {print(expr[0], Level::Atom) + "[" + print(expr[1]) + "]"};
    case Op::Convert: return spellConversion(expr[0], expr->type);
    case Op::Blend:
        return {helper("BLEND", "#define $(type, bits, mask, a, b) ((type)(((bits)(a) & (bits)(mask)) | ((bits)(b) & "
                                "~(bits)(mask))))") +
                "(" + type() + ", " + typeName(expr[0]->type, expr->lanes) + ", " + printList(expr->operands) + ")"};
    default: break;
    }
    // Compilers differ in which integer type a comparison's lanes have.
    if (isComparison(expr->op))
        return {"(" + type() + ")(" + spellOperator(expr).text + ")", Level::Prefix};
    return spellOperator(expr);
}

// gcc 12 converts lane by lane unless the width at most doubles or halves. It does find the instruction that widens
// as it loads, but only in an initializer.
ExprPrinter::Text CPrinter::spellConversion(const Expr& vector, Type type) {
    const int from = bytesOf(vector->type);
    const int to = bytesOf(type);
    const auto byWayOf = [&](Type between) { return spellConversion(convert(vector, between), type); };
    if (isFloating(type) != isFloating(vector->type) && std::min(from, to) < bytesOf(Type::I32))
        return byWayOf(Type::I32);
    if (!isFloating(type) && to > from && vector->op == Op::Element && !isFloating(vector->type)) {
        std::string lanes;
        for (int lane = 0; lane < vector->lanes; ++lane)
            lanes += (lane == 0 ? "(v)[" : ", (v)[") + std::to_string(lane) + "]";
        const std::string target = typeName(type, vector->lanes);
        // C++ rejects a narrowing in braces, as from a signed lane to an unsigned one.
        if (isUnsigned(type) && !isUnsigned(vector->type))
            return byWayOf(signedOfBytes(to));
        return {helper("WIDEN" + std::to_string(vector->lanes), "#define $(type, v) ((type){" + lanes + "})") + "(" +
                target + ", " + print(vector) + ")"};
    }
    if (to > 2 * from || from > 2 * to)
        return byWayOf(signedOfBytes(to > from ? to / 2 : to * 2));
    return {"__builtin_convertvector(" + print(vector) + ", " + typeName(type, vector->lanes) + ")"};
}

void CPrinter::printLoop(const Code& code) {
    const For& loop = *code.as<For>();
    if (!loop.parallel || inThreads_) {
        Printer::printLoop(code);
        return;
    }
    int depth = 1;
    for (const Code* inner = &code;
         inner->body.size() == 1 && inner->body[0].as<For>() != nullptr && inner->body[0].as<For>()->parallel;
         inner = inner->body.data())
        ++depth;
    std::string pragma = "#pragma omp parallel for";
    if (depth > 1)
        pragma += " collapse(" + std::to_string(depth) + ")";
    for (const auto& [op, sum] : loop.threadSums)
        pragma += std::string(" reduction(") + symbolOf(op) + " : " + identifier(sum) + ")";
    line(pragma);
    inThreads_ = true;
    Printer::printLoop(code);
    inThreads_ = false;
}

void CPrinter::printDeclaration(const Declare& declaration, const Expr& first, const std::function<void()>& inside) {
    if (declaration.onHeap) {
        printOnHeap(declaration, inside);
    } else if (declaration.extents.empty()) {
        Printer::printDeclaration(declaration, first ? withPlainScalars({first, first}, explicitly).value : first,
                                  inside);
    } else {
        line(declarator(declaration) + " __attribute__((aligned(64)));");
        inside();
    }
}

std::string CPrinter::sizeOf(const Declare& declaration) {
    std::string bytes = "sizeof(" + typeName(declaration.type, declaration.lanes) + ")";
    for (const Expr& extent : declaration.extents)
        bytes += " * " + print(maximum(extent, integer(1)), Level::Atom);
    return bytes;
}

std::string CPrinter::rowsOf(const std::vector<Expr>& extents) {
    std::string rows;
    for (std::size_t axis = 1; axis < extents.size(); ++axis)
        rows += "[" + print(extents[axis]) + "]";
    return rows;
}

void CPrinter::printAllocation(const Declare& declaration, const std::string& target, const std::string& memory) {
    line(target + " = __builtin_malloc(" + sizeOf(declaration) + " + 63);");
    line("if (!" + memory + ") __builtin_abort();");
}

void CPrinter::printPointer(const Declare& declaration, const std::string& memory) {
    const std::string name = identifier(declaration.name);
    const std::string type = typeName(declaration.type, declaration.lanes);
    std::vector<Expr> extents = declaration.extents;
    for (Expr& extent : extents)
        extent = maximum(extent, integer(1));
    const std::string rows = rowsOf(extents);
    line(type + (rows.empty() ? " *" + name : " (*" + name + ")" + rows) + " = (__typeof__(" + name + "))" +
         alignedStartOf(memory) + ";");
}

std::string CPrinter::alignedStartOf(const std::string& memory) {
    return helper("ALIGNED", "#define $(address) (((__UINTPTR_TYPE__)(address) + 63) / 64 * 64)") + "(" + memory + ")";
}

void CPrinter::printOnHeap(const Declare& declaration, const std::function<void()>& inside) {
    const std::string name = identifier(declaration.name) + "_memory";
    const std::string memory = bind(name);
    printAllocation(declaration, "void *" + memory, memory);
    printPointer(declaration, memory);
    inside();
    line("__builtin_free(" + memory + ");");
    unbind(name);
}

void CPrinter::printAssignmentLine(const Do& action, const Stmt& assignment) {
    if (action.atomic) {
        bool plain = assignment.value->op != Op::Select;
        visit(assignment.value, [&](const Expr& expr) { plain = plain && !isNarrow(expr->type); });
        line(plain ? "#pragma omp atomic" : "#pragma omp critical");
    }
    Printer::printAssignmentLine(action, withPlainScalars(assignment, explicitly));
}

void CPrinter::printPrefetch(const Expr& cell) {
    line("__builtin_prefetch(&" + spellCell(cell) + ");");
}

} // namespace loopscope
