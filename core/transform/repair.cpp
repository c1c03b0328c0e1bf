// The search for a repair: a few steps that prepare the way for a refused one. Each refusal suggests what to try
// next, and shorter lists are tried first. Every repair that is offered has passed the legality check.

#include "transform/editing.h"
#include "transform/trial.h"

#include <algorithm>
#include <deque>

namespace loopscope {
namespace {

/// Counted, not timed, so that the same refusal always gets the same repair.
constexpr int mostTrials = 120;
constexpr std::size_t longestRepair = 6;

Step stepOf(const std::string& name, std::vector<Argument> arguments) {
    return {*std::ranges::find(stepDescriptions(), name, &StepDescription::name), std::move(arguments)};
}

bool namesLoops(const Parameter& parameter) {
    using Kind = Parameter::Kind;
    return parameter.kind == Kind::Loop || parameter.kind == Kind::Loops || parameter.kind == Kind::LoopsAndSizes;
}

std::vector<std::string> loopsNamedBy(const Step& step) {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < step.arguments.size(); ++index)
        if (namesLoops(step.description->parameters[index]))
            std::ranges::copy(step.arguments[index].names, std::back_inserter(names));
    return names;
}

Step withLoopRenamed(Step step, const std::string& from, const std::string& to) {
    for (std::size_t index = 0; index < step.arguments.size(); ++index)
        if (namesLoops(step.description->parameters[index]))
            std::ranges::replace(step.arguments[index].names, from, to);
    return step;
}

/// A list of steps whose last one is the goal, tried as far as `failedAt`.
struct Candidate {
    std::vector<Step> steps;
    std::size_t failedAt = 0;
    Program before; ///< What the step at `failedAt` was tried on.
    std::optional<Violation> violation;
};

class Search {
public:
    explicit Search(const Program& program) : program_(program) {}

    std::vector<Step> run(const Step& refused, const Trial& trial) {
        queue_.push_back({{refused}, 0, program_, trial.violation});
        while (!queue_.empty() && found_.empty() && trials_ < mostTrials) {
            const Candidate candidate = queue_.front();
            queue_.pop_front();
            if (candidate.steps.size() >= longestRepair)
                continue;
            if (candidate.violation)
                mendDependence(candidate);
            else if (candidate.steps[candidate.failedAt].description->name == "vectorize")
                makeInnermost(candidate);
            else
                mendNesting(candidate);
        }
        // This one changes the rounding, so it comes last.
        trials_ = 0;
        if (trial.violation && !program_.reassociates)
            tryList({stepOf("allow", {nameArgument("reassociate")}), refused}, false);
        return found_;
    }

private:
    void tryList(const std::vector<Step>& steps, bool pursue, std::size_t from = 0, const Program* start = nullptr) {
        std::vector<std::string> texts(steps.size());
        std::ranges::transform(steps, texts.begin(), &Step::text);
        if (!found_.empty() || !tried_.insert(joined(texts, ";")).second)
            return;
        Program program = start != nullptr ? *start : program_;
        for (std::size_t index = from; index < steps.size(); ++index) {
            if (++trials_ > mostTrials)
                return;
            Trial trial = tryStep(program, steps[index]);
            if (!trial.outcome) {
                if (pursue && trial.outcome.failure().kind == Failure::Kind::Refused)
                    queue_.push_back({steps, index, program, trial.violation});
                return;
            }
            program = *std::move(trial.outcome);
        }
        found_ = steps;
    }

    /// Tries the candidate with more steps before the one that failed.
    void prepare(const Candidate& candidate, const std::vector<Step>& extra, bool pursue) {
        std::vector<Step> steps = candidate.steps;
        steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(candidate.failedAt), extra.begin(), extra.end());
        tryList(steps, pursue, candidate.failedAt, &candidate.before);
    }

