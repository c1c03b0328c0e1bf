// Statement n is the tuple Sn over its source counters, so an answer stays true while steps move the loops.

#include "tune/polyhedral_scheduler.h"

#include "analysis/dataflow.h"
#include "analysis/homes.h"
#include "ir/result.h"
#include "poly/scheduling.h"

#include <algorithm>

namespace loopscope::tune::polyhedral {
namespace {

using poly::Map;
using poly::UnionMap;

std::vector<std::string> countersOf(const LeafModel& leaf, int role) {
    std::vector<std::string> names;
    while (names.size() < leaf.leaf().counters.size())
        names.push_back(sourceCounterName(names.size(), role));
    return names;
}

/// { Sa[counters] -> Sb[counters] : condition }
Map pairsOf(const LeafModel& a, const LeafModel& b, const Expr& condition) {
    std::vector<std::string> loops;
    for (const auto& [leaf, role] : {std::pair(&a, 0), std::pair(&b, 1)})
        for (std::size_t depth = 0; depth < leaf->loops().size(); ++depth)
            loops.push_back(leaf->counter(depth, role)->text);
    const poly::Set pairs = poly::without(a.runs(0) & b.runs(1) & poly::setOf(condition), loops);
    isl_map* relation = poly::relationOf(pairs, countersOf(a, 0), countersOf(b, 1)).copy();
    relation = isl_map_set_tuple_name(relation, isl_dim_in, statementName(a.leaf().statement).c_str());
    relation = isl_map_set_tuple_name(relation, isl_dim_out, statementName(b.leaf().statement).c_str());
    return poly::coalesced(Map(relation));
}

UnionMap noPairs() {
    return UnionMap(isl_union_map_empty_ctx(poly::context()));
}

unsigned piecesIn(const UnionMap& relation) {
    const poly::MapList maps(isl_union_map_get_map_list(relation.get()));
    unsigned pieces = 0;
    for (unsigned at = 0; at < poly::count(isl_map_list_size(maps.get())); ++at)
        pieces += poly::count(isl_map_n_basic_map(Map(isl_map_list_get_at(maps.get(), static_cast<int>(at))).get()));
    return pieces;
}

/// Each relation is { Sa[counters] -> Sb[counters] }, with the earlier run on the left.
struct Problem {
    poly::UnionSet runs{isl_union_set_empty_ctx(poly::context())};
    UnionMap ordered = noPairs();
    /// Updates that may commute. They keep a loop from being parallel, but not from moving.
    UnionMap commuting = noPairs();
    /// Two statements read one cell of a matrix.
    UnionMap rereads = noPairs();
    /// For temporaries with a cell for each iteration: the pairs within one iteration, and those across iterations.
    /// The latter count only for loops that would cut through the former.
    UnionMap liveRanges = noPairs();
    UnionMap reusedCells = noPairs();
    unsigned pieces = 0; ///< The convex pieces of them all.
};

class ProblemBuilder {
public:
    explicit ProblemBuilder(const Program& program)
        : program_(program), leaves_(modelsOf(program)), homes_(homesOf(program, leaves_)) {}

    Problem build() && {
        // No step moves a statement that is outside all loops.
        const auto isInLoop = [](const LeafModel& leaf) { return !leaf.loops().empty(); };
        for (const LeafModel& a : leaves_) {
            if (!isInLoop(a))
                continue;
            const Map itself = pairsOf(a, a, sameRun({&a, nullptr, 0}, {&a, nullptr, 1}));
            problem_.runs = poly::UnionSet(isl_union_set_add_set(problem_.runs.copy(), isl_map_domain(itself.copy())));
            for (const LeafModel& b : leaves_)
                if (isInLoop(b))
                    relate(a, b);
        }
        for (UnionMap* relation :
             {&problem_.ordered, &problem_.commuting, &problem_.rereads, &problem_.liveRanges, &problem_.reusedCells}) {
            *relation = UnionMap(isl_union_map_coalesce(relation->copy()));
            problem_.pieces += piecesIn(*relation);
        }
        return std::move(problem_);
    }

private:
    void relate(const LeafModel& a, const LeafModel& b) {
        const Expr earlier = precedesInSource(*program_.kernel, {&a, nullptr, 0}, {&b, nullptr, 1});
        if (constantOf(earlier) == 0)
            return;
        std::vector<std::pair<UnionMap*, Expr>> seen;
        for (const Access& first : a.accesses()) {
            for (const Access& second : b.accesses()) {
                if (first.array() != second.array())
                    continue;
                for (const auto& kind : kindsOf({&a, &first, 0}, {&b, &second, 1})) {
                    if (std::ranges::count(seen, kind) > 0)
                        continue;
                    seen.push_back(kind);
                    const auto& [relation, when] = kind;
                    Map pairs = pairsOf(a, b, allOf({when, earlier}));
                    // Writes that keep their order among themselves pass a dependence on, so the nearest will do.
                    if (isChained(b, second, relation))
                        pairs = Map(isl_map_lexmin(pairs.copy()));
                    else if (isChained(a, first, relation))
                        pairs = poly::reversed(Map(isl_map_lexmax(poly::reversed(pairs).copy())));
                    *relation = UnionMap(isl_union_map_add_map(relation->copy(), pairs.copy()));
                }
            }
        }
    }

