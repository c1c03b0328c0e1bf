// Copies libclang's cursors into plain trees, and smooths over what its C API leaves out.
#include "frontend/unit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <unordered_map>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;

constexpr int deepestNesting = 400;

/// What a pointer points to or an array holds; invalid for other types.
CXType innerOf(CXType type) {
    return type.kind == CXType_Pointer ? clang_getPointeeType(type) : clang_getArrayElementType(type);
}

CType typeOf(CXType declared) {
    CType result;
    CXType type = clang_getCanonicalType(declared);
    bool isVolatile = false;
    for (;; type = innerOf(type), ++result.levels) {
        // The qualifiers of an array's elements sit on the array.
        result.isConst = type.kind != CXType_Pointer && (result.isConst || clang_isConstQualifiedType(type) != 0);
        isVolatile = isVolatile || clang_isVolatileQualifiedType(type) != 0;
        if (innerOf(type).kind == CXType_Invalid)
            break;
    }
    if (type.kind == CXType_Enum)
        type = clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
    const bool isUnsignedKind = type.kind >= CXType_Bool && type.kind <= CXType_ULongLong;
    const bool isInteger = isUnsignedKind || (type.kind >= CXType_Char_S && type.kind <= CXType_LongLong);
    const bool isReal = type.kind == CXType_Float || type.kind == CXType_Double;
    if (isInteger || isReal || type.kind == CXType_Record)
        result.bytes = clang_Type_getSizeOf(type);
    if (isVolatile || !(isInteger || isReal)) {
        result.spelling = (isVolatile ? "volatile " : "") + take(clang_getTypeSpelling(clang_getUnqualifiedType(type)));
        if (type.kind == CXType_Void)
            result.base = CType::Base::Void;
        else if (!isVolatile && clang_getTypeDeclaration(type).kind == CXCursor_StructDecl &&
                 clang_isPODType(type) != 0)
            result.base = CType::Base::Struct;
        return result;
    }
    result.base = type.kind == CXType_Bool ? CType::Base::Bool : CType::Base::Number;
    // In Type, each unsigned integer follows the signed one of its size.
    const auto integer = static_cast<Type>(static_cast<int>(signedOfBytes(result.bytes)) + isUnsignedKind);
    result.number = isInteger ? integer : type.kind == CXType_Float ? Type::F32 : Type::F64;
    return result;
}

struct Constant {
    std::optional<double> real;
    std::optional<std::int64_t> integer;
};

Constant evaluated(CXCursor cursor) {
    const std::unique_ptr<void, void (*)(CXEvalResult)> result(clang_Cursor_Evaluate(cursor), clang_EvalResult_dispose);
    const CXEvalResultKind kind = result ? clang_EvalResult_getKind(result.get()) : CXEval_UnExposed;
    if (kind == CXEval_Float)
        return {.real = clang_EvalResult_getAsDouble(result.get())};
    if (kind != CXEval_Int)
        return {};
    const std::int64_t value = clang_EvalResult_getAsLongLong(result.get());
    return {.real = static_cast<double>(value), .integer = value};
}

Node integerNode(std::int64_t value, const Span& span) {
    return {.kind = Kind::Integer, .span = span, .type = {.base = CType::Base::Number, .bytes = 4}, .value = value};
}

std::optional<Op> operatorOf(CXBinaryOperatorKind kind) {
    switch (kind) {
        // clang-format off
    case CXBinaryOperator_Mul: case CXBinaryOperator_MulAssign: return Op::Mul;
    case CXBinaryOperator_Div: case CXBinaryOperator_DivAssign: return Op::Div;
    case CXBinaryOperator_Rem: case CXBinaryOperator_RemAssign: return Op::Mod;
    case CXBinaryOperator_Add: case CXBinaryOperator_AddAssign: return Op::Add;
    case CXBinaryOperator_Sub: case CXBinaryOperator_SubAssign: return Op::Sub;
    case CXBinaryOperator_Shl: case CXBinaryOperator_ShlAssign: return Op::Shl;
    case CXBinaryOperator_Shr: case CXBinaryOperator_ShrAssign: return Op::Shr;
    case CXBinaryOperator_And: case CXBinaryOperator_AndAssign: return Op::BitAnd;
    case CXBinaryOperator_Xor: case CXBinaryOperator_XorAssign: return Op::BitXor;
    case CXBinaryOperator_Or: case CXBinaryOperator_OrAssign: return Op::BitOr;
    // clang-format on
    case CXBinaryOperator_LT: return Op::Lt;
    case CXBinaryOperator_GT: return Op::Gt;
    case CXBinaryOperator_LE: return Op::Le;
    case CXBinaryOperator_GE: return Op::Ge;
    case CXBinaryOperator_EQ: return Op::Eq;
    case CXBinaryOperator_NE: return Op::Ne;
    case CXBinaryOperator_LAnd: return Op::And;
    case CXBinaryOperator_LOr: return Op::Or;
    default: return std::nullopt;
    }
}

