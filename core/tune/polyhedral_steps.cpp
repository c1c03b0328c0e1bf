// The tree is followed from the top, one row at a time. For each statement the row names a *pivot*: the innermost of
// its remaining loops that the row counts. The pivot is skewed and shifted until it counts as the row does, is moved
// outwards, and is fused with the other statements' pivots. If the row is legal, so is each step on the way, but for
// a split through a cycle of dependences.
//
// No step reorders statements, scales a counter, shifts by a size or puts a new loop around a statement. Where a row
// needs that, the statements stay apart, and each part follows the rest of the tree by itself.

#include "tune/polyhedral_steps.h"

#include "analysis/dataflow.h"
#include "transform/editing.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope::tune::polyhedral {
namespace {

using Names = std::vector<std::string>;
/// Statements that follow one another.
using Group = std::vector<int>;

/// What a row asks of one statement: `direction * (pivot + offset)`.
struct Demand {
    std::string pivot; ///< Empty if the row counts none of its remaining loops, or not in a way that steps can say.
    int direction = 1;
    Expr offset;
    bool isIdle = false; ///< The loops around it fix the row's value.
    std::size_t pivotDepth = 0;
    bool isInnermost = false; ///< The statement has no other loop left.
};

template <class Alike>
std::vector<Group> runsOf(const Group& group, Alike alike) {
    std::vector<Group> runs;
    for (const int statement : group) {
        if (runs.empty() || !alike(runs.back().back(), statement))
            runs.emplace_back();
        runs.back().push_back(statement);
    }
    return runs;
}

class Translator {
public:
    Translator(Reading reading, Rehearsal& rehearsal) : reading_(reading), rehearsal_(rehearsal) {}

    Reshaping run(const ScheduleTree& tree) && {
        follow(tree, tree.band, {tree.statements.begin(), tree.statements.end()}, 0);
        return std::move(result_);
    }

private:
    const Program& program() const { return *rehearsal_.after(result_.steps); }

    Placed leafOf(int statement) const {
        const std::vector<Placed> leaves = leavesOf(program().body);
        return *std::ranges::find(leaves, statement, [](const Placed& each) { return each.node->leaf.statement; });
    }

    /// Empty if the statement has no loop that deep.
    std::string loopAt(int statement, std::size_t depth) const {
        const Placed leaf = leafOf(statement);
        return depth < leaf.around.size() ? leaf.around[depth]->name : std::string();
    }

    bool take(std::string step) {
        result_.steps.push_back(std::move(step));
        if (rehearsal_.after(result_.steps) != nullptr)
            return true;
        result_.steps.pop_back();
        return false;
    }

    /// The group is alone in its outermost `depth` loops, which are settled.
    void follow(const ScheduleTree& tree, std::vector<Row> rows, const Group& group, std::size_t depth) {
        Names band;
        while (takeRow(rows, group, depth, band))
            band.push_back(loopAt(group.front(), depth++));
        if (band.size() > 1)
            result_.bands.push_back(band);
        if (!rows.empty()) {
            const auto alike = [&](int a, int b) {
                return canShare(demandOf(rows.front(), a, depth), demandOf(rows.front(), b, depth));
            };
            if (const std::vector<Group> runs = runsOf(group, alike); runs.size() > 1)
                for (const Group& run : setApart(runs, depth))
                    follow(tree, rows, run, depth);
            return;
        }
        const auto partOf = [&](int statement) {
            return std::ranges::find_if(tree.parts,
                                        [&](const auto& part) { return part.statements.contains(statement); });
        };
        for (const Group& run : setApart(runsOf(group, [&](int a, int b) { return partOf(a) == partOf(b); }), depth))
            if (const auto part = partOf(run.front()); part != tree.parts.end())
                follow(*part, part->band, run, depth);
    }

    /// Splits the loops at this depth between the runs, and gives those that end up with loops of their own.
    std::vector<Group> setApart(const std::vector<Group>& runs, std::size_t depth) {
        std::vector<Group> alone;
        bool startsApart = true;
        for (std::size_t at = 0; at < runs.size(); ++at) {
            const std::string loop = loopAt(runs[at].back(), depth);
            const bool endsApart = at + 1 == runs.size() || loop.empty() ||
                                   loop != loopAt(runs[at + 1].front(), depth) ||
                                   take(fmt::format("split {} after {}", loop, statementName(runs[at].back())));
            if (startsApart && endsApart)
                alone.push_back(runs[at]);
            startsApart = endsApart;
        }
        return alone;
    }

    /// Makes one of the rows the group's loop at this depth, and removes it. Otherwise the most wanted is left first.
    bool takeRow(std::vector<Row>& rows, const Group& group, std::size_t depth, const Names& band) {
        std::erase_if(rows, [&](const Row& row) {
            return std::ranges::all_of(group, [&](int statement) { return demandOf(row, statement, depth).isIdle; });
        });
        const int deepest = std::ranges::max(group, {}, [&](int statement) { return leafOf(statement).around.size(); });
        std::ranges::stable_sort(rows, {}, [&](const Row& row) {
            const Demand demand = demandOf(row, deepest, depth);
            return std::pair(demand.pivot.empty(), demand.pivotDepth);
        });
        for (auto row = rows.begin(); row != rows.end() && (reading_.sharesMost || row == rows.begin()); ++row) {
            const std::size_t before = result_.steps.size();
            if (say(*row, group, depth, band)) {
                rows.erase(row);
                return true;
            }
            result_.steps.resize(before);
        }
        return false;
    }