    bool mayCommute(const Access& access) const {
        return access.update && (!isFloating(access.element->type) || program_.reassociates);
    }

    /// Whether the leaf writes that cell in an order that is fixed, and that lexmin and lexmax follow.
    bool isChained(const LeafModel& leaf, const Access& access, const UnionMap* relation) const {
        const Kernel& kernel = *program_.kernel;
        const auto rises = [&](int loop) { return kernel.loops[loop].step > 0; };
        const auto isWritten = [&](const Access& other) {
            return other.isWrite && other.element == access.element && other.conditions == access.conditions;
        };
        return access.isExact() && std::ranges::any_of(leaf.accesses(), isWritten) &&
               (!mayCommute(access) || relation == &problem_.commuting) && relation != &problem_.rereads &&
               std::ranges::all_of(kernel.statements[leaf.leaf().statement].loops, rises);
    }

    /// The relations to which two accesses of one array add, and for which runs.
    std::vector<std::pair<UnionMap*, Expr>> kindsOf(const Touch& a, const Touch& b) {
        const Expr meet = sameCell(a, b);
        if (!a.access->isWrite && !b.access->isWrite) {
            if (a.leaf->position() < b.leaf->position() && a.access->element->operands.size() > 1 &&
                a.access->isExact() && b.access->isExact())
                return {{&problem_.rereads, allOf({meet, sameIteration(a, b, sharedDepth(*a.leaf, *b.leaf))})}};
            return {};
        }
        const Home* home = homeOf(a);
        if (home != homeOf(b))
            return {};
        const bool commute = mayCommute(*a.access) && a.access->update == b.access->update;
        UnionMap* own = commute ? &problem_.commuting : &problem_.ordered;
        if (home == nullptr || home->depth == 0)
            return {{own, meet}};
        const Expr together = sameIteration(a, b, home->depth);
        return {{own, allOf({meet, together})},
                {&problem_.liveRanges, allOf({meet, together})},
                {&problem_.reusedCells, allOf({meet, negation(together)})}};
    }

    const Home* homeOf(const Touch& touch) const {
        const auto found = std::ranges::find_if(homes_, [&](const Home& home) {
            return home.temporary == touch.access->array() && std::ranges::count(home.leaves, touch.leaf->node()) > 0;
        });
        return found == homes_.end() ? nullptr : &*found;
    }