std::vector<CXCursor> codeUnder(CXCursor cursor) {
    std::vector<CXCursor> children = childrenOf(cursor);
    std::erase_if(children, [](CXCursor child) {
        return clang_isExpression(child.kind) == 0 && clang_isStatement(child.kind) == 0;
    });
    return children;
}

/// The expressions between a declaration's brackets, outermost first, those of its typedef too.
std::vector<CXCursor> extentsUnder(CXCursor declaration) {
    const CXCursor initialiser = clang_Cursor_getVarDeclInitializer(declaration);
    std::vector<CXCursor> children = childrenOf(declaration);
    if (clang_Cursor_isNull(initialiser) == 0 && !children.empty())
        children.pop_back();
    std::vector<CXCursor> extents;
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
        const CXCursor referenced = clang_getCursorReferenced(*child);
        if (clang_isExpression(child->kind) != 0)
            extents.push_back(*child);
        else if (child->kind == CXCursor_TypeRef && referenced.kind == CXCursor_TypedefDecl)
            std::ranges::copy(extentsUnder(referenced), std::back_inserter(extents));
    }
    return extents;
}

class SyntaxReader {
public:
    SyntaxReader(const Unit& unit, Syntax& syntax) : unit_(unit), syntax_(syntax) {}

    const Function* function(CXCursor definition) {
        const auto [entry, isNew] = functions_.try_emplace(definition);
        if (!isNew)
            return entry->second;
        Function& result = syntax_.functions.emplace_back();
        entry->second = &result;
        result.name = nameOf(definition);
        result.span = unit_.spanOf(definition);
        result.result = typeOf(clang_getCursorResultType(definition));
        for (int index = 0; index < clang_Cursor_getNumArguments(definition); ++index)
            result.parameters.push_back(variable(clang_Cursor_getArgument(definition, index)));
        if (const std::vector<CXCursor> code = codeUnder(definition); !code.empty())
            result.body = read(code.back());
        return &result;
    }

private:
    const Declaration* variable(CXCursor cursor) {
        const auto [entry, isNew] = variables_.try_emplace(clang_getCanonicalCursor(cursor));
        if (!isNew)
            return entry->second;
        if (const CXCursor definition = clang_getCursorDefinition(cursor); clang_Cursor_isNull(definition) == 0)
            cursor = definition;
        Declaration& result = syntax_.declarations.emplace_back();
        entry->second = &result;
        result.name = nameOf(cursor);
        result.order = std::ssize(syntax_.declarations);
        result.span = unit_.spanOf(cursor);
        result.type = typeOf(clang_getCursorType(cursor));
        if (cursor.kind == CXCursor_ParmDecl)
            result.storage = Declaration::Storage::Parameter;
        else if (clang_getCursorLinkage(cursor) != CXLinkage_NoLinkage)
            result.storage = Declaration::Storage::Global;
        else if (clang_Cursor_hasVarDeclGlobalStorage(cursor) == 1)
            result.storage = Declaration::Storage::StaticLocal;
        readLevels(cursor, result);
        const CXCursor initialiser = clang_Cursor_getVarDeclInitializer(cursor);
        if (clang_Cursor_isNull(initialiser) != 0)
            return &result;
        if (result.type.isNumber()) {
            const Constant constant = evaluated(cursor);
            result.initialValue = constant.real;
            result.initialInteger = constant.integer;
        }
        // In C++ a plain struct without an initialiser has a call of its trivial constructor.
        const bool isImplicit = result.type.base == CType::Base::Struct && initialiser.kind == CXCursor_CallExpr &&
                                clang_Cursor_getNumArguments(initialiser) == 0;
        if (result.storage == Declaration::Storage::Local && !isImplicit)
            result.initialiser = read(initialiser);
        return &result;
    }

