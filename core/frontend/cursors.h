// What libclang tells of a single cursor or type, in the front end's own terms.
#pragma once

#include "frontend/syntax.h"

#include <clang-c/Index.h>

namespace loopscope::frontend {

/// Takes over a string from libclang.
std::string take(CXString string);
std::string nameOf(CXCursor cursor);
bool isInSystemHeader(CXCursor cursor);

std::vector<CXCursor> childrenOf(CXCursor cursor);
/// The children that are expressions or statements.
std::vector<CXCursor> codeUnder(CXCursor cursor);
/// The expressions between a declaration's brackets, outermost first, those of its typedef too.
std::vector<CXCursor> extentsUnder(CXCursor declaration);
/// The names that a declaration brings into its scope, those of enumerators too.
std::vector<std::string> namesDeclaredBy(CXCursor cursor);
/// C++ can declare a variable in a condition.
bool declares(CXCursor statement);
/// Whether it is a constructor or an assignment that C++ writes by itself, to copy a struct.
bool copiesStruct(CXCursor callee);

/// What a pointer points to or an array holds; invalid for other types.
CXType innerOf(CXType type);
/// All but its `record`.
CType plainTypeOf(CXType declared);
std::vector<CXCursor> fieldsOf(CXType record);

struct Constant {
    std::optional<double> real;
    std::optional<std::int64_t> integer;
};

Constant evaluated(CXCursor cursor);
/// Whether it names no variable and has no floating part, so that every compiler takes it in a static assertion.
bool isPlainConstant(CXCursor cursor);
/// That of `a + b` and of `a += b` alike.
std::optional<Op> operatorOf(CXBinaryOperatorKind kind);

} // namespace loopscope::frontend
