#include "tune/search/proposer.h"

#include "analysis/legality.h"
#include "device/work.h"
#include "transform/schedule.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

namespace loopscope::tune {
namespace {

/// A nest with less of the work is left as it is.
constexpr double leastShare = 1e-4;
/// Starting threads takes about as long as this many statements.
constexpr double leastRunsForThreads = 20'000;

bool isIndependentLoop(Program program, const std::string& name) {
    Loop& loop = *loopNode(program.body, name)->loop;
    loop.parallel = true;
    const auto answer = attempt([&] { return isIndependent(program, loop); });
    return answer && *answer;
}

bool isInnermost(const Program& program, const Nest& nest) {
    return loopsOf(findLoop(program.body, nest.name(nest.last()))->node->body).empty();
}

} // namespace

Proposer::Proposer(const SearchRequest& request, Machine machine, std::stop_token stop)
    : request_(request), machine_(std::move(machine)), stop_(std::move(stop)),
      original_(std::make_shared<const Program>(programOf(request.kernel))) {
    Kernel single = *request.kernel;
    for (const Statement& statement : request.kernel->statements) {
        single.statements = {statement};
        runs_.push_back(device::estimateIterations(single, request.options.sizes));
    }
}

Result<Proposal> Proposer::propose(const Answers& answers, bool bare) {
    return attempt([&] {
        Choices choices(answers);
        Builder builder = withUsersSteps(choices);
        if (bare)
            return Proposal{builder.shared(), choices.asked(), message("your steps")};

        choices.turnTo("program", 1);
        const std::vector<Reshaping>& reshapings = reshapingsOf(builder.program());
        const std::size_t chosen = choices.structure("reshaping", reshapings.size() + 1);
        choices.turnTo(std::to_string(chosen), 1);
        const std::set<int> tiled = chosen == 0 ? std::set<int>() : reshape(builder, choices, reshapings[chosen - 1]);

        std::vector<int> statements(runs_.size());
        std::iota(statements.begin(), statements.end(), 0);
        std::ranges::stable_sort(statements, std::greater(), [&](int statement) { return runs_[statement]; });
        const double total = std::accumulate(runs_.begin(), runs_.end(), 1.0);
        Message idea;
        std::set<std::string> treated;
        for (const int statement : statements) {
            const auto nest = nestOf(builder.program(), statement, request_.options.sizes);
            if (!nest || runs_[statement] < leastShare * total || !isInnermost(builder.program(), *nest) ||
                treated.contains(nest->name(nest->last())))
                continue;
            choices.turnTo(fmt::format("{} {}", chosen, statementName(statement)),
                           runs_[statement] * static_cast<double>(nest->statements.size()) / total);
            Message plan = treat(builder, choices, statement, tiled.contains(statement));
            if (machine_.isCpu() && machine_.threads > 1)
                if (const auto loop = addThreads(builder, choices, statement); loop && plan.empty())
                    plan = message("threads along %1", *loop);
            idea = idea.empty() ? plan : idea;
            const Nest after = builder.nest(statement);
            treated.insert(after.name(after.last()));
        }
        if (chosen > 0)
            idea = idea.empty() ? reshapings[chosen - 1].idea : message("%1; %2", reshapings[chosen - 1].idea, idea);
        return Proposal{builder.shared(), choices.asked(), idea.empty() ? message("the loops as they are") : idea};
    });
}

Builder Proposer::withUsersSteps(Choices& choices) {
    choices.turnTo("range", 1);
    Point point;
    for (const Factor& factor : request_.start.factors) {
        const std::vector<std::int64_t>& values = factor.values;
        point.push_back(
            std::ranges::find(values, choices.number(verbatim(factor.name), values, values[(values.size() - 1) / 2])) -
            values.begin());
    }
    Builder builder(original_, request_.options.sizes, memo_, stop_);
    for (const Step& step : request_.start.stepsAt(point))
        if (!(keepsOrderOfSums_ && step.description->name == "allow") && !builder.apply(step.text()))
            fail(applyStep(builder.program(), step).failure());
    return builder;
}

const std::vector<Reshaping>& Proposer::reshapingsOf(const Program& program) {
    const auto known = reshapings_.find(program.steps);
    return known != reshapings_.end() ? known->second : reshapings_[program.steps] = polyhedralReshapings(program);
}

std::set<int> Proposer::reshape(Builder& builder, Choices& choices, const Reshaping& reshaping) const {
    for (const std::string& step : reshaping.steps)
        if (!builder.apply(step))
            throw std::logic_error("a step of the scheduler's is refused: " + step);
    const auto isTemporaryArray = [](const Variable& variable) {
        return variable.role == Variable::Role::Temporary && !variable.extents.empty();
    };
    const std::vector<Variable>& variables = request_.kernel->variables;
    if (std::ranges::any_of(variables, isTemporaryArray) && choices.flag(message("contract"), machine_.threads == 1))
        for (const Variable& variable : variables)
            if (Builder smaller = builder; isTemporaryArray(variable) && smaller.apply("contract " + variable.name) &&
                                           smaller.program().reshaped.contains(variable.name))
                builder = smaller;

    // Only a loop that goes over the same cells again gains from tiles that no nest's own plan can make.
    std::set<int> tiled;
    for (const std::vector<std::string>& band : reshaping.bands) {
        const Program before = builder.program();
        const std::vector<Placed> leaves = leavesOf(findLoop(before.body, band.front())->node->body);
        const bool isSkewed = std::ranges::any_of(
            reshaping.steps, [&](const std::string& step) { return step.starts_with("skew " + band[1] + " "); });
        if (!isSkewed)
            continue;
        std::string step =
            fmt::format("tile {}={}", band[0], choices.number(message("time tile"), {2, 4, 8, 16, 32, 64}, 8));
        for (std::size_t at = 1; at < band.size(); ++at) {
            const bool walksRows = std::ranges::any_of(leaves, [&](const Placed& placed) {
                const Nest nest = builder.nest(placed.node->leaf.statement);
                const std::size_t level = findLoop(before.body, band[at])->around.size();
                return nest.count(Nest::Move::Next, level) > nest.count(Nest::Move::Far, level);
            });
            const std::int64_t size = walksRows
                                          ? choices.number(message("row tile"), {64, 128, 256, 512, 1024, 2048}, 512)
                                          : choices.number(message("space tile %1", at), {1, 2, 4, 8, 16, 32, 64}, 8);
            step += fmt::format(" {}={}", band[at], size);
        }
        if (builder.apply(step))
            for (const Placed& placed : leaves)
                tiled.insert(placed.node->leaf.statement);
    }
    return tiled;
}

Message Proposer::treat(Builder& builder, Choices& choices, int statement, bool isTiled) const {
    const Nest nest = builder.nest(statement);
    std::vector<Plan> plans = streamPlans(nest, machine_, isTiled);
    if (plans.empty())
        return {};
    // A GPU's work-items are its lanes already, but a driver on a CPU needs vectors.
    if (!machine_.isCpu())
        plans.push_back({message("the automatic mapping"),
                         std::ranges::min(plans, {}, &Plan::cost).cost * (machine_.device.software ? 1.2 : 0.99),
                         [](Builder&, Choices&) { return true; }});
    if (!isTiled) {
        std::ranges::move(registerTilePlans(nest, machine_), std::back_inserter(plans));
        std::ranges::move(recurrencePlans(nest, machine_), std::back_inserter(plans));
        std::ranges::move(matrixUnitPlans(builder.program(), nest, machine_), std::back_inserter(plans));
    }
    // Statements that share a loop may want different treatment, or keep each other out of vectors.
    if (nest.statements.size() > 1)
        plans.push_back({message("%1 in a loop of its own", statementName(statement)),
                         std::ranges::min(plans, {}, &Plan::cost).cost * 1.5, [&](Builder& tried, Choices& asked) {
                             asked.narrow();
                             return tried.cutAround(statement, nest.last()) &&
                                    !treat(tried, asked, statement, isTiled).empty();
                         }});
    std::ranges::stable_sort(plans, {}, &Plan::cost);

    constexpr std::size_t mostPlans = 8;
    for (std::size_t at = choices.structure("plan", std::min(plans.size(), mostPlans)); at < plans.size(); ++at) {
        Builder tried = builder;
        Choices asked = choices;
        if (plans[at].carryOut(tried, asked)) {
            builder = tried;
            choices = asked;
            return plans[at].idea;
        }
    }
    return {};
}

std::optional<std::string> Proposer::addThreads(Builder& builder, Choices& choices, int statement) const {
    const Nest nest = builder.nest(statement);
    if (std::ranges::any_of(nest.levels, [](const Nest::Level& level) { return level.loop.parallel; }))
        return std::nullopt;
    // The outermost loops that have enough work for each start of the threads.
    std::vector<std::string> loops;
    double runs = runs_[statement];
    for (const Nest::Level& level : nest.levels) {
        if (loops.size() < 2 && runs >= leastRunsForThreads && level.trips >= 2 && level.loop.unroll != Loop::wholly &&
            isIndependentLoop(builder.program(), level.loop.name))
            loops.push_back(level.loop.name);
        runs /= static_cast<double>(level.trips);
    }
    const std::size_t chosen = choices.structure("threads", loops.size() + 1);
    return chosen < loops.size() && builder.apply("parallel " + loops[chosen]) ? std::optional(loops[chosen])
                                                                               : std::nullopt;
}

} // namespace loopscope::tune