    void readLevels(CXCursor cursor, Declaration& result) {
        if (result.type.levels == 0)
            return;
        const CXType declared = clang_getCursorType(cursor);
        result.isRestrict = take(clang_getTypeSpelling(declared)).find("restrict") != std::string::npos;
        std::vector<CXType> types{clang_getCanonicalType(declared)};
        while (std::ssize(types) < result.type.levels)
            types.push_back(innerOf(types.back()));
        const auto isSized = [](CXType type) {
            return type.kind == CXType_ConstantArray || type.kind == CXType_VariableArray;
        };
        const std::vector<CXCursor> extents = extentsUnder(cursor);
        const bool extentsMatch = std::ranges::count_if(types, isSized) == std::ssize(extents);
        std::size_t next = 0;
        for (const CXType type : types) {
            Declaration::Level level{.isPointer = type.kind == CXType_Pointer ||
                                                  (result.levels.empty() && cursor.kind == CXCursor_ParmDecl)};
            if (type.kind == CXType_ConstantArray)
                level.extent = integerNode(clang_getArraySize(type), result.span);
            else if (type.kind == CXType_VariableArray && extentsMatch)
                level.extent = read(extents[next]);
            next += isSized(type);
            result.levels.push_back(std::move(level));
        }
    }

    Node read(CXCursor cursor) {
        Node node{.kind = Kind::Unsupported, .span = unit_.spanOf(cursor)};
        if (++depth_ > deepestNesting)
            refuse(node.span, message("The code is nested more than %1 levels deep.", deepestNesting));
        if (clang_isExpression(cursor.kind) != 0) {
            node.type = typeOf(clang_getCursorType(cursor));
            readExpression(cursor, node);
        } else {
            readStatement(cursor, node);
        }
        if (node.kind == Kind::Unsupported && node.text.empty())
            node.text = unit_.firstTokenOf(cursor);
        --depth_;
        return node;
    }

    void readChildren(CXCursor cursor, Node& node, Kind kind) {
        node.kind = kind;
        for (const CXCursor child : codeUnder(cursor))
            node.children.push_back(read(child));
    }

    static void becomeChild(Node& node) {
        Node child = std::move(node.children.back());
        node = std::move(child);
    }

    void readExpression(CXCursor cursor, Node& node) {
        if (readNamedConstant(cursor, node))
            return;
        switch (cursor.kind) {
        case CXCursor_IntegerLiteral:
        case CXCursor_CharacterLiteral:
        case CXCursor_CXXBoolLiteralExpr:
        case CXCursor_FloatingLiteral: return readLiteral(cursor, node);
        case CXCursor_UnaryExpr:
            if (const auto size = evaluated(cursor).integer) {
                node.value = *size;
                return readChildren(cursor, node, Kind::SizeOf);
            }
            break;
        case CXCursor_DeclRefExpr:
            if (const CXCursor target = clang_getCursorReferenced(cursor);
                target.kind == CXCursor_VarDecl || target.kind == CXCursor_ParmDecl) {
                node.kind = Kind::Variable;
                node.variable = variable(target);
            }
            return;
        case CXCursor_ParenExpr: {
            const Span whole = node.span;
            readChildren(cursor, node, Kind::Unsupported);
            becomeChild(node);
            node.span = whole;
            return;
        }
        case CXCursor_UnexposedExpr:
            return readChildren(cursor, node, codeUnder(cursor).size() == 1 ? Kind::Conversion : Kind::Unsupported);
        case CXCursor_CStyleCastExpr:
        case CXCursor_CXXStaticCastExpr:
        case CXCursor_CXXFunctionalCastExpr:
            readChildren(cursor, node, Kind::Cast);
            node.children.erase(node.children.begin(), node.children.end() - 1);
            return;
        case CXCursor_ArraySubscriptExpr:
            readChildren(cursor, node, Kind::Subscript);
            if (node[1].type.levels > 0)
                std::swap(node.children[0], node.children[1]);
            return;
        case CXCursor_MemberRefExpr: return readMember(cursor, node);
        case CXCursor_UnaryOperator: return readUnary(cursor, node);
        case CXCursor_BinaryOperator:
        case CXCursor_CompoundAssignOperator: return readBinary(cursor, node);
        case CXCursor_ConditionalOperator: return readChildren(cursor, node, Kind::Choice);
        case CXCursor_CallExpr: return readCall(cursor, node);
        case CXCursor_InitListExpr: return readChildren(cursor, node, Kind::List);
        case CXCursor_StmtExpr: return readChildren(cursor, node, Kind::BlockValue);
        default: break;
        }
        readChildren(cursor, node, Kind::Unsupported);
    }

