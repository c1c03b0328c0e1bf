// Copies libclang's cursors into plain trees, and smooths over what its C API leaves out.
#include "frontend/narrow_types.h"
#include "frontend/switches.h"
#include "frontend/unit.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace loopscope::frontend {
namespace {

using Kind = Node::Kind;

constexpr int deepestNesting = 400;

Node integerNode(std::int64_t value, const Span& span) {
    return {.kind = Kind::Integer, .span = span, .type = {.base = CType::Base::Number, .bytes = 4}, .value = value};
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
    CType typeOf(CXType declared) {
        CType result = plainTypeOf(declared);
        if (result.base != CType::Base::Struct)
            return result;
        CXType base = clang_getCanonicalType(declared);
        for (int level = 0; level < result.levels; ++level)
            base = innerOf(base);
        const CXCursor definition = clang_getTypeDeclaration(base);
        const auto [entry, isNew] = records_.try_emplace(definition);
        if (!isNew) {
            result.record = entry->second;
            return result;
        }
        Record& record = syntax_.records.emplace_back(Record{.span = unit_.spanOf(definition), .bytes = result.bytes});
        result.record = entry->second = &record;
        for (const CXCursor cursor : fieldsOf(base))
            record.fields.push_back(field(cursor));
        return result;
    }

    const Declaration* field(CXCursor cursor) {
        Declaration& result = syntax_.declarations.emplace_back();
        result.name = nameOf(cursor);
        result.order = std::ssize(syntax_.declarations);
        result.span = unit_.spanOf(cursor);
        result.type = typeOf(clang_getCursorType(cursor));
        result.offset = clang_Cursor_getOffsetOfField(cursor) / 8;
        readLevels(cursor, result);
        const auto isOpen = [](const Declaration::Level& level) { return !level.isPointer && level.extent.value <= 0; };
        if (clang_Cursor_isBitField(cursor) != 0 || std::ranges::any_of(result.levels, isOpen)) {
            result.type.base = CType::Base::Other;
            result.type.spelling = result.levels.empty() ? "bit-field" : "flexible array";
        }
        return &result;
    }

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
        const bool isFixed =
            result.storage == Declaration::Storage::StaticLocal && result.type.isConst && !result.isPointer();
        if ((result.storage == Declaration::Storage::Local || isFixed) && !isImplicit)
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
            putLoopsInBlocks(node);
        }
        if (node.kind == Kind::Unsupported && node.text.empty())
            node.text = unit_.firstTokenOf(cursor);
        --depth_;
        return node;
    }

    /// A nest is sought in blocks, also where it is the whole body of a loop or branch and has no braces.
    static void putLoopsInBlocks(Node& statement) {
        for (Node& child : statement.children) {
            if (statement.kind == Kind::Block || statement.kind == Kind::Case || !child.isLoop())
                continue;
            child = blockOf({child});
            child.span.begin = statement.span.begin;
        }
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
        case CXCursor_GNUNullExpr:
        case CXCursor_CXXNullPtrLiteralExpr: node = integerNode(0, node.span); return;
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
        case CXCursor_UnexposedExpr: return readUnexposed(cursor, node);
        case CXCursor_CompoundLiteralExpr:
            readChildren(cursor, node, Kind::Unsupported);
            if (node.type.isStruct())
                becomeChild(node);
            return;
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

    /// A silent conversion has one child, and `.x = 1` in an initialiser a reference to the field before it.
    void readUnexposed(CXCursor cursor, Node& node) {
        const std::vector<CXCursor> children = childrenOf(cursor);
        readChildren(cursor, node, Kind::Unsupported);
        if (children.size() == 1 && node.children.size() == 1) {
            node.kind = Kind::Conversion;
        } else if (children.size() == 2 && children[0].kind == CXCursor_MemberRef) {
            node.kind = Kind::Designated;
            node.text = nameOf(children[0]);
        }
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
        const auto value =
            isEnumerator || (!name.empty() && isPlainConstant(cursor)) ? evaluated(cursor).integer : std::nullopt;
        if (!value)
            return false;
        node.kind = Kind::Integer;
        node.value = *value;
        node.text = name;
        return true;
    }

    void readLiteral(CXCursor cursor, Node& node) const {
        const Constant constant = evaluated(cursor);
        if (!node.type.isNumber() || !constant.real)
            return;
        const std::string spelling = withWideSuffix(unit_.firstTokenOf(cursor));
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
        if (field.kind != CXCursor_FieldDecl || node.children.size() != 1)
            return;
        node.kind = Kind::Member;
        node.text = nameOf(field);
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
        if (node.type.isStruct() && copiesStruct(callee)) {
            node.kind = callee.kind == CXCursor_Constructor ? Kind::Conversion : Kind::Assign;
            for (int index = 0; index < clang_Cursor_getNumArguments(cursor); ++index)
                node.children.push_back(read(clang_Cursor_getArgument(cursor, index)));
            return;
        }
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
        case CXCursor_SwitchStmt:
            readChildren(cursor, node, declares(cursor) ? Kind::Unsupported : Kind::Switch);
            node = declares(cursor) ? node : ifChainOf(node).value_or(node);
            return;
        case CXCursor_DefaultStmt: node.children.emplace_back(); [[fallthrough]];
        case CXCursor_CaseStmt:
            readChildren(cursor, node, Kind::Case);
            if (node.children.size() != 2) // `case 1 ... 3` is still a label, which the chain must not pass over.
                node.children = {{.kind = Kind::Unsupported, .span = node.span, .type = node[0].type, .text = "case"},
                                 node.children.back()};
            return;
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
    std::unordered_map<CXCursor, const Record*, CursorKey, CursorKey> records_;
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
