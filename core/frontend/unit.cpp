#include "frontend/unit.h"

#include "frontend/trial_parse.h"

#include <algorithm>
#include <filesystem>

namespace loopscope::frontend {
namespace {

constexpr std::size_t mostSourceBytes = 8 << 20;

/// Clang's <omp.h> is a package of its own. Files that time themselves need only this much of it.
constexpr std::string_view openMpHeader = R"(#pragma once
double omp_get_wtime(void), omp_get_wtick(void);
int omp_get_thread_num(void), omp_get_num_threads(void), omp_get_max_threads(void), omp_get_num_procs(void);
void omp_set_num_threads(int), omp_set_dynamic(int);
)";

bool hasCppSuffix(const std::string& path) {
    static const std::set<std::string> suffixes{".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".CPP"};
    return suffixes.contains(std::filesystem::path(path).extension());
}

std::vector<std::string> languageArguments(Language language, bool isCpp) {
    if (language == Language::C)
        return {isCpp ? "-xc++" : "-xc", isCpp ? "-std=gnu++17" : "-std=gnu17"};
    // This target has every extension. A driver defines the version. Debian's clang seeks the target's headers beside
    // its library, whatever -resource-dir says.
    const bool isLater = language == Language::OpenCl20;
    return {"-xcl",
            "--target=spir64",
            "-isystem",
            std::string(CLANG_RESOURCE_DIR) + "/include",
            isLater ? "-cl-std=CL2.0" : "-cl-std=CL1.2",
            isLater ? "-D__OPENCL_VERSION__=200" : "-D__OPENCL_VERSION__=120"};
}

std::vector<std::string> compilerArguments(Language language, bool isCpp, const ReadOptions& options) {
    std::vector<std::string> arguments = languageArguments(language, isCpp);
    arguments.insert(arguments.end(),
                     {"-resource-dir", CLANG_RESOURCE_DIR, "-w", "-fno-spell-checking", "-ferror-limit=0"});
    // Clang makes errors of these, but much working code relies on gcc's leniency.
    for (const char* warning : {"implicit-function-declaration", "implicit-int", "int-conversion", "return-type",
                                "incompatible-function-pointer-types", "register", "c++11-narrowing"})
        arguments.push_back(std::string("-Wno-") + warning);
    for (const std::string& folder : options.includeFolders)
        arguments.insert(arguments.end(), {"-I", folder});
    for (const std::string& define : options.defines)
        arguments.insert(arguments.end(), {"-D", define});
    return arguments;
}

std::size_t offsetOf(CXSourceLocation location) {
    unsigned offset = 0;
    clang_getFileLocation(location, nullptr, nullptr, nullptr, &offset);
    return offset;
}

bool isComment(const Token& token) {
    return token.text.starts_with("//") || token.text.starts_with("/*");
}

/// Whether white space holds a line end that no backslash cancels.
bool breaksLine(std::string_view space) {
    return std::ranges::count(space, '\n') > std::ranges::count(space, '\\');
}

} // namespace

std::span<const Token> FileTokens::between(std::size_t begin, std::size_t end) const {
    return {std::ranges::lower_bound(code, begin, {}, &Token::begin),
            std::ranges::lower_bound(code, std::max(begin, end), {}, &Token::begin)};
}

Unit::Unit(const std::string& path, const std::string& text, const ReadOptions& options, Language language)
    : path_(path), language_(language), isCpp_(hasCppSuffix(path)), index_(clang_createIndex(0, 0), clang_disposeIndex),
      unit_(nullptr, clang_disposeTranslationUnit) {
    const auto refuseAsTooLarge = [&](Message why) {
        fail({.message = std::move(why), .location = Location{.file = path}, .cause = Failure::Cause::CodeSize});
    };
    if (text.size() > mostSourceBytes)
        refuseAsTooLarge(message("The source is larger than %1 MiB.", mostSourceBytes >> 20));
    // An absolute path cannot be taken for an option.
    const std::string name = std::filesystem::absolute(path.empty() ? "kernel.c" : path);
    std::vector<CXUnsavedFile> files{{name.c_str(), text.data(), text.size()}};
    if (const char* header = CLANG_RESOURCE_DIR "/include/omp.h"; !std::filesystem::exists(header))
        files.push_back({header, openMpHeader.data(), openMpHeader.size()});
    const std::vector<std::string> arguments = compilerArguments(language, isCpp_, options);
    std::vector<const char*> pointers(arguments.size());
    std::ranges::transform(arguments, pointers.begin(), &std::string::c_str);
    const auto parse = [&] {
        unit_.reset(clang_parseTranslationUnit(index_.get(), name.c_str(), pointers.data(), std::ssize(pointers),
                                               files.data(), files.size(),
                                               CXTranslationUnit_DetailedPreprocessingRecord));
    };
    if (const std::optional<Message> passed = parseAfterTrial(parse))
        refuseAsTooLarge(*passed);
    mainFile_ = unit_ ? clang_getFile(handle(), name.c_str()) : nullptr;
    if (mainFile_ == nullptr)
        fail({.message = message("Clang could not read the file."), .location = Location{.file = path}});
    fileNames_[mainFile_] = path;
    survey(clang_getTranslationUnitCursor(handle()));
}

void Unit::survey(CXCursor parent) {
    for (const CXCursor cursor : childrenOf(parent)) {
        const bool isSystem = isInSystemHeader(cursor);
        CXFile file = nullptr;
        clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, nullptr, nullptr, nullptr);
        if (cursor.kind == CXCursor_MacroDefinition)
            macros_.emplace(nameOf(cursor), cursor);
        if (cursor.kind == CXCursor_MacroExpansion) {
            if (const Span span = isSystem ? Span() : spanOf(cursor); !isSystem)
                macroCalls_[file][span.begin] = {span.end, nameOf(cursor)};
        } else if (cursor.kind == CXCursor_InclusionDirective) {
            inclusions_[{file, offsetOf(clang_getCursorLocation(cursor))}] = clang_getIncludedFile(cursor);
        } else if (cursor.kind == CXCursor_LinkageSpec || (cursor.kind == CXCursor_Namespace && !isSystem)) {
            survey(cursor);
        } else if (isSystem) {
            for (std::string& name : namesDeclaredBy(cursor))
                systemNames_.emplace(std::move(name), file);
        } else if (clang_isDeclaration(cursor.kind) != 0) {
            declarations_.push_back(cursor);
        }
    }
}