    bool readNamedConstant(CXCursor cursor, Node& node) const {
        const bool isName = cursor.kind == CXCursor_DeclRefExpr;
        if (!node.type.isInteger() ||
            !(isName || cursor.kind == CXCursor_IntegerLiteral || cursor.kind == CXCursor_ParenExpr))
            return false;
        std::string name = isName ? "" : unit_.atomicMacroAt(node.span);
        const bool isEnumerator = isName && clang_getCursorReferenced(cursor).kind == CXCursor_EnumConstantDecl;
        if (isEnumerator && !unit_.isCpp()) // In C++ it may need the name of its scope.
            name = nameOf(cursor);
        const auto value = isEnumerator || (!name.empty() && isPlainConstant(cursor)) ? evaluated(cursor).integer
                                                                                      : std::nullopt;
        if (!value)
            return false;
        node.kind = Kind::Integer;
        node.value = *value;
        node.text = name;
        return true;
    }

    /// Whether it names no variable and has no floating part, so that every compiler takes it in a static assertion.
    static bool isPlainConstant(CXCursor cursor) {
        if (cursor.kind == CXCursor_DeclRefExpr)
            return clang_getCursorReferenced(cursor).kind == CXCursor_EnumConstantDecl;
        return cursor.kind != CXCursor_FloatingLiteral && std::ranges::all_of(codeUnder(cursor), isPlainConstant);
    }

    void readLiteral(CXCursor cursor, Node& node) const {
        const Constant constant = evaluated(cursor);
        if (!node.type.isNumber() || !constant.real)
            return;
        const std::string spelling = unit_.firstTokenOf(cursor);
        const auto consistsOf = [&](const char* letters) {
            return !spelling.empty() && spelling.find_first_not_of(letters) == std::string::npos;
        };
        if (constant.integer) {
            node.kind = Kind::Integer;
            node.value = *constant.integer;
            // Binary literals and the suffix LL are not OpenCL.
            if (node.type.bytes == 4 && (consistsOf("0123456789uU") || spelling.starts_with("0x")))
                node.text = consistsOf("0123456789abcdefABCDEFxuU") ? spelling : "";
            return;
        }
        node.kind = Kind::Real;
        node.text = consistsOf("0123456789abcdefABCDEFxXpP.+-")
                        ? spelling
                        : fmt::format("{:a}{}", *constant.real, node.type.number == Type::F32 ? "f" : "");
    }

    void readMember(CXCursor cursor, Node& node) {
        readChildren(cursor, node, Kind::Unsupported);
        const CXCursor field = clang_getCursorReferenced(cursor);
        if (field.kind != CXCursor_FieldDecl || clang_Cursor_isBitField(field) != 0 || node.children.size() != 1 ||
            node[0].type.base != CType::Base::Struct)
            return;
        node.kind = Kind::Member;
        node.text = nameOf(field);
        node.value = clang_Cursor_getOffsetOfField(field) / 8;
        if (node[0].type.levels > 0) {
            Node pointee{.kind = Kind::Subscript, .span = node.span, .type = node[0].type};
            pointee.type.levels = 0;
            pointee.children = {node[0], integerNode(0, node.span)};
            node.children = {std::move(pointee)};
        }
    }

