// A nest between its two passes. `readNest` has followed its control flow, pointers and helpers; `shapeArrays` then
// turns its subscripts into index expressions and finds the extents that the source does not declare.
#pragma once

#include "frontend/frontend.h"
#include "frontend/indexing.h"
#include "frontend/region.h"
#include "ir/kernel.h"

namespace loopscope::frontend {

struct Slot {
    Variable variable;                        ///< An extent that is not declared is null until it is inferred.
    const Declaration* declaration = nullptr; ///< Null unless it is declared outside the nest.
    Span firstUse;
    /// A pointer moves about in it, and may pass from one row into the next.
    bool isWalked = false;

    /// Set for a struct or an array of them, whose slot only lends its name and extents to those of its fields.
    const Record* record = nullptr;
    std::string owner; ///< The slot of the struct in whose memory it lies.
    std::string kind;  ///< Which of the owner's fields it holds, unless it has a declaration.
};

struct Draft {
    std::vector<Slot> slots;
    std::vector<SourceLoop> loops;
    std::vector<Statement> statements;
    std::vector<Known> domains; ///< What holds at each statement.
    Facts facts;
    bool needsWideIndex = false;
    Message note; ///< For Kernel::note.
    std::map<std::string, std::int64_t> namedConstants;
    /// Variables from before the nest that were replaced by their initialisers.
    Variables substituted;

    std::deque<Declaration> parts; ///< The fields that slots have as their declarations.

    /// Null if there is none.
    Slot* find(const std::string& name);
    const Slot* find(const std::string& name) const;
    const Slot* find(const Declaration* declaration) const;
};

Draft readNest(const Unit& unit, const Syntax& syntax, const Region& region, const std::set<std::string>& identifiers);

void shapeArrays(Draft& draft);

/// An index expression as C that needs no macros; with `isWide` it computes in 64 bits.
std::string plainText(const Expr& index, bool isWide);

/// The text of Kernel::referenceSource.
std::string referenceSource(const Unit& unit, const ReadOptions& options, const Region& region, const Draft& draft,
                            const Kernel& kernel);

} // namespace loopscope::frontend