    Demand demandOf(const Row& row, int statement, std::size_t depth) const {
        const auto entry = row.find(statement);
        if (entry == row.end() || !entry->second)
            return {};
        const Placed leaf = leafOf(statement);
        Substitution counters;
        for (const Expr& counter : leaf.node->leaf.counters)
            counters.emplace(sourceCounterName(counters.size(), 0), counter);
        const Expr value = substitute(entry->second, counters);
        for (std::size_t at = leaf.around.size(); at-- > depth;) {
            const std::string& loop = leaf.around[at]->name;
            const std::optional<std::int64_t> factor = LinearForm(value).coefficientOf(loop);
            if (factor == 0)
                continue;
            if (factor != 1 && factor != -1)
                return {};
            return {.pivot = loop,
                    .direction = static_cast<int>(*factor),
                    .offset = value * *factor - named(loop),
                    .pivotDepth = at,
                    .isInnermost = leaf.around.size() == depth + 1};
        }
        return {.isIdle = true};
    }

    bool canShare(const Demand& a, const Demand& b) const {
        if (a.pivot.empty() || b.pivot.empty())
            return a.pivot == b.pivot && a.isIdle == b.isIdle;
        const auto isLoop = [&](const LinearForm::Term& term) {
            return findLoop(program().body, term.atom->text).has_value();
        };
        return a.direction == b.direction && std::ranges::all_of(LinearForm(a.offset - b.offset).terms, isLoop);
    }

    bool say(const Row& row, const Group& group, std::size_t depth, const Names& band) {
        const auto demand = [&](int statement) { return demandOf(row, statement, depth); };
        const Demand first = demand(group.front());
        if (first.pivot.empty() || !std::ranges::all_of(group, [&](int each) { return canShare(first, demand(each)); }))
            return false;
        const std::vector<Group> pieces = runsOf(group, [&](int a, int b) {
            return demand(a).pivot == demand(b).pivot && constantOf(demand(a).offset - demand(b).offset) == 0;
        });
        const Expr idle = idlePartOf(first.offset, group.front(), depth, band);
        if (reading_.sparesInnermost &&
            std::ranges::all_of(group, [&](int each) { return demand(each).isInnermost; }) &&
            (pieces.size() > 1 || constantOf(first.offset - idle) != 0))
            return false;
        if (setApart(pieces, depth).size() < pieces.size())
            return false;
        for (const Group& piece : pieces) {
            const Demand own = demand(piece.front());
            if (!displace(own.pivot, own.offset - idle) || !lift(own, piece.front(), depth))
                return false;
        }
        return std::all_of(pieces.begin() + 1, pieces.end(), [&](const Group& piece) {
            return take(fmt::format("fuse {} {}", loopAt(group.front(), depth), loopAt(piece.front(), depth)));
        });
    }

    /// What all statements can do without: constants, sizes, and outer loops that will not be tiled with this one.
    Expr idlePartOf(const Expr& offset, int statement, std::size_t depth, const Names& band) const {
        Substitution needed;
        const std::vector<const Loop*> loops = leafOf(statement).around;
        for (std::size_t at = depth - band.size(); at < loops.size(); ++at)
            needed[loops[at]->name] = integer(0);
        return substitute(offset, needed);
    }

    bool displace(const std::string& loop, const Expr& offset) {
        const LinearForm form(offset);
        for (const LinearForm::Term& term : form.terms)
            if (term.coefficient != 0 && !take(fmt::format("skew {} {} {}", loop, term.atom->text, term.coefficient)))
                return false;
        return form.constant == 0 || take(fmt::format("shift {} {}", loop, form.constant));
    }

    /// Moves the pivot out to this depth, running in the row's direction.
    bool lift(const Demand& demand, int statement, std::size_t depth) {
        Names order{demand.pivot};
        for (std::size_t at = depth; at < demand.pivotDepth; ++at)
            order.push_back(loopAt(statement, at));
        const bool turns = leafOf(statement).around[demand.pivotDepth]->step * demand.direction < 0;
        const bool turnedFirst = turns && take("reverse " + demand.pivot);
        return (order.size() == 1 || take("reorder " + joined(order, " "))) &&
               (turns == turnedFirst || take("reverse " + demand.pivot));
    }

    Reading reading_;
    Rehearsal& rehearsal_;
    Reshaping result_;
};

} // namespace

Reshaping stepsOf(const ScheduleTree& tree, Reading reading, Rehearsal& rehearsal) {
    return Translator(reading, rehearsal).run(tree);
}

} // namespace loopscope::tune::polyhedral
