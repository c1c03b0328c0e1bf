// One parse of a file by libclang, and what only its tokens tell: directives, macros and the text between cursors.
#pragma once

#include "frontend/cursors.h"
#include "frontend/frontend.h"

namespace loopscope::frontend {

struct Token {
    std::string text;
    std::size_t begin = 0;
    std::size_t end = 0;
    bool isWord = false; ///< An identifier or a keyword.
};

struct Directive {
    std::vector<Token> tokens; ///< From the `#` on.
    bool skipped = false;      ///< By a condition that is false.

    std::size_t begin() const { return tokens.front().begin; }
    std::size_t end() const { return tokens.back().end; }
    /// Word 0 is "define" or "pragma". Empty beyond the last.
    std::string word(std::size_t index) const { return index + 1 < tokens.size() ? tokens[index + 1].text : ""; }
};

/// A file without its comments.
struct FileTokens {
    std::string_view text;
    std::vector<Token> code; ///< What is neither skipped nor part of a directive.
    std::vector<Directive> directives;

    /// The code that starts in [begin, end).
    std::span<const Token> between(std::size_t begin, std::size_t end = std::string::npos) const;
};

/// C stands for C++ too, where the file's name says so.
enum class Language { C, OpenCl12, OpenCl20 };

class Unit {
public:
    Unit(const std::string& path, const std::string& text, const ReadOptions& options, Language language = Language::C);

    CXTranslationUnit handle() const { return unit_.get(); }
    CXFile mainFile() const { return mainFile_; }
    const std::string& path() const { return path_; }
    Language language() const { return language_; }
    bool isCpp() const { return isCpp_; }
    std::vector<Failure> errors() const;

    /// Those at file scope outside the system's headers, namespaces and `extern "C"` blocks opened.
    const std::vector<CXCursor>& declarations() const { return declarations_; }
    /// The names of macros and declarations at file scope in the system's headers, and where each first appears.
    const std::map<std::string, CXFile>& systemNames() const { return systemNames_; }
    /// The macros and the names at file scope.
    std::set<std::string> declaredNames() const;
    /// Every name that the main file can see or uses.
    std::set<std::string> identifiers() const;

    const FileTokens& tokensOf(CXFile file) const;
    const FileTokens& tokens() const { return tokensOf(mainFile_); }
    /// The text that false conditions leave out.
    std::vector<Span> skippedIn(CXFile file) const;
    /// The file that an `#include` brings in, or null.
    CXFile includedBy(CXFile file, const Directive& directive) const;
    bool isSystemFile(CXFile file) const;

    /// Inside a macro's arguments it is the argument's place, and elsewhere in a macro the whole call's.
    Span spanOf(CXCursor cursor) const;
    /// A place in the main file.
    Span spanAt(std::size_t offset) const;
    SourceRange rangeOf(const Span& span) const;
    /// Grown until it cuts through no call of a macro.
    Span widened(Span span) const;
    /// With the semicolon that ends it.
    Span wholeStatement(const Span& span) const;
    /// A declaration at file scope, from the attributes before it to the semicolon or brace that ends it.
    Span declarationOf(CXCursor cursor) const;
    /// The macro without parameters that stands exactly here, if its text is one operand whatever surrounds it.
    std::string atomicMacroAt(const Span& span) const;
    /// The token where a cursor starts, after the expansion of macros.
    std::string firstTokenOf(CXCursor cursor) const;

private:
    void survey(CXCursor parent);
    Span spanOf(CXSourceRange range) const;
    std::vector<Token> tokenize(CXSourceRange range) const;
    bool isAtomic(const std::string& macro, int depth) const;

    struct MacroCall {
        std::size_t end = 0;
        std::string name;
    };

    std::string path_;
    Language language_;
    bool isCpp_ = false;
    std::unique_ptr<void, void (*)(CXIndex)> index_;
    std::unique_ptr<CXTranslationUnitImpl, void (*)(CXTranslationUnit)> unit_;
    CXFile mainFile_ = nullptr;
    std::vector<CXCursor> declarations_;
    std::map<std::string, CXFile> systemNames_;
    std::multimap<std::string, CXCursor> macros_;
    std::map<CXFile, std::map<std::size_t, MacroCall>> macroCalls_;
    std::map<std::pair<CXFile, std::size_t>, CXFile> inclusions_;
    mutable std::map<CXFile, FileTokens> tokens_;
    mutable std::map<CXFile, std::string> fileNames_;
};

} // namespace loopscope::frontend
