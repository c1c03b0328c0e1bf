// The sizes at which a kernel may be run: those that meet its preconditions and keep the original within its arrays.
#pragma once

#include "ir/kernel.h"
#include "ir/message.h"
#include "poly/sets.h"

namespace loopscope::device {

std::vector<std::string> sizeNamesOf(const Kernel& kernel);
/// Conditions on sizes and counters that hold just where the statement runs.
std::vector<Expr> domainOf(const Kernel& kernel, const Statement& statement);
Substitution substitutionOf(const Values& values);

/// It holds isl objects, so it stays on its thread.
class SizeRules {
public:
    explicit SizeRules(const Kernel& kernel);

    /// What is wrong with these values for all sizes, if anything.
    std::optional<Message> objection(const Values& sizes) const;

    struct Wish {
        std::string size;
        std::int64_t value = 1;
        /// Added to the nearest allowed value if that is allowed too; it sets a leading dimension apart.
        std::int64_t slack = 0;
    };
    /// Adds to `fixed`, in turn, the allowed value next above each wish, or else next below it.
    std::optional<Values> nearest(Values fixed, const std::vector<Wish>& wishes) const;

private:
    /// `holds` must hold throughout `domain`.
    struct Rule {
        std::vector<Expr> domain;
        Expr holds;
        Message breach;
    };

    void addAccesses(const Expr& expr, std::vector<Expr> domain);
    void add(Rule rule);
    poly::Set breachesOf(const Rule& rule, const Values& known) const;
    poly::Set allowedWith(const Values& known) const;

    const Kernel& kernel_;
    std::vector<std::string> names_;
    std::vector<Rule> affine_;
    std::vector<Rule> products_; ///< Rules that become affine only once some sizes are known.
    poly::Set allowed_;          ///< By the affine rules.
};

} // namespace loopscope::device