    void readUnary(CXCursor cursor, Node& node) {
        readChildren(cursor, node, Kind::Unary);
        const auto withSecondOperand = [&](Kind kind, Op op, int operand) {
            node.kind = kind;
            node.op = op;
            node.children.push_back(integerNode(operand, node.span));
        };
        switch (clang_getCursorUnaryOperatorKind(cursor)) {
        case CXUnaryOperator_PostInc: return withSecondOperand(Kind::PostUpdate, Op::Add, 1);
        case CXUnaryOperator_PostDec: return withSecondOperand(Kind::PostUpdate, Op::Sub, 1);
        case CXUnaryOperator_PreInc: return withSecondOperand(Kind::Update, Op::Add, 1);
        case CXUnaryOperator_PreDec: return withSecondOperand(Kind::Update, Op::Sub, 1);
        case CXUnaryOperator_Deref: return withSecondOperand(Kind::Subscript, Op::Add, 0);
        case CXUnaryOperator_AddrOf: node.kind = Kind::Address; break;
        case CXUnaryOperator_Minus: node.op = Op::Neg; break;
        case CXUnaryOperator_Not: node.op = Op::BitNot; break;
        case CXUnaryOperator_LNot: node.op = Op::Not; break;
        case CXUnaryOperator_Plus:
        case CXUnaryOperator_Extension: becomeChild(node); break;
        default: node.kind = Kind::Unsupported;
        }
    }

    void readBinary(CXCursor cursor, Node& node) {
        const CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(cursor);
        readChildren(cursor, node, Kind::Unsupported);
        if (const auto op = operatorOf(kind)) {
            node.op = *op;
            node.kind = cursor.kind == CXCursor_BinaryOperator ? Kind::Binary : Kind::Update;
        } else if (kind == CXBinaryOperator_Assign || kind == CXBinaryOperator_Comma) {
            node.kind = kind == CXBinaryOperator_Assign ? Kind::Assign : Kind::Comma;
        }
    }

    void readCall(CXCursor cursor, Node& node) {
        const CXCursor callee = clang_getCursorReferenced(cursor);
        node.kind = Kind::Call;
        node.text = nameOf(cursor);
        if (callee.kind != CXCursor_FunctionDecl) {
            if (node.text.empty())
                node.text = unit_.firstTokenOf(cursor);
            return readChildren(cursor, node, Kind::Call);
        }
        for (int index = 0; index < clang_Cursor_getNumArguments(cursor); ++index) {
            const CXCursor argument = clang_Cursor_getArgument(cursor, index);
            node.children.push_back(read(argument));
            if (node.children.back().type.isNumber())
                node.children.back().constant = evaluated(argument).real;
        }
        const CXCursor definition = clang_getCursorDefinition(callee);
        if (clang_Cursor_isNull(definition) != 0 || isInSystemHeader(definition))
            node.kind = Kind::LibraryCall;
        else if (clang_Cursor_isVariadic(definition) == 0 &&
                 clang_Cursor_isNull(clang_getSpecializedCursorTemplate(definition)) != 0 &&
                 clang_Cursor_getNumArguments(definition) == std::ssize(node.children))
            node.helper = function(definition);
    }

