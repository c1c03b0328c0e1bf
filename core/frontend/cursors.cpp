#include "frontend/cursors.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

bool hasChild(CXCursor cursor, CXCursorKind kind) {
    return std::ranges::count(childrenOf(cursor), kind, &CXCursor::kind) > 0;
}

bool isPlainStruct(CXType type) {
    const CXCursor declaration = clang_getTypeDeclaration(type);
    return declaration.kind == CXCursor_StructDecl && clang_isPODType(type) != 0 &&
           !hasChild(declaration, CXCursor_CXXBaseSpecifier);
}

/// libclang has no kind for `__bf16`, and gives OpenCL's `half`, whose arithmetic differs, the kind of `__fp16`.
std::optional<Type> narrowTypeOf(CXType type) {
    if (type.kind == CXType_Float16)
        return Type::F16;
    if (type.kind != CXType_Half && type.kind != CXType_BFloat16 && type.kind != CXType_Unexposed)
        return std::nullopt;
    const std::string spelling = take(clang_getTypeSpelling(clang_getUnqualifiedType(type)));
    return spelling == "__bf16" ? Type::BF16 : spelling == "__fp16" ? std::optional(Type::F16) : std::nullopt;
}

} // namespace

std::string take(CXString string) {
    const char* letters = clang_getCString(string);
    std::string text = letters != nullptr ? letters : "";
    clang_disposeString(string);
    return text;
}

std::string nameOf(CXCursor cursor) {
    return take(clang_getCursorSpelling(cursor));
}

std::vector<CXCursor> childrenOf(CXCursor cursor) {
    std::vector<CXCursor> children;
    const auto collect = [](CXCursor child, CXCursor, CXClientData list) {
        static_cast<std::vector<CXCursor>*>(list)->push_back(child);
        return CXChildVisit_Continue;
    };
    clang_visitChildren(cursor, collect, &children);
    return children;
}

bool isInSystemHeader(CXCursor cursor) {
    return clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)) != 0;
}

std::vector<std::string> namesDeclaredBy(CXCursor cursor) {
    std::vector<std::string> names{nameOf(cursor)};
    if (cursor.kind == CXCursor_EnumDecl)
        for (const CXCursor enumerator : childrenOf(cursor))
            names.push_back(nameOf(enumerator));
    return names;
}

CXType innerOf(CXType type) {
    return type.kind == CXType_Pointer ? clang_getPointeeType(type) : clang_getArrayElementType(type);
}

CType plainTypeOf(CXType declared) {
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
    result.storedAs = narrowTypeOf(type);
    const bool isReal = type.kind == CXType_Float || type.kind == CXType_Double || result.storedAs;
    if (isInteger || isReal || type.kind == CXType_Record)
        result.bytes = clang_Type_getSizeOf(type);
    if (isVolatile || !(isInteger || isReal)) {
        result.spelling = (isVolatile ? "volatile " : "") + take(clang_getTypeSpelling(clang_getUnqualifiedType(type)));
        result.isUnion = !isVolatile && clang_getTypeDeclaration(type).kind == CXCursor_UnionDecl;
        if (type.kind == CXType_Void)
            result.base = CType::Base::Void;
        else if (!isVolatile && isPlainStruct(type))
            result.base = CType::Base::Struct;
        return result;
    }
    result.base = type.kind == CXType_Bool ? CType::Base::Bool : CType::Base::Number;
    // In Type, each unsigned integer follows the signed one of its size.
    const auto integer = static_cast<Type>(static_cast<int>(signedOfBytes(result.bytes)) + isUnsignedKind);
    result.number = isInteger ? integer : type.kind == CXType_Double ? Type::F64 : Type::F32;
    return result;
}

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

std::vector<CXCursor> fieldsOf(CXType record) {
    std::vector<CXCursor> fields;
    const auto collect = [](CXCursor field, CXClientData list) {
        static_cast<std::vector<CXCursor>*>(list)->push_back(field);
        return CXVisit_Continue;
    };
    clang_Type_visitFields(record, collect, &fields);
    return fields;
}

bool isPlainConstant(CXCursor cursor) {
    if (cursor.kind == CXCursor_DeclRefExpr)
        return clang_getCursorReferenced(cursor).kind == CXCursor_EnumConstantDecl;
    return cursor.kind != CXCursor_FloatingLiteral && std::ranges::all_of(codeUnder(cursor), isPlainConstant);
}

bool declares(CXCursor statement) {
    return hasChild(statement, CXCursor_VarDecl);
}

bool copiesStruct(CXCursor callee) {
    return clang_CXXMethod_isDefaulted(callee) != 0 &&
           (clang_CXXConstructor_isCopyConstructor(callee) != 0 ||
            clang_CXXConstructor_isMoveConstructor(callee) != 0 || nameOf(callee) == "operator=");
}

} // namespace loopscope::frontend