std::vector<Failure> Unit::errors() const {
    std::vector<Failure> failures;
    for (unsigned index = 0; index < clang_getNumDiagnostics(handle()); ++index) {
        const std::unique_ptr<void, void (*)(CXDiagnostic)> diagnostic(clang_getDiagnostic(handle(), index),
                                                                       clang_disposeDiagnostic);
        if (clang_getDiagnosticSeverity(diagnostic.get()) < CXDiagnostic_Error)
            continue;
        const CXSourceLocation place = clang_getDiagnosticLocation(diagnostic.get());
        const Span span = spanOf(clang_getRange(place, place));
        const std::string said = take(clang_getDiagnosticSpelling(diagnostic.get()));
        failures.push_back({.message = said.ends_with("file not found")
                                           ? message("%1. Add its folder to the include folders (-I).", said)
                                           : message("The file does not compile: %1.", said),
                            .location = span.file != nullptr ? span.location() : Location{.file = path_},
                            .detail = said});
    }
    return failures;
}

std::set<std::string> Unit::declaredNames() const {
    std::set<std::string> names;
    for (const auto& [name, file] : systemNames_)
        names.insert(names.end(), name);
    for (const auto& [name, definition] : macros_)
        names.insert(name);
    for (const CXCursor cursor : declarations_)
        for (std::string& name : namesDeclaredBy(cursor))
            names.insert(std::move(name));
    return names;
}

