// The order of a search. It starts from the usual answer to every question, and keeps a change that is faster:
//
//   exploring   the other structures, those that the cost model likes first
//   refining    each number up and down for as long as that helps; then seeded changes of a few at once
//   confirming  the finals

#include "ir/opencl_origin.h"
#include "tune/search/trials.h"
#include "tune/suggest_cost.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

namespace loopscope::tune {
namespace {

/// A smaller gain is as likely noise.
constexpr double leastGain = 0.99;
constexpr double exploringShare = 0.5;

class Searcher {
public:
    Searcher(const SearchRequest& request, const Machine& machine, Trials& trials, const std::stop_token& stop)
        : request_(request), machine_(machine), trials_(trials), proposer_(request, machine, stop), stop_(stop),
          random_(request.seed) {}

    void run() {
        std::optional<Proposal> users = firstThatApplies();
        if (!users)
            return;
        trials_.enter(Search::Phase::Exploring);
        noteMarkedLoops(*users->program);
        current_.questions = users->questions;
        tryAnswers(answers_);
        if (users->program->reassociates && trials_.isLastWrong())
            tryWithSumsInOrder(*users);
        const bool hasSteps = !users->program->steps.empty();
        if (hasSteps && !std::isfinite(time_))
            trials_.timeOf(*users);
        explore();
        trials_.enter(Search::Phase::Refining);
        // The user's own schedule has to be among the finalists, but is often slow, so it waits until it can be cut
        // short.
        if (hasSteps && trials_.hasTime())
            trials_.timeOf(*users);
        for (bool together = true; refine(together) || std::exchange(together, false);) {
        }
        wander();
        trials_.holdFinals(hasSteps ? std::optional(users->program->steps) : std::nullopt);
    }

private:
    /// The user's steps, with the first values of their ranges that are accepted.
    std::optional<Proposal> firstThatApplies() {
        const Result<Proposal> usual = proposer_.propose({}, true);
        if (usual)
            return *usual;
        for (const Point& point : request_.start.pointCount() <= 512 ? request_.start.points() : std::vector<Point>()) {
            for (std::size_t at = 0; at < point.size(); ++at)
                answers_["range/" + request_.start.factors[at].name] = request_.start.factors[at].values[point[at]];
            if (const Result<Proposal> other = proposer_.propose(answers_, true))
                return *other;
        }
        if (stop_.stop_requested())
            return std::nullopt;
        fail(usual.failure());
    }

    /// No plan takes a mark off a loop, so an innermost loop that has one leaves little to try.
    void noteMarkedLoops(const Program& program) {
        for (const Placed& placed : loopsOf(program.body))
            if (const Loop& loop = *placed.node->loop;
                !request_.onlyRanges && loopsOf(placed.node->body).empty() && !marksOf(loop).empty()) {
                trials_.note(message("Your steps have marked the innermost loop %1 (%2), so the search leaves its nest "
                                     "much as it is. Start from fewer steps for a wider search.",
                                     loop.name, marksOf(loop).front()));
                return;
            }
    }

    /// An unstable kernel makes much of a change in rounding, and then no candidate that reorders its sums verifies.
    void tryWithSumsInOrder(Proposal& users) {
        proposer_.keepOrderOfSums(true);
        const Result<Proposal> ordered = proposer_.propose(answers_, true);
        if (!ordered || !tryAnswers(answers_)) {
            proposer_.keepOrderOfSums(false);
            return;
        }
        users = *ordered;
        trials_.note(message("Reordered sums changed the results by more than rounding, so the search left out "
                             "\"allow reassociate\"."));
    }

