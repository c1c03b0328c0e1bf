// Proposals for the costliest statements are ranked by the cost model. Only then, and only until there are three, do
// they go through the legality check, which takes longer.

#include "tune/suggest.h"

#include "analysis/legality.h"
#include "analysis/loop_kinds.h"
#include "cache/sites.h"
#include "ir/opencl_origin.h"
#include "tune/suggest_reasons.h"

#include <algorithm>

namespace loopscope::tune {
namespace {

using namespace suggesting;

constexpr std::size_t mostSuggestions = 3;
constexpr std::size_t mostStatements = 3;
/// Less than these shares, of the whole program and of the statement, is within the model's error.
constexpr double leastShareOfAll = 0.03;
constexpr double leastShareOfOwn = 0.1;

Setting settingOf(const Program& program, const Values& sizes, const Device& device, int threads,
                  const CacheHierarchy& caches) {
    Setting setting{cache::completeSizes(program, sizes), device,
                    threads > 0 ? threads : std::max(1, device.computeUnits)};
    if (setting.isCpu()) {
        setting.caches = caches;
        return setting;
    }
    for (const LoopKind& each : *classifyLoops(program))
        if (each.kind == LoopKind::Kind::Parallel)
            for (const int origin : findLoop(program.body, each.loop)->node->loop->origins)
                setting.independent.insert(origin);
    return setting;
}

class Adviser {
public:
    Adviser(const Program& program, const Setting& setting)
        : program_(program), setting_(setting), model_(*program.kernel, setting), rehearsal_(program),
          before_(model_.of(program)) {}

    std::vector<Suggestion> advise() && {
        for (const int statement : costliest())
            for (Proposal& proposal : proposalsFor(program_, statement, before_.at(statement), setting_, rehearsal_))
                rank(std::move(proposal));
        // An idea comes twice only if there are too few, and then for another nest.
        std::set<const Ranked*> chosen;
        for (const bool mayRepeat : {false, true}) {
            for (const auto& [cycles, next] : ranking_) {
                const auto isAlike = [&](const Ranked* other) {
                    const Proposal& a = other->proposal;
                    const Proposal& b = next.proposal;
                    return a.sketch.steps == b.sketch.steps ||
                           (a.idea == b.idea && (!mayRepeat || nestOf(a) == nestOf(b)));
                };
                if (chosen.size() < mostSuggestions && std::ranges::none_of(chosen, isAlike) && isLegal(next.proposal))
                    chosen.insert(&next);
            }
        }
        std::vector<Suggestion> suggestions;
        for (const auto& [cycles, each] : ranking_)
            if (chosen.contains(&each))
                suggestions.push_back(
                    {each.proposal.sketch.steps, reasonFor(each.proposal, before_, each.after, setting_)});
        return suggestions;
    }

private:
    struct Ranked {
        Proposal proposal;
        Estimates after;
    };

    std::vector<int> costliest() const {
        std::vector<int> statements;
        for (const auto& [statement, estimate] : before_)
            if (estimate.runs > 0 && estimate.cycles > leastShareOfAll * cyclesOf(before_))
                statements.push_back(statement);
        std::ranges::stable_sort(statements, std::greater(), [&](int each) { return before_.at(each).cycles; });
        statements.resize(std::min(statements.size(), mostStatements));
        return statements;
    }

    const std::string& nestOf(const Proposal& proposal) const {
        return before_.at(proposal.statement).loops.back().loop;
    }

    /// Nothing unless the gain is worth a step.
    std::optional<Estimates> gainOf(const Sketch& sketch, int statement) {
        Result<Estimates> after = attempt([&] { return model_.of(sketch.program); });
        const double least =
            std::max(leastShareOfAll * cyclesOf(before_), leastShareOfOwn * before_.at(statement).cycles);
        if (!after || cyclesOf(before_) - cyclesOf(*after) < least)
            return std::nullopt;
        return *std::move(after);
    }

    void rank(Proposal proposal) {
        std::optional<Estimates> after = gainOf(proposal.sketch, proposal.statement);
        const std::optional<Estimates> atLast = proposal.sequel ? gainOf(*proposal.sequel, proposal.statement) : after;
        if (!atLast)
            return;
        // Steps that gain nothing by themselves are offered with what they make way for.
        if (!after) {
            proposal.sketch = *proposal.sequel;
            after = atLast;
        }
        ranking_.emplace(cyclesOf(*atLast), Ranked{std::move(proposal), *std::move(after)});
    }

    bool isLegal(const Proposal& proposal) {
        const Program* after = rehearsal_.after(proposal.sequel.value_or(proposal.sketch).steps);
        if (after == nullptr || proposal.idea != Idea::Parallel)
            return after != nullptr;
        // Threads that share a sum are legal too, but can be far slower than one.
        const Result<bool> isFree =
            attempt([&] { return isIndependent(*after, *findLoop(after->body, proposal.loop)->node->loop); });
        return isFree && *isFree;
    }

    const Program& program_;
    const Setting& setting_;
    CostModel model_;
    Rehearsal rehearsal_;
    Estimates before_;
    std::multimap<double, Ranked> ranking_;
};

} // namespace

Result<std::vector<Suggestion>> suggest(const Program& program, const Values& sizes, const Device& device, int threads,
                                        const CacheHierarchy& caches) {
    return attempt([&] {
        requireLifted(*program.kernel, message("Suggestions need loops."));
        if (program.forced)
            fail(Failure::Kind::Refused, message("After a forced step no other can be checked, so none is suggested."));
        const Setting setting = settingOf(program, sizes, device, threads, caches);
        return Adviser(program, setting).advise();
    });
}

} // namespace loopscope::tune
