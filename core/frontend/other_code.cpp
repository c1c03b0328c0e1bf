#include "frontend/other_code.h"

#include "frontend/library.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

/// Adds the declaration and those of its parts that can bring in code.
void addSuspects(CXCursor declaration, std::vector<CXCursor>& suspects) {
    suspects.push_back(declaration);
    const auto collect = [](CXCursor part, CXCursor, CXClientData list) {
        if (clang_isAttribute(part.kind) != 0 || part.kind == CXCursor_GCCAsmStmt || part.kind == CXCursor_CallExpr ||
            part.kind == CXCursor_FunctionDecl ||
            (part.kind == CXCursor_DeclRefExpr && clang_getCursorReferenced(part).kind == CXCursor_FunctionDecl))
            static_cast<std::vector<CXCursor>*>(list)->push_back(part);
        return CXChildVisit_Recurse;
    };
    clang_visitChildren(declaration, collect, &suspects);
}

/// "cleanup" for `__cleanup__`.
std::string firstWordOf(const Unit& unit, CXCursor cursor) {
    std::string word = unit.firstTokenOf(cursor);
    word.erase(word.find_last_not_of('_') + 1);
    return word.erase(0, word.find_first_not_of('_'));
}

void check(const Unit& unit, CXCursor suspect, const std::function<bool(const std::string&)>& mayUse) {
    static const std::set<std::string> attributes{"alias", "cleanup", "constructor", "destructor",
                                                  "ifunc", "section", "weakref"};
    const auto forbid = [&](const Message& what) {
        refuse(unit.spanOf(suspect), message("Loopscope runs only the loop nest, and %1 could run other code.", what));
    };
    if (suspect.kind == CXCursor_GCCAsmStmt || suspect.kind == CXCursor_AsmLabelAttr ||
        (suspect.kind == CXCursor_UnexposedDecl && firstWordOf(unit, suspect) == "asm"))
        forbid(verbatim("asm"));
    if (clang_isAttribute(suspect.kind) != 0 && attributes.contains(firstWordOf(unit, suspect)))
        forbid(message("the attribute %1", firstWordOf(unit, suspect)));
    if (suspect.kind == CXCursor_DeclRefExpr && !mayUse(nameOf(suspect)))
        forbid(message("the use of %1", nameOf(suspect)));
    if (suspect.kind == CXCursor_CallExpr && unit.language() == Language::C)
        if (const CXCursor callee = clang_getCursorReferenced(suspect);
            callee.kind != CXCursor_FunctionDecl && callee.kind != CXCursor_Constructor && !copiesStruct(callee))
            forbid(message("a call through a pointer"));
}

} // namespace

void refuseOtherCode(const Unit& unit, const std::vector<Span>& spans, const std::set<std::string>& helpers) {
    const auto isQuoted = [&](CXCursor cursor) {
        const Span place = unit.spanOf(cursor);
        return std::ranges::any_of(spans, [&](const Span& span) {
            return span.file == place.file && place.begin < span.end &&
                   span.begin < std::max(place.end, place.begin + 1);
        });
    };
    std::vector<CXCursor> suspects;
    for (const CXCursor declaration : unit.declarations())
        if (isQuoted(declaration))
            addSuspects(declaration, suspects);
    // Clang's <tgmath.h> picks types with functions that are never called.
    const auto mayUse = [&](const std::string& name) {
        return helpers.contains(name) || isKnownFunction(name) || name.starts_with("__tg_promote");
    };
    for (const CXCursor suspect : suspects)
        if (isQuoted(suspect))
            check(unit, suspect, mayUse);
}

void refuseOtherOpenClCode(const Unit& unit) {
    std::vector<CXCursor> suspects;
    for (const CXCursor declaration : unit.declarations())
        addSuspects(declaration, suspects);
    // A driver that runs on the CPU would look for these in the C library.
    std::set<std::string> undefined;
    for (const CXCursor suspect : suspects)
        if (suspect.kind == CXCursor_FunctionDecl && clang_Cursor_isNull(clang_getCursorDefinition(suspect)) != 0)
            undefined.insert(nameOf(suspect));
    for (const CXCursor suspect : suspects)
        check(unit, suspect, [&](const std::string& name) { return !undefined.contains(name); });
}

} // namespace loopscope::frontend