    /// True if it is the new best.
    bool tryAnswers(const Answers& answers, const Message& change = {}) {
        Result<Proposal> proposal = proposer_.propose(answers, request_.onlyRanges);
        if (!proposal) {
            if (proposal.failure().kind == Failure::Kind::Refused && !std::exchange(hasNotedRefusal_, true))
                trials_.note(message("Values of the ranges that are refused were left out. The first: %1",
                                     proposal.failure().message));
            return false;
        }
        if (!change.empty())
            proposal->idea = message("%1, with %2", proposal->idea, change);
        const double time = trials_.timeOf(*proposal);
        // Until something runs, the questions of the first proposal are the only ones to go by.
        if (time >= leastGain * time_ && current_.program)
            return false;
        time_ = time;
        answers_ = answers;
        current_ = *std::move(proposal);
        return true;
    }

    Answers with(const Question& question, std::int64_t answer, bool together) const {
        Answers answers = answers_;
        for (const Question& other : current_.questions)
            if (other.topic == question.topic && (together || other.place == question.place))
                answers[other.key()] = answer;
        return answers;
    }

    double modelledCost(const Program& program) {
        if (!machine_.isCpu())
            return 0;
        const auto cycles = attempt([&] { return suggesting::cyclesOf(model_.of(program)); });
        return cycles ? *cycles : INFINITY;
    }

    /// The question of that kind that has the most weight and is not in `done`, which it joins.
    std::optional<Question> nextQuestion(Question::Kind kind, std::set<std::string>& done, bool together) const {
        std::optional<Question> next;
        for (const Question& question : current_.questions)
            if (question.kind == kind && !done.contains(together ? question.topic : question.key()) &&
                (!next || question.weight > next->weight))
                next = question;
        if (next)
            done.insert(together ? next->topic : next->key());
        return next;
    }

    /// Measures the alternatives of each structure that the model finds cheapest. `wander` may reach the others.
    void explore() {
        constexpr std::size_t mostMeasured = 3;
        constexpr double hopelessCost = 5;
        std::set<std::string> done;
        while (const auto question = nextQuestion(Question::Kind::Structure, done, false)) {
            if (!trials_.hasTime(exploringShare))
                return;
            std::set<std::vector<std::string>> seen{current_.program->steps};
            std::multimap<double, Answers> ranked;
            for (const std::int64_t option : question->options) {
                const Answers answers = with(*question, option, false);
                const auto proposal =
                    trials_.hasTime(exploringShare) ? std::optional(proposer_.propose(answers)) : std::nullopt;
                if (proposal && *proposal && seen.insert((*proposal)->program->steps).second)
                    ranked.emplace(modelledCost(*(*proposal)->program), answers);
            }
            const double limit =
                ranked.empty() || !std::isfinite(time_) ? INFINITY : hopelessCost * modelledCost(*current_.program);
            const std::size_t end = trials_.count() + mostMeasured;
            for (const auto& [cost, answers] : ranked)
                if (cost <= limit && trials_.count() < end && trials_.hasTime())
                    tryAnswers(answers);
        }
    }

    /// One pass over the numbers. `together` changes a topic in all places at once. True if anything helped.
    bool refine(bool together) {
        bool helped = false;
        std::set<std::string> done;
        while (const auto question = nextQuestion(Question::Kind::Number, done, together)) {
            const std::vector<std::int64_t>& options = question->options;
            const std::ptrdiff_t start = std::ranges::find(options, question->answer) - options.begin();
            for (const int direction : {1, -1}) {
                std::ptrdiff_t at = start + direction;
                while (at >= 0 && at < std::ssize(options) && trials_.hasTime() &&
                       tryAnswers(with(*question, options[at], together),
                                  message("%1 = %2", question->title, options[at])))
                    at += direction;
                if (at != start + direction) {
                    helped = true;
                    break;
                }
            }
        }
        return helped;
    }

