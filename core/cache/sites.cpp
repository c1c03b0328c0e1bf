// Walks a statement's body, keeping track of the conditions under which each operand is evaluated.
#include "cache/sites.h"

#include "ir/result.h"

#include <algorithm>

namespace loopscope::cache {
namespace {

/// Leaves room to add addresses, and the bytes of many arrays, in 64 bits.
constexpr std::int64_t mostCells = std::int64_t{1} << 52;

bool isDecidedByCounters(const Expr& expr) {
    return isIndex(expr) && isQuasiAffine(expr);
}

class Collector {
public:
    Collector(const Placed& leaf, const Program& program, const Values& sizes)
        : program_(program), sizes_(sizes), substitution_(substitutionOf(sizes)) {
        sites.push_back({.loops = leaf.around});
        for (const Expr& condition : leaf.node->leaf.domain)
            require(sites[0], condition);
        walk(leaf.node->leaf.body, {});
    }

    std::vector<Site> sites;

private:
    struct Context {
        std::size_t site = 0;
        bool certain = true;
    };

    void require(Site& site, const Expr& condition) const {
        std::ranges::copy(conjunctsOf(simplify(substitute(condition, substitution_))),
                          std::back_inserter(site.conditions));
    }

    Context where(Context context, const Expr& condition, bool holds) {
        if (!isDecidedByCounters(condition))
            return {context.site, false};
        Site site{.loops = sites[context.site].loops, .conditions = sites[context.site].conditions};
        require(site, holds ? negation(negation(condition)) : negation(condition));
        sites.push_back(std::move(site));
        return {sites.size() - 1, context.certain};
    }

    void walk(const Stmt& stmt, Context context) {
        if (stmt.isAssignment()) {
            walk(stmt.target, context);
            walk(stmt.value, context);
            return;
        }
        walk(stmt.condition, context);
        for (const bool holds : {true, false})
            for (const Stmt& inner : holds ? stmt.then : stmt.otherwise)
                walk(inner, where(context, stmt.condition, holds));
    }

    void walk(const Expr& expr, Context context) {
        if (isIndex(expr))
            return;
        if (expr->op == Op::Element && !expr->operands.empty())
            record(expr, context);
        const bool guards = expr->op == Op::Select || expr->op == Op::And || expr->op == Op::Or;
        for (std::size_t index = 0; index < expr->operands.size(); ++index) {
            const bool holds = index == 1 && expr->op != Op::Or;
            walk(expr[index], guards && index > 0 ? where(context, expr[0], holds) : context);
        }
    }

    std::set<std::string> loopsThatChange(const Expr& subscript, const Site& site) const {
        bool readsWhatIsWritten = false;
        visit(subscript, [&](const Expr& node) {
            readsWhatIsWritten = readsWhatIsWritten || (node->op == Op::Element && program_.kernel->writes(node->text));
        });
        std::set<std::string> loops;
        for (const Loop* loop : site.loops)
            if (readsWhatIsWritten || mentions(subscript, loop->name))
                loops.insert(loop->name);
        return loops;
    }

    void record(const Expr& cell, Context context) {
        if (std::ranges::count(recorded_, Recorded{cell, context.site, context.certain}) > 0)
            return;
        recorded_.emplace_back(cell, context.site, context.certain);
        Site& site = sites[context.site];
        Access access{.array = program_.find(cell->text), .certain = context.certain};
        std::int64_t pitch = 1;
        for (std::size_t dimension = cell->operands.size(); dimension-- > 0;) {
            const auto extent = std::max<std::int64_t>(1, evaluate(access.array->extents.at(dimension), sizes_));
            if (extent > mostCells / pitch)
                fail(Failure::Kind::Input, message("At these sizes, %1 is too large for any memory.", cell->text));
            if (isDecidedByCounters(cell[dimension])) {
                const Expr subscript = substitute(cell[dimension], substitution_);
                access.axes.insert(access.axes.begin(), {subscript, pitch});
                for (const auto& term : LinearForm(subscript).terms)
                    if (term.atom->op != Op::Name)
                        site.ties.push_back(term.atom);
            } else {
                access.unknown.push_back({pitch, extent});
                access.unknownVariesWith.merge(loopsThatChange(cell[dimension], site));
            }
            pitch *= extent;
        }
        site.accesses.push_back(std::move(access));
    }

    using Recorded = std::tuple<Expr, std::size_t, bool>;

    const Program& program_;
    const Values& sizes_;
    Substitution substitution_;
    std::vector<Recorded> recorded_;
};

} // namespace

std::vector<Site> sitesOf(const Placed& leaf, const Program& program, const Values& sizes) {
    std::vector<Site> sites = Collector(leaf, program, sizes).sites;
    sites.erase(std::remove_if(sites.begin() + 1, sites.end(), [](const Site& site) { return site.accesses.empty(); }),
                sites.end());
    return sites;
}

Substitution substitutionOf(const Values& values) {
    Substitution substitution;
    for (const auto& [name, value] : values)
        substitution[name] = integer(value);
    return substitution;
}

Values completeSizes(const Program& program, const Values& given) {
    Values sizes;
    for (const Variable& variable : program.kernel->variables) {
        if (variable.role != Variable::Role::Size)
            continue;
        const Values& source = program.fixedSizes.contains(variable.name) ? program.fixedSizes : given;
        if (!source.contains(variable.name))
            fail(Failure::Kind::Input, message("The size %1 has no value.", variable.name));
        sizes[variable.name] = source.at(variable.name);
    }
    return sizes;
}

} // namespace loopscope::cache
