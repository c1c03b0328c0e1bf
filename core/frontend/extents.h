// How far the accesses to a pointer reach, as an expression of the sizes.
#pragma once

#include "frontend/indexing.h"

namespace loopscope::frontend {

class ExtentFinder {
public:
    /// `tallies` are the scalars that count, such as the `k` of `out[k++]`.
    ExtentFinder(Facts facts, const std::set<std::string>& tallies) : facts_(std::move(facts)), tallies_(tallies) {}

    /// Takes an index expression or a value expression.
    void cover(const Expr& subscript, const Known& known);

    Expr extent() const;
    /// Whether data can lead a subscript beyond the extent.
    bool isGuess() const { return isGuess_; }

private:
    Expr highest(const Expr& value, const Known& known);
    Expr highestOfOpaque(const Expr& value, const Known& known);
    std::optional<poly::Range> rangeOf(const Expr& index, const Known& known);
    Expr guess(const Expr& value, const Known& known);

    Facts facts_;
    const std::set<std::string>& tallies_;
    Expr extent_;
    bool isGuess_ = false;

    /// Accesses share most of their factors, and a range under many cases takes isl long.
    struct Answer {
        Expr index;
        Known known;
        std::optional<poly::Range> range;
    };
    std::vector<Answer> answers_;
};

} // namespace loopscope::frontend
