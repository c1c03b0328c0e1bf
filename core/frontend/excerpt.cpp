#include "frontend/excerpt.h"

#include "frontend/narrow_types.h"
#include "frontend/other_code.h"

#include <algorithm>

namespace loopscope::frontend {
namespace {

/// What C++ has built in, or finds in headers of its own.
constexpr const char* cppInC = R"(#include <float.h>
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <tgmath.h>
#undef I
#undef complex
#define abs(x) _Generic((x) + 0, float: fabsf, double: fabs, int: abs, default: llabs)(x)
#define loopscope_min(T, a, b) ({ T loopscope_a = (a), loopscope_b = (b); loopscope_b < loopscope_a ? loopscope_b : loopscope_a; })
#define loopscope_max(T, a, b) ({ T loopscope_a = (a), loopscope_b = (b); loopscope_a < loopscope_b ? loopscope_b : loopscope_a; })
#define loopscope_any_min(a, b) ({ __auto_type loopscope_a = (a); __auto_type loopscope_b = (b); loopscope_b < loopscope_a ? loopscope_b : loopscope_a; })
#define loopscope_any_max(a, b) ({ __auto_type loopscope_a = (a); __auto_type loopscope_b = (b); loopscope_a < loopscope_b ? loopscope_b : loopscope_a; })
#define loopscope_clamp(T, a, low, high) loopscope_min(T, loopscope_max(T, a, low), high)
#define loopscope_any_clamp(a, low, high) loopscope_any_min(loopscope_any_max(a, low), high)
)";

/// The position of the bracket that closes the one at `at`, or of the last token.
std::size_t closing(std::span<const Token> tokens, std::size_t at, const char* close) {
    const std::string& open = tokens[at].text;
    for (int depth = 0; at + 1 < tokens.size(); ++at) {
        depth += (tokens[at].text == open) - (tokens[at].text == close);
        if (depth == 0)
            break;
    }
    return at;
}

bool hasWord(std::span<const Token> tokens, const char* word) {
    return std::ranges::count(tokens, word, &Token::text) > 0;
}

/// From "NAME=VALUE" or "NAME".
std::string defineLineOf(std::string define) {
    std::ranges::replace_if(define, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    const std::size_t equals = define.find('=');
    return "#define " + (equals == std::string::npos ? define + " 1" : define.replace(equals, 1, " ")) + "\n";
}

bool isFeatureMacro(const std::string& name) {
    return name == "NDEBUG" || name.starts_with("__STDC_WANT_") || name == "_FILE_OFFSET_BITS" ||
           name == "_TIME_BITS" || (name.starts_with('_') && name.ends_with("_SOURCE"));
}

/// The alignment to which a pragma holds the fields of the structs in a declaration, or 0. It is found from the layout,
/// as the pragma may come from a macro or another header.
long long packingIn(CXCursor declaration) {
    const long long own = clang_Type_getAlignOf(clang_getCursorType(declaration));
    for (const CXCursor part : childrenOf(declaration)) {
        if (part.kind == CXCursor_PackedAttr)
            return 0;
        if (part.kind == CXCursor_FieldDecl && clang_Type_getAlignOf(clang_getCursorType(part)) > own &&
            std::ranges::count(childrenOf(part), CXCursor_PackedAttr, &CXCursor::kind) == 0)
            return own;
        if (const long long inner = packingIn(part); inner > 0)
            return inner;
    }
    return 0;
}

} // namespace

Excerpter::Excerpter(const Unit& unit, const ReadOptions& options, std::size_t offset)
    : unit_(unit), options_(options) {
    bool isLate = false;
    collect(unit.mainFile(), offset, isLate);
}

std::string Excerpter::quote(const Span& span) {
    quoted_.push_back(span);
    const auto tokens = unit_.tokensOf(span.file).between(span.begin, span.end);
    for (const Token& token : tokens)
        needed_.insert(token.text);
    return spell(tokens, span.file, false);
}

void Excerpter::collect(CXFile file, std::size_t offset, bool& isLate) {
    if (!visited_.insert(file).second)
        return;
    const FileTokens& tokens = unit_.tokensOf(file);
    std::multimap<std::size_t, Piece> own;
    for (const CXCursor cursor : unit_.declarations()) {
        const bool isType = cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl ||
                            cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_EnumDecl;
        const Span span = unit_.spanOf(cursor);
        if (span.file == file && cursor.kind == CXCursor_VarDecl)
            own.emplace(unit_.widened(span).end, Piece{.kind = Piece::Kind::Global, .names = {nameOf(cursor)}});
        if (span.file != file || !(isType || cursor.kind == CXCursor_FunctionDecl))
            continue;
        const Span whole = unit_.widened(span);
        own.emplace(whole.begin, Piece{isType ? Piece::Kind::Type : Piece::Kind::Function, namesDeclaredBy(cursor),
                                       tokens.between(whole.begin, whole.end), file, cursor});
    }
    for (const Directive& directive : tokens.directives) {
        const std::string word = directive.word(0);
        if (CXFile included = unit_.includedBy(file, directive))
            own.emplace(directive.begin(), Piece{.kind = Piece::Kind::Header, .file = included});
        else if (!directive.skipped && (word == "define" || word == "undef"))
            own.emplace(directive.begin(),
                        Piece{.names = {directive.word(1)}, .tokens = directive.tokens, .file = file});
    }
    for (auto& [begin, piece] : own) {
        isLate = isLate || (file == unit_.mainFile() && begin > offset);
        piece.isLate = isLate;
        if (piece.kind != Piece::Kind::Header)
            pieces_.push_back(std::move(piece));
        else if (!unit_.isSystemFile(piece.file))
            collect(piece.file, offset, isLate);
    }
}

void Excerpter::markNeeded(const std::set<std::string>& helpers) {
    for (bool grew = true; std::exchange(grew, false);) {
        for (Piece& piece : pieces_) {
            // Pasted tokens can name any macro.
            const bool isWanted =
                piece.kind == Piece::Kind::Function
                    ? helpers.contains(piece.names[0]) || (needs(piece.names[0]) && isLinkedIn(piece))
                    : std::ranges::any_of(piece.names, [&](const std::string& name) { return needs(name); }) ||
                          (piece.kind == Piece::Kind::Macro && needs("##"));
            if (!isWanted || std::exchange(piece.isNeeded, true))
                continue;
            for (const Token& token : piece.tokens)
                needed_.insert(token.text);
            grew = true;
        }
        for (const std::string& define : options_.defines) {
            if (!needs(define.substr(0, define.find_first_of("=("))) && !needs("##"))
                continue;
            for (std::size_t at = 0; at < define.size();) {
                const std::size_t end = define.find_first_of(" =+-*/%()<>?:,&|!~^[]", at);
                grew = needed_.insert(define.substr(at, end - at)).second || grew;
                at = end == std::string::npos ? end : end + 1;
            }
        }
    }
}

/// Each system header that the user's files include, if a needed name first appears under it.
std::string Excerpter::headers() const {
    if (unit_.isCpp())
        return cppInC;
    struct Search {
        const Unit& unit;
        std::set<CXFile> homes;
        std::set<std::string> names;
    } search{unit_};
    for (const std::string& name : needed_)
        if (const auto home = unit_.systemNames().find(name); home != unit_.systemNames().end())
            search.homes.insert(home->second);
    const auto visitor = [](CXFile file, CXSourceLocation* stack, unsigned depth, CXClientData data) {
        Search& found = *static_cast<Search*>(data);
        const std::span includers(stack, depth);
        const auto own = std::ranges::find_if(
            includers, [](CXSourceLocation place) { return clang_Location_isInSystemHeader(place) == 0; });
        if (!found.homes.contains(file) || own == includers.end())
            return;
        CXFile includer = nullptr;
        unsigned offset = 0;
        clang_getFileLocation(*own, &includer, nullptr, nullptr, &offset);
        const std::string_view rest = found.unit.tokensOf(includer).text.substr(offset);
        if (const std::size_t end = rest.find_first_of(">\"\n", 1); end != std::string_view::npos && rest[end] != '\n')
            found.names.emplace(rest.substr(1, end - 1));
    };
    clang_getInclusions(unit_.handle(), visitor, &search);
    std::string text;
    for (const std::string& name : search.names) {
        // Clang takes any file for the system's if it is reached through one of the system's folders, or says so.
        if (name.starts_with('/') || name.find("..") != std::string::npos ||
            name.find_first_of("\\\r") != std::string::npos)
            fail(Failure::Kind::Input,
                 message("The header %1 passes for one of the system's, but lies outside their folders.", name));
        text += "#include <" + name + ">\n";
    }
    return text;
}

Excerpter::Context Excerpter::screenedContext(const std::set<std::string>& helpers) {
    markNeeded(helpers);
    for (const Piece& piece : pieces_)
        if (piece.isNeeded && piece.kind != Piece::Kind::Macro && !piece.tokens.empty())
            quoted_.push_back(
                {.file = piece.file, .begin = piece.tokens.front().begin, .end = piece.tokens.back().end});
    refuseOtherCode(unit_, quoted_, helpers);
    return context();
}

Excerpter::Context Excerpter::linkedContext(const std::set<std::string>& helpers) {
    isLinked_ = true;
    markNeeded(helpers);
    return context();
}

/// The functions of a C++ file have other names for the linker.
bool Excerpter::isLinkedIn(const Piece& function) const {
    return isLinked_ && !unit_.isCpp() && clang_Cursor_isNull(clang_getCursorDefinition(function.cursor)) != 0;
}

std::string Excerpter::featureMacros() const {
    // C++ compilers define this one by themselves.
    std::map<std::string, std::string> lines;
    if (unit_.isCpp())
        lines["_GNU_SOURCE"] = defineLineOf("_GNU_SOURCE");
    for (const std::string& define : options_.defines)
        lines[define.substr(0, define.find('='))] = defineLineOf(define);
    for (const Piece& piece : pieces_)
        if (piece.kind == Piece::Kind::Macro && !piece.isLate && isFeatureMacro(piece.names[0]))
            lines[piece.names[0]] = spell(piece.tokens, piece.file, true) + "\n";
    std::string text;
    for (const auto& [name, line] : lines)
        text += isFeatureMacro(name) ? "#undef " + name + "\n" + line : "";
    return text;
}

Excerpter::Context Excerpter::context() {
    std::string text;
    for (const std::string word : narrowTypeWords)
        text += needs(word) ? "#define " + word + " float\n" : "";
    for (const std::string& define : options_.defines)
        text += needs(define.substr(0, define.find_first_of("=("))) ? defineLineOf(define) : "";
    std::string late;
    for (const Piece& piece : pieces_) {
        // `typedef struct { … } T` holds the struct's declaration too.
        const auto holdsIt = [&](const Piece& other) {
            return other.isNeeded && other.kind == Piece::Kind::Type && other.file == piece.file &&
                   !other.tokens.empty() && other.tokens.size() > piece.tokens.size() &&
                   other.tokens.front().begin <= piece.tokens.front().begin &&
                   other.tokens.back().end >= piece.tokens.back().end;
        };
        if (piece.kind == Piece::Kind::Global && globals_.contains(piece.names[0]))
            (piece.isLate ? late : text) += globals_.extract(piece.names[0]).mapped();
        if (!piece.isNeeded || piece.tokens.empty())
            continue;
        if (unit_.isCpp() && piece.cursor.kind == CXCursor_StructDecl && piece.tokens.size() > 1 &&
            piece.tokens[1].isWord)
            (piece.isLate ? late : text) += "typedef struct " + piece.names[0] + " " + piece.names[0] + ";\n";
        if (piece.kind != Piece::Kind::Type || std::ranges::none_of(pieces_, holdsIt))
            (piece.isLate ? late : text) += spell(piece);
    }
    for (const auto& [name, definition] : globals_) // Those from the system's headers.
        text += definition;
    return {headers(), text, late};
}

std::string Excerpter::spell(const Piece& piece) const {
    if (piece.kind == Piece::Kind::Macro)
        return (piece.tokens[1].text == "define" ? "#undef " + piece.names[0] + "\n" : "") +
               spell(piece.tokens, piece.file, true) + "\n";
    if (piece.cursor.kind == CXCursor_TypeAliasDecl)
        return "typedef __typeof__(" + spell(piece.tokens.subspan(3), piece.file, false) + ") " + piece.names[0] +
               ";\n";
    if (const long long packing = isLinked_ && piece.kind == Piece::Kind::Type ? packingIn(piece.cursor) : 0;
        packing > 0)
        return "#pragma pack(push, " + std::to_string(packing) + ")\n" + spell(piece.tokens, piece.file, false) +
               ";\n#pragma pack(pop)\n";
    if (piece.kind == Piece::Kind::Type || isLinkedIn(piece))
        return spell(piece.tokens, piece.file, false) + ";\n";
    // A helper must be found neither in another library nor in no library at all.
    auto tokens = piece.tokens;
    while (tokens.size() > 1 && (tokens[0].text == "extern" || tokens[0].text == "constexpr"))
        tokens = tokens.subspan(1);
    const bool isStatic = clang_Cursor_getStorageClass(piece.cursor) == CX_SC_Static;
    return (isStatic ? "" : "static ") + spell(tokens, piece.file, false) +
           (hasWord(tokens.last(1), "}") ? "\n" : ";\n");
}

std::string Excerpter::spell(std::span<const Token> tokens, CXFile file, bool onOneLine) const {
    const std::string_view source = unit_.tokensOf(file).text;
    std::string text;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string_view gap =
            at == 0 ? "" : source.substr(tokens[at - 1].end, tokens[at].begin - tokens[at - 1].end);
        const std::size_t lineEnd = gap.rfind('\n');
        if (lineEnd != std::string_view::npos && !onOneLine)
            text += "\n" + std::string(gap.size() - lineEnd - 1, ' ');
        else if (!gap.empty())
            text += ' ';
        if (tokens[at].text == "_Pragma" && at + 1 < tokens.size())
            at = closing(tokens, at + 1, ")");
        else if (const std::string wide = withWideSuffix(tokens[at].text); wide != tokens[at].text)
            text += wide;
        else if (unit_.isCpp())
            at = spellCpp(tokens, at, file, text);
        else
            text += tokens[at].text;
    }
    return text;
}