    /// Splits the loop that keeps a nest from being perfect. The later steps follow the part that holds the inner
    /// loops.
    void mendNesting(Candidate candidate) {
        const Step failed = candidate.steps[candidate.failedAt];
        const std::vector<std::string> named = loopsNamedBy(failed);
        const auto span = attempt([&] { return spanOf(candidate.before, named); });
        const auto crowded = named.size() > 1 && span ? imperfectLoopIn(candidate.before, *span) : std::nullopt;
        if (!crowded)
            return;
        Step split = stepOf("split", {nameArgument(*crowded), {}});
        split.forced = true;
        const Trial preview = tryStep(candidate.before, split);
        if (!preview.outcome)
            return;
        const std::string inner = *(std::ranges::find(*span, *crowded) + 1);
        const Candidate unsplit = candidate;
        const std::string part = findLoop(preview.outcome->body, inner)->around.back()->name;
        for (std::size_t index = candidate.failedAt; index < candidate.steps.size(); ++index)
            candidate.steps[index] = withLoopRenamed(candidate.steps[index], *crowded, part);
        split.forced = false;
        prepare(candidate, {split}, true);
        fuseAround(unsplit, *crowded, inner);
    }

    /// The other way to a perfect nest, for a loop that holds just two loops.
    void fuseAround(const Candidate& candidate, const std::string& crowded, const std::string& inner) {
        const std::vector<const Node*> items = mainItemsOf(findLoop(candidate.before.body, crowded)->node->body);
        if (items.size() != 2 || !items[0]->loop || !items[1]->loop)
            return;
        const std::string& other = items[items[0]->loop->name == inner ? 1 : 0]->loop->name;
        prepare(candidate, {stepOf("fuse", {nameArgument(inner), nameArgument(other)})}, true);
    }

    /// Unrolls the loops inside a loop that is to be vectorized, or moves it inside them.
    void makeInnermost(const Candidate& candidate) {
        const std::string& name = candidate.steps[candidate.failedAt].arguments[0].names[0];
        const std::optional<Placed> loop = findLoop(candidate.before.body, name);
        std::vector<Step> unrolls;
        Argument order;
        for (const Placed& inner : loop ? loopsOf(loop->node->body) : std::vector<Placed>()) {
            if (inner.node->loop->unroll != Loop::wholly)
                unrolls.push_back(stepOf("unroll", {nameArgument(inner.node->loop->name), {}}));
            order.names.push_back(inner.node->loop->name);
        }
        if (unrolls.empty())
            return;
        order.names.push_back(name);
        prepare(candidate, {stepOf("reorder", {order})}, true);
        prepare(candidate, unrolls, false);
    }

    void mendDependence(const Candidate& candidate) {
        const Violation& violation = *candidate.violation;
        const Step& failed = candidate.steps[candidate.failedAt];
        const std::vector<std::string> named = loopsNamedBy(failed);
        if (!violation.proven || named.empty())
            return;
        std::vector<std::string> around;
        for (const Placed& placed : leavesOf(candidate.before.body))
            if (!placed.node->peeled && placed.node->leaf.statement == violation.second.statement)
                std::ranges::transform(placed.around, std::back_inserter(around), &Loop::name);

        if (candidate.before.find(violation.array)->role == Variable::Role::Temporary)
            expandAlong(candidate, around);
        if (failed.description->name == "fuse")
            shiftPast(candidate, named);
        else if (failed.description->name != "split" && failed.description->name != "vectorize")
            skewAlong(candidate, named, around);
        if (candidate.steps.size() > 1)
            return;
        for (const std::string& loop : named)
            for (const char* end : {"first", "last"})
                prepare(candidate, {stepOf("peel", {nameArgument(loop), nameArgument(end), numberArgument(1)})}, false);
        if (named.size() == 1 && failed.description->name != "split")
            applyToParts(candidate, named[0]);
    }

    void expandAlong(const Candidate& candidate, const std::vector<std::string>& loops) {
        const std::vector<std::string> named = loopsNamedBy(candidate.steps[candidate.failedAt]);
        for (const std::string& loop : std::vector(std::ranges::find_first_of(loops, named), loops.end())) {
            const Step expand = stepOf("expand", {nameArgument(candidate.violation->array), nameArgument(loop)});
            if (std::ranges::count(candidate.before.steps, expand.text()) == 0)
                prepare(candidate, {expand}, true);
        }
    }