    const Program& program_;
    std::vector<LeafModel> leaves_;
    std::vector<Home> homes_;
    Problem problem_;
};

enum class Strategy {
    FuseMost,  ///< One band for as many statements as can share it, even at the cost of parallel loops.
    KeepDepth, ///< Fuses where that brings uses closer, and costs no nest a tilable loop.
    Apart,     ///< Only cycles of dependences share loops.
};

poly::Schedule solve(const Problem& problem, Strategy strategy) {
    isl_ctx* isl = poly::context();
    // Small coefficients are all that pay in a skew, and the limit keeps the integer programs quick.
    isl_options_set_schedule_max_coefficient(isl, 4);
    isl_options_set_schedule_whole_component(isl, strategy == Strategy::FuseMost);
    isl_options_set_schedule_maximize_band_depth(isl, strategy != Strategy::FuseMost);
    isl_options_set_schedule_serialize_sccs(isl, strategy == Strategy::Apart);

    const UnionMap dependent(isl_union_map_union(problem.ordered.copy(), problem.commuting.copy()));
    const UnionMap near(isl_union_map_union(dependent.copy(), problem.rereads.copy()));
    isl_schedule_constraints* constraints = isl_schedule_constraints_on_domain(problem.runs.copy());
    constraints = isl_schedule_constraints_set_validity(constraints, problem.ordered.copy());
    if (strategy != Strategy::FuseMost)
        constraints = isl_schedule_constraints_set_coincidence(constraints, dependent.copy());
    constraints = isl_schedule_constraints_set_proximity(constraints, near.copy());
    constraints = isl_schedule_constraints_set_conditional_validity(constraints, problem.liveRanges.copy(),
                                                                    problem.reusedCells.copy());
    return poly::Schedule(isl_schedule_constraints_compute_schedule(constraints));
}

int statementNamed(const char* tuple) {
    return std::stoi(tuple + 1);
}

/// Null unless it is one linear function with whole coefficients.
Expr linearOf(const poly::PwAff& function) {
    if (poly::count(isl_pw_aff_n_piece(function.get())) != 1)
        return {};
    const poly::Aff aff(isl_pw_aff_as_aff(isl_pw_aff_gist(function.copy(), isl_pw_aff_domain(function.copy()))));
    if (poly::count(isl_aff_dim(aff.get(), isl_dim_div)) > 0 ||
        poly::toInteger(poly::Val(isl_aff_get_denominator_val(aff.get()))) != 1)
        return {};
    Expr sum = integer(poly::toInteger(poly::Val(isl_aff_get_constant_val(aff.get()))));
    for (const isl_dim_type kind : {isl_dim_in, isl_dim_param}) {
        for (unsigned at = 0; at < poly::count(isl_aff_dim(aff.get(), kind)); ++at) {
            const poly::Val factor(isl_aff_get_coefficient_val(aff.get(), kind, static_cast<int>(at)));
            sum =
                sum + named(kind == isl_dim_in ? sourceCounterName(at, 0) : isl_aff_get_dim_name(aff.get(), kind, at)) *
                          poly::toInteger(factor);
        }
    }
    return sum;
}

std::vector<Row> rowsOf(const poly::ScheduleNode& band) {
    const poly::MultiUnionPwAff members(isl_schedule_node_band_get_partial_schedule(band.get()));
    std::vector<Row> rows(poly::count(isl_schedule_node_band_n_member(band.get())));
    for (int member = 0; member < std::ssize(rows); ++member) {
        const poly::UnionPwAff row(isl_multi_union_pw_aff_get_at(members.get(), member));
        const poly::PwAffList functions(isl_union_pw_aff_get_pw_aff_list(row.get()));
        for (unsigned at = 0; at < poly::count(isl_pw_aff_list_size(functions.get())); ++at) {
            // { Sn[counters] -> [iteration] }
            const poly::PwAff function(isl_pw_aff_list_get_at(functions.get(), static_cast<int>(at)));
            const poly::Space space(isl_pw_aff_get_domain_space(function.get()));
            rows[member][statementNamed(isl_space_get_tuple_name(space.get(), isl_dim_set))] = linearOf(function);
        }
    }
    return rows;
}

ScheduleTree treeOf(const poly::ScheduleNode& node) {
    const isl_schedule_node_type type = isl_schedule_node_get_type(node.get());
    if (type == isl_schedule_node_domain || type == isl_schedule_node_filter)
        return treeOf(poly::ScheduleNode(isl_schedule_node_get_child(node.get(), 0)));
    ScheduleTree tree;
    const poly::UnionSet runs(isl_schedule_node_get_universe_domain(node.get()));
    const poly::SetList sets(isl_union_set_get_set_list(runs.get()));
    for (unsigned at = 0; at < poly::count(isl_set_list_size(sets.get())); ++at) {
        const poly::Set set(isl_set_list_get_at(sets.get(), static_cast<int>(at)));
        tree.statements.insert(statementNamed(isl_set_get_tuple_name(set.get())));
    }
    for (unsigned at = 0; at < poly::count(isl_schedule_node_n_children(node.get())); ++at)
        tree.parts.push_back(treeOf(poly::ScheduleNode(isl_schedule_node_get_child(node.get(), static_cast<int>(at)))));
    if (type != isl_schedule_node_band)
        return tree;
    tree.band = rowsOf(node);
    // Rows whose order is fixed are bands of one.
    if (!poly::truth(isl_schedule_node_band_get_permutable(node.get()))) {
        for (; tree.band.size() > 1; tree.band.pop_back())
            tree.parts = {ScheduleTree{tree.statements, {tree.band.back()}, tree.parts}};
    }
    return tree;
}

} // namespace

std::vector<ScheduleTree> scheduleTreesOf(const Program& program) {
    // isl counts a pivot as one operation however large its tableau is, so large problems need limits of their own.
    constexpr unsigned long operationsEach = 400'000;
    constexpr unsigned mostPieces = 250;
    constexpr unsigned mostPiecesAtOnce = 50;
    const Result<Problem> problem = attempt([&] {
        const poly::Budget budget;
        return ProblemBuilder(program).build();
    });
    if (!problem || problem->pieces > mostPieces)
        return {};
    std::vector<ScheduleTree> trees;
    for (const Strategy strategy : {Strategy::KeepDepth, Strategy::FuseMost, Strategy::Apart}) {
        if (strategy == Strategy::FuseMost && problem->pieces > mostPiecesAtOnce)
            continue;
        Result<ScheduleTree> tree = attempt([&] {
            const poly::Budget budget;
            isl_ctx_set_max_operations(poly::context(), operationsEach);
            return treeOf(poly::ScheduleNode(isl_schedule_get_root(solve(*problem, strategy).get())));
        });
        if (tree)
            trees.push_back(*std::move(tree));
    }
    return trees;
}

} // namespace loopscope::tune::polyhedral