/// Gives the position of the last token that it used.
std::size_t Excerpter::spellCpp(std::span<const Token> tokens, std::size_t at, CXFile file, std::string& text) const {
    static const std::set<std::string> typeWords{"char", "short", "int", "long", "unsigned", "float", "double", "bool"};
    const auto ahead = [&](std::size_t count) { return at + count < tokens.size() ? tokens[at + count].text : ""; };
    const auto declares = [&](Piece::Kind kind) {
        return std::ranges::any_of(
            pieces_, [&](const Piece& piece) { return piece.kind == kind && piece.names[0] == ahead(0); });
    };
    const std::string word = ahead(0);
    const bool isExtreme =
        (word == "min" || word == "max" || word == "clamp") &&
        ((at > 0 && tokens[at - 1].text == "::") || !(declares(Piece::Kind::Macro) || declares(Piece::Kind::Function)));
    if ((word == "static_cast" || isExtreme) && ahead(1) == "<") {
        const std::size_t end = closing(tokens, at + 1, ">");
        if (end + 1 < tokens.size() && tokens[end + 1].text == "(") {
            const std::string type = spell(tokens.subspan(at + 2, end - at - 2), file, true);
            text += isExtreme ? "loopscope_" + word + "(" + type + ", " : "(" + type + ")(";
            return end + 1;
        }
    }
    const bool isType = typeWords.contains(word) || std::ranges::count(narrowTypeWords, word) > 0 ||
                        word.ends_with("_t") || declares(Piece::Kind::Type);
    if (isExtreme && ahead(1) == "(")
        text += "loopscope_any_" + word;
    else if (isType && ahead(1) == "(" && ahead(2) != "*")
        text += "(" + word + ")";
    else if (word == "constexpr" || word == "auto")
        text += word == "auto" ? "__auto_type" : "const";
    else if (word != "::" && word != "noexcept" &&
             !(tokens[at].isWord && ahead(1) == "::" && tokens[at].end == tokens[at + 1].begin))
        text += word;
    return word == "auto" && ahead(1) == "*" ? at + 1 : at;
}

} // namespace loopscope::frontend