    void readStatement(CXCursor cursor, Node& node) {
        switch (cursor.kind) {
        case CXCursor_NullStmt: node.kind = Kind::Empty; return;
        case CXCursor_CompoundStmt: return readChildren(cursor, node, Kind::Block);
        case CXCursor_DeclStmt: return readDeclarations(cursor, node);
        case CXCursor_ForStmt: return readFor(cursor, node);
        case CXCursor_WhileStmt: return readChildren(cursor, node, declares(cursor) ? Kind::Unsupported : Kind::While);
        case CXCursor_DoStmt: return readChildren(cursor, node, Kind::DoWhile);
        case CXCursor_ContinueStmt: node.kind = Kind::Continue; return;
        case CXCursor_BreakStmt: node.kind = Kind::Break; return;
        case CXCursor_GotoStmt:
        case CXCursor_IndirectGotoStmt: node.kind = Kind::Goto; return;
        case CXCursor_ReturnStmt: return readChildren(cursor, node, Kind::Return);
        case CXCursor_SwitchStmt: return readChildren(cursor, node, Kind::Switch);
        case CXCursor_IfStmt:
            readChildren(cursor, node, Kind::If);
            if (declares(cursor) || hasStartStatement(node))
                node.kind = Kind::Unsupported;
            else
                node.children.resize(3);
            return;
        case CXCursor_LabelStmt:     // High-level synthesis code names its loops so.
        case CXCursor_UnexposedStmt: // A loop under `#pragma unroll`.
            readChildren(cursor, node, Kind::Unsupported);
            if (!node.children.empty() && node.children.back().isLoop()) {
                const std::size_t begin = node.span.begin;
                becomeChild(node);
                node.span.begin = cursor.kind == CXCursor_LabelStmt ? begin : node.span.begin;
            }
            return;
        default: return readChildren(cursor, node, Kind::Unsupported);
        }
    }

    /// C++ can declare a variable in a condition.
    static bool declares(CXCursor cursor) {
        return std::ranges::any_of(childrenOf(cursor), [](CXCursor child) { return child.kind == CXCursor_VarDecl; });
    }

    /// `if (start; condition)` of C++.
    bool hasStartStatement(const Node& node) const {
        const FileTokens& file = unit_.tokensOf(node.span.file);
        const auto after = file.between(node[0].span.end);
        return unit_.isCpp() && (node[0].kind == Kind::Declarations || (!after.empty() && after.front().text == ";" &&
                                                                        after.front().begin < node[1].span.begin));
    }

    void readDeclarations(CXCursor cursor, Node& node) {
        node.kind = Kind::Declarations;
        for (const CXCursor child : childrenOf(cursor)) {
            if (child.kind != CXCursor_VarDecl) {
                for (const std::string& name : namesDeclaredBy(child))
                    node.children.push_back({.kind = Kind::DeclareType, .span = node.span, .text = name});
                continue;
            }
            Node declare{.kind = Kind::Declare, .span = unit_.spanOf(child), .variable = variable(child)};
            for (const Declaration::Level& level : declare.variable->levels)
                declare.children.push_back(level.extent);
            declare.children.push_back(declare.variable->initialiser);
            node.children.push_back(std::move(declare));
        }
    }

    /// libclang omits the parts that are missing, so the semicolons must tell which is which.
    void readFor(CXCursor cursor, Node& node) {
        readChildren(cursor, node, declares(cursor) ? Kind::Unsupported : Kind::For);
        if (node.children.size() == 4)
            return;
        std::vector<std::size_t> semicolons;
        const auto header = unit_.tokensOf(node.span.file).between(node.span.begin, node.children.back().span.begin);
        for (const Token& token : header)
            if (token.text == ";")
                semicolons.push_back(token.begin);
        if (semicolons.size() != 2) {
            node.kind = Kind::Unsupported;
            return;
        }
        std::vector<Node> parts(4);
        for (Node& child : node.children) {
            const auto part = std::ranges::lower_bound(semicolons, child.span.begin) - semicolons.begin();
            parts[&child == &node.children.back() ? 3 : part] = std::move(child);
        }
        node.children = std::move(parts);
    }

    struct CursorKey {
        std::size_t operator()(CXCursor cursor) const { return clang_hashCursor(cursor); }
        bool operator()(CXCursor a, CXCursor b) const { return clang_equalCursors(a, b) != 0; }
    };

    const Unit& unit_;
    Syntax& syntax_;
    std::unordered_map<CXCursor, const Function*, CursorKey, CursorKey> functions_;
    std::unordered_map<CXCursor, const Declaration*, CursorKey, CursorKey> variables_;
    int depth_ = 0;
};

} // namespace

Syntax readSyntax(const Unit& unit) {
    Syntax syntax;
    SyntaxReader reader(unit, syntax);
    for (const CXCursor cursor : unit.declarations())
        if (cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor) != 0 &&
            unit.spanOf(cursor).file == unit.mainFile())
            reader.function(cursor);
    return syntax;
}

} // namespace loopscope::frontend
