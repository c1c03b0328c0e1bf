// From C's integers, which wrap and convert, to the mathematical ones of index expressions.
//
// Sums and products agree with C's modulo a power of two, so they translate freely. Comparing, dividing or widening an
// unsigned value is the same only if the mathematical value is not negative, and that has to be shown.
#pragma once

#include "ir/index.h"
#include "poly/sets.h"

#include <set>

namespace loopscope::frontend {

/// Quasi-affine conditions that all hold at some place in the nest.
using Known = std::vector<Expr>;

Known operator&(Known known, const Expr& condition);

/// What is known of the sizes throughout the nest.
struct Facts {
    std::set<std::string> counters; ///< All other names are sizes.
    std::set<std::string> unsignedSizes;
    std::vector<Expr> preconditions;

    enum class Trust {
        Nothing,
        /// Where a negative size would make the original run out of bounds, none is negative.
        Sizes,
    };

    poly::Set setOf(const Known& known) const;
    bool holds(const Known& known, const Expr& condition) const;
    /// Whether the condition holds, if need be under a new precondition that sizes of `roomy` and more can meet.
    bool demand(const Known& known, const Expr& condition, Trust trust, int roomy = 2);

    bool dependsOnCounters(const Expr& expr) const;
    std::vector<std::string> sizesIn(const std::vector<Expr>& exprs) const;
};

/// Translates integer value expressions at one place in the nest. A failure leaves the facts as they were.
class Indexer {
public:
    Indexer(Facts& facts, Known known, Facts::Trust trust) : facts_(facts), known_(std::move(known)), trust_(trust) {}

    /// The result may multiply and divide by names. Null if there is none.
    Expr number(const Expr& value);
    /// Quasi-affine, or null.
    Expr condition(const Expr& value);
    /// As `condition`, but supposing that nothing wraps. Adds what that takes to `obligations`.
    Expr conditionWithoutWrapping(const Expr& value, std::vector<Expr>& obligations);
    /// A polynomial. Each part that is not one becomes a name "#0", "#1", … for that item of `opaque`.
    Expr polynomial(const Expr& value, std::vector<Expr>& opaque);

private:
    Expr transaction(const std::function<Expr()>& work);
    Expr wrapping(const Expr& value);
    Expr exact(const Expr& value);
    Expr converted(const Expr& value);
    Expr bitwise(const Expr& value);
    Expr chosen(const Expr& value);
    Expr test(const Expr& value);
    Expr comparison(const Expr& value);
    bool require(const Expr& condition);

    Facts& facts_;
    Known known_;
    Facts::Trust trust_;
    std::vector<Expr>* obligations_ = nullptr;
};

/// The value expression of that type for an index expression. Names listed in `opaque` are put back.
Expr valueOf(const Expr& index, Type type, const std::vector<Expr>& opaque = {});
/// A conversion that is written out, so that it holds wherever the expression is put.
Expr cast(const Expr& value, Type type);
/// Simplified where that shortens it and loses no named constant.
Expr tidied(const Expr& index);

bool readsMemory(const Expr& expr);
/// Whether it is 0 or 1 by its form.
bool isTest(const Expr& expr);
/// Whether an integer is spelled as a macro or an enumerator.
bool isNamedConstant(const Expr& expr);
/// The least and the greatest value of an integer type of up to 32 bits.
std::pair<std::int64_t, std::int64_t> limitsOf(Type type);

} // namespace loopscope::frontend