    /// Delays the later of two fused loops by as much as the two iterations are out of order.
    void shiftPast(const Candidate& candidate, const std::vector<std::string>& loops) {
        const Violation& violation = *candidate.violation;
        if (!violation.first.loops.contains(loops[0]) || !violation.second.loops.contains(loops[0]))
            return;
        const std::int64_t lag = violation.first.loops.at(loops[0]) - violation.second.loops.at(loops[0]);
        const std::string& later =
            findLoop(candidate.before.body, loops[0])->node < findLoop(candidate.before.body, loops[1])->node
                ? loops[1]
                : loops[0];
        std::vector<Step> steps = candidate.steps;
        if (candidate.failedAt > 0 && steps[candidate.failedAt - 1].description->name == "shift") {
            steps[candidate.failedAt - 1].arguments[1].numbers[0] += lag;
            tryList(steps, true);
        } else {
            prepare(candidate, {stepOf("shift", {nameArgument(later), numberArgument(lag)})}, true);
        }
    }

    /// Skews inner loops by the named ones. For threads, the skewed loop also moves outside, which gives a wavefront.
    void skewAlong(const Candidate& candidate, const std::vector<std::string>& named,
                   const std::vector<std::string>& around) {
        const std::string& failed = candidate.steps[candidate.failedAt].description->name;
        const bool wavefront = (failed == "parallel" || failed == "bind") && candidate.steps.size() == 1;
        for (auto outer = around.begin(); outer != around.end(); ++outer) {
            if (std::ranges::count(named, *outer) == 0)
                continue;
            for (auto inner = outer + 1; inner != around.end(); ++inner) {
                if (named.size() > 1 && std::ranges::count(named, *inner) == 0)
                    continue;
                const auto direction = [&](const std::string& loop) {
                    return findLoop(candidate.before.body, loop)->node->loop->step > 0 ? 1 : -1;
                };
                for (const std::int64_t factor : {1, 2}) {
                    std::vector<Step> extra{
                        stepOf("skew", {nameArgument(*inner), nameArgument(*outer),
                                        numberArgument(factor * direction(*inner) * direction(*outer))})};
                    if (wavefront)
                        extra.push_back(stepOf("reorder", {{.names = {*inner, *outer}}}));
                    const bool repeated = std::ranges::any_of(candidate.steps, [&](const Step& step) {
                        return step.description->name == "skew" && loopsNamedBy(step) == loopsNamedBy(extra[0]);
                    });
                    if (!repeated)
                        prepare(candidate, extra, !wavefront && factor == 1);
                }
            }
        }
    }

    /// Splits the loop, and applies the step to each part.
    void applyToParts(const Candidate& candidate, const std::string& loop) {
        std::vector<Step> steps{stepOf("split", {nameArgument(loop), {}})};
        const Trial split = tryStep(program_, steps[0]);
        if (!split.outcome)
            return;
        for (const Placed& placed : loopsOf(split.outcome->body)) {
            const std::string& part = placed.node->loop->name;
            const Step goal = withLoopRenamed(candidate.steps[0], loop, part);
            if ((part == loop || !program_.usedNames.contains(part)) && tryStep(*split.outcome, goal).outcome)
                steps.push_back(goal);
        }
        // It is a repair only if all of the loop gets the step.
        if (steps.size() == 1 + mainItemsOf(findLoop(program_.body, loop)->node->body).size())
            tryList(steps, false);
    }

    const Program& program_;
    std::deque<Candidate> queue_;
    std::set<std::string> tried_;
    std::vector<Step> found_;
    int trials_ = 0;
};

} // namespace

std::vector<Step> findRepair(const Program& program, const Step& refused, const Trial& trial) {
    const poly::Budget budget; // One for all trials, or a hard nest would take as many times as long.
    return Search(program).run(Step{refused.description, refused.arguments}, trial);
}

} // namespace loopscope
