// Pieces of the user's files as plain C that compiles anywhere: without comments, pragmas or skipped branches, and
// with the few C++ spellings that a file in C style uses turned into C's. The 16-bit floating types become float.
#pragma once

#include "frontend/unit.h"

namespace loopscope::frontend {

class Excerpter {
public:
    /// The nest starts at that offset of the main file.
    Excerpter(const Unit& unit, const ReadOptions& options, std::size_t offset);

    /// The code that starts in a span. Its words are noted as needed.
    std::string quote(const Span& span);
    void need(const std::string& name) { needed_.insert(name); }
    /// Puts a definition where the file first declares that global variable, after the types that it may need.
    void replaceGlobal(const std::string& name, const std::string& text) { globals_[name] += text; }
    bool needs(const std::string& name) const { return needed_.contains(name); }

    struct Context {
        std::string headers;
        std::string before;
        std::string after; ///< Helpers that are defined below the nest.
    };
    /// The system headers, macros and types that the quoted code needs, and the helpers named, for code that Loopscope
    /// itself will run. Fails if any of it could run other code than the nest.
    Context screenedContext(const std::set<std::string>& helpers);
    /// For code that is linked with the user's program: structs keep their packing, and functions of other files their
    /// declarations.
    Context linkedContext(const std::set<std::string>& helpers);
    /// Macros such as _GNU_SOURCE, which steer the system's headers and so come before them.
    std::string featureMacros() const;

private:
    struct Piece {
        enum class Kind { Header, Macro, Type, Function, Global };
        Kind kind = Kind::Macro;
        std::vector<std::string> names;
        std::span<const Token> tokens;
        CXFile file = nullptr;
        CXCursor cursor{};
        bool isLate = false; ///< It comes after the nest.
        bool isNeeded = false;
    };

    void collect(CXFile file, std::size_t offset, bool& isLate);
    void markNeeded(const std::set<std::string>& helpers);
    Context context();
    bool isLinkedIn(const Piece& function) const;
    std::string headers() const;
    std::string spell(const Piece& piece) const;
    std::string spell(std::span<const Token> tokens, CXFile file, bool onOneLine) const;
    std::size_t spellCpp(std::span<const Token> tokens, std::size_t at, CXFile file, std::string& text) const;

    const Unit& unit_;
    const ReadOptions& options_;
    std::set<std::string> needed_;
    std::vector<Span> quoted_;
    std::map<std::string, std::string> globals_;
    std::set<CXFile> visited_;
    std::vector<Piece> pieces_;
    bool isLinked_ = false;
};

} // namespace loopscope::frontend
