#include "frontend/extents.h"

#include "frontend/polynomial.h"

#include <algorithm>

namespace loopscope::frontend {

void ExtentFinder::cover(const Expr& subscript, const Known& known) {
    if (poly::isEmpty(facts_.setOf(known)))
        return;
    const Expr end = highest(subscript, known) + 1;
    extent_ = extent_ ? maximum(extent_, end) : end;
}

Expr ExtentFinder::extent() const {
    if (!extent_)
        return integer(1);
    Known positive;
    for (const std::string& size : facts_.sizesIn({extent_}))
        positive.push_back(binary(Op::Ge, named(size), integer(1)));
    const Expr atLeastOne = maximum(extent_, integer(1));
    return isQuasiAffine(atLeastOne) ? poly::simplifyWithin(atLeastOne, facts_.setOf(positive)) : atLeastOne;
}

std::optional<poly::Range> ExtentFinder::rangeOf(const Expr& index, const Known& known) {
    if (!facts_.dependsOnCounters(index))
        return poly::Range{index, index + 1};
    for (const Answer& answer : answers_)
        if (answer.index == index && std::ranges::equal(answer.known, known))
            return answer.range;
    const Expr cell = named("#cell");
    const Known reached = known & binary(Op::Eq, cell, index);
    const poly::Set cells = poly::keeping(facts_.setOf(reached), facts_.sizesIn(reached));
    const auto range = poly::rangeOf(cells, cell->text, poly::without(cells, {cell->text}));
    answers_.push_back({index, known, range && range->begin && range->end ? range : std::nullopt});
    return answers_.back().range;
}

/// Products are bounded factor by factor, as if none were negative.
Expr ExtentFinder::highest(const Expr& value, const Known& known) {
    std::vector<Expr> opaque;
    const Expr index = Indexer(facts_, known, Facts::Trust::Sizes).polynomial(value, opaque);
    if (opaque.empty() && isQuasiAffine(index)) {
        const auto range = rangeOf(index, known);
        return range ? range->end - 1 : guess(value, known);
    }
    Expr sum = integer(0);
    const Polynomial polynomial(index);
    for (const auto& [coefficient, atoms] : polynomial.terms()) {
        Expr product = integer(coefficient);
        for (const Expr& atom : atoms) {
            if (atom->op == Op::Name && atom->text.starts_with('#')) {
                const Expr& part = opaque.at(std::stoul(atom->text.substr(1)));
                product = product * (coefficient > 0 ? highestOfOpaque(part, known) : integer(0));
            } else if (const auto range = rangeOf(atom, known)) {
                product = product * (coefficient > 0 ? range->end - 1 : range->begin);
            } else {
                product = product * guess(value, known);
            }
        }
        sum = sum + product;
    }
    return Polynomial(sum).toExpr();
}

Expr ExtentFinder::highestOfOpaque(const Expr& value, const Known& known) {
    const auto fixed = [&](std::size_t operand) {
        const Expr index = Indexer(facts_, known, Facts::Trust::Sizes).number(value[operand]);
        return index && !facts_.dependsOnCounters(index) ? simplify(index) : Expr();
    };
    const bool hasFixedOperand = value->operands.size() == 2 && value->op != Op::Element && fixed(1);
    if (isTest(value))
        return integer(1);
    if (value->op == Op::Select)
        return maximum(highest(value[1], known), highest(value[2], known));
    if (hasFixedOperand && (value->op == Op::Mod || value->op == Op::BitAnd))
        return fixed(1) - (value->op == Op::Mod ? 1 : 0);
    if (hasFixedOperand && value->op == Op::Div)
        return simplify(binary(Op::Div, highest(value[0], known), maximum(fixed(1), integer(1))));
    const std::int64_t shift = hasFixedOperand ? constantOf(fixed(1)).value_or(-1) : -1;
    if (value->op == Op::Shr && shift >= 0 && shift < 63)
        return quotient(highest(value[0], known), std::int64_t{1} << shift);
    if (bytesOf(value->type) == 1 || value->type == Type::U16)
        return integer(limitsOf(value->type).second);
    if ((value->op == Op::Cast || value->op == Op::Convert) && !isFloating(value[0]->type))
        return highest(value[0], known);
    return guess(value, known);
}

/// As far as the longest loop around the access runs or, for a scalar that counts, as all of them together.
Expr ExtentFinder::guess(const Expr& value, const Known& known) {
    isGuess_ = true;
    const bool counts = std::ranges::any_of(tallies_, [&](const std::string& tally) { return mentions(value, tally); });
    Expr end = integer(1);
    for (const std::string& counter : facts_.counters) {
        if (std::ranges::none_of(known, [&](const Expr& condition) { return mentions(condition, counter); }))
            continue;
        if (const auto range = rangeOf(named(counter), known))
            end = counts ? end * range->end : constantOf(end) == 1 ? range->end : maximum(end, range->end);
    }
    return end - 1;
}

} // namespace loopscope::frontend
