// A kernel at one choice of sizes, where each loop counts from 0 to a number and each subscript is linear.
#pragma once

#include "ir/index.h"
#include "ir/kernel.h"

namespace loopscope::device::library {

/// Ends the recognition. `why` completes "oneDNN was not timed: …".
[[noreturn]] void decline(const Message& why);

struct Linear {
    Values coefficients; ///< By counter.
    std::int64_t constant = 0;

    bool has(const std::string& counter) const { return coefficients.contains(counter); }
    std::int64_t of(const std::string& counter) const { return has(counter) ? coefficients.at(counter) : 0; }
};

struct Access {
    struct Subscript {
        Linear value;
        std::int64_t extent = 1;
        std::int64_t stride = 1;
    };
    std::string array;
    std::vector<Subscript> subscripts;
    Linear place; ///< In elements from the array's start.
};

class SizedNest {
public:
    /// Declines unless all loops have fixed bounds.
    SizedNest(const Kernel& source, const Values& sizes);

    std::int64_t trips(const std::string& counter) const { return trips_.at(counter); }
    /// The counters of the loops around it, outermost first. One that subscripts divide, as in `group = oc / 8`, counts
    /// as two: its quotient and its remainder.
    std::vector<std::string> countersOf(const Statement& statement) const;
    Access accessOf(const Expr& element) const;
    /// What must be at least 0 for the conditions to hold. Those that always hold are left out.
    std::vector<Linear> guardsOf(const std::vector<Expr>& conditions) const;
    /// Whether the runner can work out its value, which is the same throughout.
    bool isScalar(const Expr& expr) const;

    const Kernel& kernel;

private:
    std::optional<Linear> linear(const Expr& index) const;
    std::optional<Linear> slackOf(const Expr& comparison) const;
    void addLoop(const SourceLoop& loop);
    void splitCounterOf(const Expr& division);

    Values sizes_;
    Substitution normal_;
    Values trips_;
    Values divisors_; ///< Of the counters that are split.
};

/// Without the conversions around it that keep its value.
Expr unwidened(const Expr& expr);

} // namespace loopscope::device::library