std::set<std::string> Unit::identifiers() const {
    std::set<std::string> names = declaredNames();
    for (const Token& token : tokens().code)
        if (token.isWord)
            names.insert(token.text);
    return names;
}

std::vector<Token> Unit::tokenize(CXSourceRange range) const {
    CXToken* raw = nullptr;
    unsigned count = 0;
    clang_tokenize(handle(), range, &raw, &count);
    const auto dispose = [&](CXToken* list) { clang_disposeTokens(handle(), list, count); };
    const std::unique_ptr<CXToken, decltype(dispose)> owner(raw, dispose);
    std::vector<Token> result;
    for (const CXToken token : std::span(raw, count)) {
        const CXSourceRange extent = clang_getTokenExtent(handle(), token);
        const CXTokenKind kind = clang_getTokenKind(token);
        result.push_back({take(clang_getTokenSpelling(handle(), token)), offsetOf(clang_getRangeStart(extent)),
                          offsetOf(clang_getRangeEnd(extent)), kind == CXToken_Identifier || kind == CXToken_Keyword});
        // A token at the very start of a continued line is spelled with the backslash before it.
        std::string& text = result.back().text;
        while (text.starts_with("\\\n") || text.starts_with("\\\r\n"))
            text.erase(0, text.find('\n') + 1);
    }
    return result;
}

const FileTokens& Unit::tokensOf(CXFile file) const {
    const auto [entry, isNew] = tokens_.try_emplace(file);
    FileTokens& result = entry->second;
    if (!isNew)
        return result;
    std::size_t size = 0;
    const char* contents = clang_getFileContents(handle(), file, &size);
    result.text = {contents, size};
    const std::vector<Span> skips = skippedIn(file);

    std::size_t previousEnd = 0;
    bool startsLine = true;
    bool inDirective = false;
    for (Token& token : tokenize(clang_getRange(clang_getLocationForOffset(handle(), file, 0),
                                                clang_getLocationForOffset(handle(), file, size)))) {
        startsLine = startsLine || breaksLine(result.text.substr(previousEnd, token.begin - previousEnd));
        previousEnd = token.end;
        if (isComment(token))
            continue;
        const bool skipped = std::ranges::any_of(
            skips, [&](const Span& skip) { return skip.begin <= token.begin && token.begin < skip.end; });
        if (std::exchange(startsLine, false)) {
            inDirective = token.text == "#";
            if (inDirective)
                result.directives.push_back({.skipped = skipped});
        }
        if (inDirective)
            result.directives.back().tokens.push_back(std::move(token));
        else if (!skipped)
            result.code.push_back(std::move(token));
    }
    return result;
}

std::vector<Span> Unit::skippedIn(CXFile file) const {
    const std::unique_ptr<CXSourceRangeList, void (*)(CXSourceRangeList*)> ranges(
        clang_getSkippedRanges(handle(), file), clang_disposeSourceRangeList);
    std::vector<Span> skips;
    for (const CXSourceRange range : std::span(ranges->ranges, ranges->count))
        skips.push_back(spanOf(range));
    return skips;
}

CXFile Unit::includedBy(CXFile file, const Directive& directive) const {
    const auto found = inclusions_.find({file, directive.begin()});
    return found == inclusions_.end() ? nullptr : found->second;
}

bool Unit::isSystemFile(CXFile file) const {
    return clang_Location_isInSystemHeader(clang_getLocationForOffset(handle(), file, 0)) != 0;
}

Span Unit::spanOf(CXSourceRange range) const {
    CXFile file = nullptr;
    unsigned line = 0;
    unsigned column = 0;
    unsigned begin = 0;
    clang_getFileLocation(clang_getRangeStart(range), &file, &line, &column, &begin);
    const auto [name, isNew] = fileNames_.try_emplace(file);
    if (isNew)
        name->second = take(clang_getFileName(file));
    const std::size_t end = std::max<std::size_t>(begin, offsetOf(clang_getRangeEnd(range)));
    return {file, &name->second, begin, end, static_cast<int>(line), static_cast<int>(column)};
}