    /// Until the time is spent, or nothing new turns up.
    void wander() {
        constexpr int mostRepeats = 300;
        std::set<Answers> tried;
        for (int repeats = 0; repeats < mostRepeats && trials_.hasTime() && !current_.questions.empty(); ++repeats) {
            Answers answers = answers_;
            for (std::uint64_t changes = 1 + (random_() % 3); changes > 0; --changes) {
                const Question& question = current_.questions[random_() % current_.questions.size()];
                answers[question.key()] = question.options[random_() % question.options.size()];
            }
            const std::size_t before = trials_.count();
            if (tried.insert(answers).second && tryAnswers(answers, message("a few random changes")))
                while (refine(false)) {
                }
            repeats = trials_.count() > before ? 0 : repeats;
        }
    }

    const SearchRequest& request_;
    const Machine& machine_;
    Trials& trials_;
    Proposer proposer_;
    std::stop_token stop_;
    std::mt19937_64 random_;
    suggesting::Setting setting_{request_.options.sizes, machine_.device, machine_.threads, machine_.caches};
    suggesting::CostModel model_{*request_.kernel, setting_};
    Answers answers_;
    Proposal current_;
    double time_ = INFINITY;
    bool hasNotedRefusal_ = false;
};

void requireSense(const SearchRequest& request, const Device& device) {
    requireLifted(*request.kernel, message("There are no loops to tune; sweep its macros instead."));
    if (!(request.budgetSeconds > 0) || !std::isfinite(request.budgetSeconds))
        fail(Failure::Kind::Input, message("The time budget has to be a number of seconds above zero."));
    if (device.emulated)
        fail(Failure::Kind::Input,
             message("%1 is emulated and gives no times, so nothing can be tuned on it.", device.name));
    for (const Factor& factor : request.start.factors)
        if (factor.kind != Factor::Kind::StepNumber ||
            request.start.steps[factor.place.step].description->name == "specialize")
            fail(Failure::Kind::Input,
                 message("A range of %1 changes the problem, so its times cannot compete; sweep it instead.",
                         factor.name));
    if (std::ranges::any_of(request.start.steps, &Step::forced))
        fail(Failure::Kind::Input,
             message("A forced step turns the legality check off, so nothing can be tuned after it."));
}

} // namespace

Message Candidate::causeOfWrongResult() const {
    return reordersSums ? message("It may reorder sums, which can change an unstable kernel's results that much.")
                        : message("That is a fault in Loopscope, the compiler or the driver.");
}

std::vector<std::size_t> Search::paretoFront() const {
    std::vector<std::size_t> front;
    for (std::size_t at = 0; at < candidates.size(); ++at)
        if (candidates[at].state == Candidate::State::Measured)
            front.push_back(at);
    std::ranges::sort(
        front, {}, [&](std::size_t at) { return std::pair(candidates[at].codeBytes, candidates[at].timing->median); });
    double fastest = INFINITY;
    std::vector<std::size_t> kept;
    for (const std::size_t at : front)
        if (candidates[at].timing->median < fastest) {
            fastest = candidates[at].timing->median;
            kept.push_back(at);
        }
    return kept;
}

const Finalist* Search::original() const {
    const auto found = std::ranges::find_if(finalists, [](const Finalist& each) { return !each.candidate; });
    return found == finalists.end() ? nullptr : &*found;
}

Result<Search> search(const SearchRequest& request, Bench& bench, const SearchProgress& progress) {
    return attempt([&] {
        Search found{.device = *bench.device(request.options.device, {.stop = progress.stop}),
                     .sizes = request.options.sizes,
                     .budgetSeconds = request.budgetSeconds};
        requireSense(request, found.device);
        const auto amx = bench.device(found.device.sibling("amx"), {.stop = progress.stop});
        Machine machine{.device = found.device,
                        .threads = request.options.threads > 0 ? request.options.threads : found.device.computeUnits,
                        .caches = request.caches,
                        .hasAmx = amx && !amx->emulated};
        machine.device.vectorBytes =
            targetFor(found.device, profileFor(found.device, request.options.profile)->get()).vectorBytes;
        Trials trials(request, bench, progress, found);
        Searcher(request, machine, trials, progress.stop).run();
        trials.enter(Search::Phase::Done);
        return found;
    });
}

} // namespace loopscope::tune
