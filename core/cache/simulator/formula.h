// An integer expression of loop counters, at fixed sizes, in a form that is quick to evaluate.
#pragma once

#include "ir/expr.h"

#include <array>

namespace loopscope::cache {

/// Loops are known by their depth, and a set of them is a mask.
inline constexpr int mostDepth = 64;
using Counters = std::array<std::int64_t, mostDepth>;
using DepthSet = std::uint64_t;

/// What the names of an expression stand for.
struct Names {
    Values sizes;
    std::vector<std::string> loops; ///< Outermost first.
};

/// `constant + Σ coefficient * counter + Σ coefficient * part`, where a part is any other operation. It wraps around.
class Formula {
public:
    Formula(std::int64_t constant = 0) : constant_(constant) {}

    /// Nothing if the value depends on data.
    static std::optional<Formula> of(const Expr& expr, const Names& names);
    /// A value from 0 to `count - 1` that is the same for the same inputs, and otherwise as good as random.
    static Formula scattered(std::vector<Formula> inputs, std::int64_t count);

    void add(const Formula& other, std::int64_t factor = 1);

    std::int64_t at(const Counters& counters) const {
        auto value = static_cast<std::uint64_t>(constant_);
        for (const Term& term : terms_)
            value += static_cast<std::uint64_t>(term.coefficient) * static_cast<std::uint64_t>(counters[term.depth]);
        return static_cast<std::int64_t>(parts_.empty() ? value : value + partsAt(counters));
    }

    DepthSet depths() const;
    /// The change for each unit of that counter; nothing where it varies.
    std::optional<std::int64_t> slopeIn(int depth) const;

private:
    struct Term {
        int depth = 0;
        std::int64_t coefficient = 0;
    };
    struct Part {
        Op op = Op::Min;
        Type type = Type::Index;
        std::int64_t coefficient = 1;
        std::vector<Formula> operands;

        std::int64_t at(const Counters& counters) const;
    };
    static Formula operation(Op op, Type type, std::vector<Formula> operands);
    bool isConstant() const { return terms_.empty() && parts_.empty(); }
    std::uint64_t partsAt(const Counters& counters) const;

    std::int64_t constant_;
    std::vector<Term> terms_;
    std::vector<Part> parts_;
};

/// Spreads any change of the input over all bits.
inline std::uint64_t mixBits(std::uint64_t bits) {
    for (const std::uint64_t odd : {0x9e3779b97f4a7c15ULL, 0xd1342543de82ef95ULL}) {
        bits = (bits + 1) * odd;
        bits ^= bits >> 32;
    }
    return bits;
}

} // namespace loopscope::cache