Span Unit::spanOf(CXCursor cursor) const {
    return spanOf(clang_getCursorExtent(cursor));
}

Span Unit::spanAt(std::size_t offset) const {
    const CXSourceLocation place = clang_getLocationForOffset(handle(), mainFile_, offset);
    return spanOf(clang_getRange(place, place));
}

SourceRange Unit::rangeOf(const Span& span) const {
    return {span.begin, span.end, spanAt(span.begin).line, spanAt(std::max(span.begin + 1, span.end) - 1).line};
}

Span Unit::widened(Span span) const {
    const auto calls = macroCalls_.find(span.file);
    if (calls == macroCalls_.end())
        return span;
    for (const auto& [begin, call] : calls->second) {
        if (begin > span.begin && begin >= span.end)
            break;
        if (call.end > span.begin) {
            span.begin = std::min(span.begin, begin);
            span.end = std::max(span.end, call.end);
        }
    }
    return span;
}

Span Unit::wholeStatement(const Span& span) const {
    Span whole = widened(span);
    const FileTokens& file = tokensOf(span.file);
    const auto after = file.between(whole.end);
    if (whole.end > 0 && file.text[whole.end - 1] != ';' && !after.empty() && after.front().text == ";")
        whole.end = after.front().end;
    return whole;
}

Span Unit::declarationOf(CXCursor cursor) const {
    Span whole = widened(spanOf(cursor));
    if (whole.file == nullptr)
        return whole;
    const FileTokens& file = tokensOf(whole.file);
    std::size_t floor = 0; // The end of the function before it, which has no semicolon.
    for (const CXCursor other : declarations_)
        if (const Span span = other.kind == CXCursor_FunctionDecl ? spanOf(other) : Span();
            span.file == whole.file && span.begin < whole.begin)
            floor = std::max(floor, widened(span).end);
    auto before = file.between(floor, whole.begin);
    for (; !before.empty() && before.back().text != ";"; before = before.first(before.size() - 1))
        whole.begin = before.back().begin;
    if (cursor.kind != CXCursor_FunctionDecl || clang_isCursorDefinition(cursor) == 0) {
        const auto after = file.between(whole.end);
        if (const auto end = std::ranges::find(after, ";", &Token::text); end != after.end())
            whole.end = end->end;
    }
    return whole;
}

bool Unit::isAtomic(const std::string& macro, int depth) const {
    if (macros_.count(macro) != 1 || depth > 8)
        return false;
    const CXCursor definition = macros_.find(macro)->second;
    std::vector<Token> body = tokenize(clang_getCursorExtent(definition));
    std::erase_if(body, isComment);
    if (body.size() < 2 || clang_Cursor_isMacroFunctionLike(definition) != 0)
        return false;
    if (body.size() == 2)
        return !macros_.contains(body[1].text) || isAtomic(body[1].text, depth + 1);
    int open = 0;
    for (std::size_t at = 1; at + 1 < body.size(); ++at) {
        open += (body[at].text == "(") - (body[at].text == ")");
        if (open == 0)
            return false;
    }
    return true;
}

std::string Unit::atomicMacroAt(const Span& span) const {
    const auto calls = macroCalls_.find(span.file);
    if (span.file != mainFile_ || calls == macroCalls_.end())
        return "";
    const auto call = calls->second.find(span.begin);
    const bool fits = call != calls->second.end() && call->second.end == span.end && isAtomic(call->second.name, 0);
    return fits ? call->second.name : "";
}

std::string Unit::firstTokenOf(CXCursor cursor) const {
    const CXSourceLocation place = clang_getCursorLocation(cursor);
    const std::vector<Token> found = tokenize(clang_getRange(place, place));
    return found.empty() ? "" : found.front().text;
}

} // namespace loopscope::frontend
