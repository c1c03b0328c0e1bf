#include "tune/search/trials.h"

#include "device/contrast.h"
#include "device/generated_code.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace loopscope::tune {
namespace {

using State = Candidate::State;

constexpr double briefSeconds = 0.15;
constexpr std::size_t mostFinalists = 3;
constexpr int mostLostLinks = 2;
/// A candidate is stopped when a run has taken this many times the best one's.
constexpr double hopelessRatio = 2.5;

double raceSeconds(const SearchRequest& request) {
    return std::clamp(request.budgetSeconds / 20, 0.3, 3.0);
}

} // namespace

Trials::Trials(const SearchRequest& request, Bench& bench, const SearchProgress& progress, Search& search)
    : request_(request), bench_(bench), progress_(progress), search_(search), memory_(request, search.device),
      profile_(*profileFor(search.device, request.options.profile)) {}

double Trials::timeOf(const Proposal& proposal) {
    const Program& program = *proposal.program;
    if (const auto known = bySteps_.find(program.steps); known != bySteps_.end())
        return rankOf(known->second);
    const Result<device::GeneratedCode> code = device::generatedCode(program, search_.device, profile_.get());
    if (const auto same = code ? byCode_.find(code->identity) : byCode_.end(); same != byCode_.end())
        return rankOf(bySteps_[program.steps] = same->second);

    const std::size_t index = bySteps_[program.steps] = records_.size();
    records_.push_back({proposal.program});
    Candidate& candidate = search_.candidates.emplace_back(Candidate{program.steps, proposal.idea});
    candidate.reordersSums = program.reordersSums();
    if (!code) {
        candidate.state = State::Dropped;
        candidate.problem = code.failure().message;
    } else if (byCode_[code->identity] = index; !memory_.recall(code->identity, candidate, search_.sizesAreOfSource)) {
        tell();
        const double before = clock_.spent();
        const bool lasts = measure(program, code->sourceBytes, candidate);
        records_.back().cost = clock_.spent() - before;
        if (candidate.state == State::Running) {
            candidate.state = State::Dropped;
            candidate.problem = message("The search ended before it was measured.");
        } else if (lasts && !memory_.keep(code->identity, candidate, search_.sizesAreOfSource) &&
                   !std::exchange(cannotKeep_, true)) {
            search_.notes.push_back(
                message("Results cannot be kept in %1, so a later search will start afresh.", request_.memoryFolder));
        }
    }
    if (candidate.timing && candidate.codeBytes > request_.mostCodeBytes.value_or(candidate.codeBytes)) {
        candidate.state = State::Dropped;
        candidate.problem =
            message("Its code has %1 bytes, and may have %2.", candidate.codeBytes, *request_.mostCodeBytes);
    }
    if (std::isfinite(rankOf(index)) && (!search_.best || rankOf(index) < rankOf(*search_.best)))
        search_.best = index;
    tell();
    return rankOf(index);
}

bool Trials::measure(const Program& program, std::int64_t sourceBytes, Candidate& candidate) {
    MeasureOptions options = request_.options;
    options.library = false;
    options.brief = true;
    options.budgetSeconds = briefSeconds;
    // Only the finals are worth a rest or a long series.
    options.pacing = {.coldCaches = options.pacing.coldCaches};
    if (search_.best)
        options.abandonSeconds = hopelessRatio * rankOf(*search_.best) + briefSeconds;
    // However short the budget, a first candidate gets the time that one as slow as the original would need.
    const double limit = search_.best ? request_.budgetSeconds - finalsCost() : request_.budgetSeconds;
    const bool isFirst = records_.size() == 1;
    const auto mayGoOn = [&] { return clock_.spent() < std::max(limit, isFirst ? 20 + (3 * clock_.excused()) : 0); };
    std::optional<Failure> rejection;
    clock_.watch(progress_.stop, mayGoOn, [&](const Progress& progress) {
        const Result<Measurement> result = bench_.measure(program, options, progress);
        if (!result && result.failure().kind == Failure::Kind::Canceled)
            return;
        candidate.state = !result ? State::Dropped : result->timing ? State::Measured : State::Wrong;
        candidate.problem = result ? result->mismatch : result.failure().message;
        if (!result) {
            rejection = result.failure();
            return;
        }
        candidate.timing = result->timing;
        candidate.codeBytes = result->code.binaryBytes.value_or(sourceBytes);
        search_.sizesAreOfSource = search_.sizesAreOfSource || !result->code.binaryBytes;
    });
    // A link gets several tries at coming back before a request fails, so two such failures mean that it is gone.
    const bool lostLink = rejection && rejection->cause == Failure::Cause::Link;
    lostLinks_ = lostLink ? lostLinks_ + 1 : 0;
    if (lostLinks_ == mostLostLinks)
        note(message("The search ended early. %1", rejection->message));
    // Bad sizes or inputs are no candidate's fault.
    if (isFirst && rejection && rejection->kind == Failure::Kind::Input)
        fail(*rejection);
    return candidate.timing || (rejection && rejection->isOverLimit());
}

double Trials::rankOf(std::size_t candidate) const {
    const Candidate& each = search_.candidates[candidate];
    return each.state == State::Measured ? each.timing->median : INFINITY;
}

std::vector<std::size_t> Trials::fastest() const {
    std::vector<std::size_t> order(records_.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t each) { return !std::isfinite(rankOf(each)); });
    std::ranges::stable_sort(order, {}, [&](std::size_t each) { return rankOf(each); });
    // Those far behind cannot win, and slow ones must not eat the budget.
    double cost = 0;
    for (std::size_t at = 0; at < order.size(); ++at) {
        cost += records_[order[at]].cost + (2 * rankOf(order[at]));
        if (at > 0 &&
            (at == mostFinalists || rankOf(order[at]) > 1.2 * rankOf(order[0]) || cost > request_.budgetSeconds / 5))
            order.resize(at);
    }
    return order;
}

double Trials::finalsCost() const {
    double cost = raceSeconds(request_);
    for (const std::size_t each : fastest())
        cost += records_[each].cost + (2 * rankOf(each));
    return cost;
}

bool Trials::hasTime(double share) const {
    if (progress_.stop.stop_requested() || lostLinks_ >= mostLostLinks)
        return false;
    const double next = search_.best ? records_[*search_.best].cost : 0;
    return records_.empty() || clock_.spent() + next < share * (request_.budgetSeconds - finalsCost());
}

void Trials::enter(Search::Phase phase) {
    search_.phase = phase;
    tell();
}

void Trials::tell() {
    search_.spentSeconds = clock_.spent();
    search_.stopped = progress_.stop.stop_requested() && search_.finalists.empty();
    if (progress_.onChange)
        progress_.onChange(search_);
}

void Trials::holdFinals(const std::optional<std::vector<std::string>>& usersSteps) {
    if (progress_.stop.stop_requested())
        return;
    enter(Search::Phase::Confirming);
    std::vector<Finalist> entries;
    std::vector<Contestant> contestants;
    const auto add = [&](std::size_t candidate) {
        if (std::isfinite(rankOf(candidate)) && std::ranges::count(entries, candidate, &Finalist::candidate) == 0) {
            entries.push_back({candidate, request_.options.compilerFlags});
            contestants.push_back({records_[candidate].program});
        }
    };
    std::ranges::for_each(fastest(), add);
    if (usersSteps && bySteps_.contains(*usersSteps))
        add(bySteps_.at(*usersSteps));
    std::vector<std::string> flags = request_.options.compilerFlags;
    std::erase_if(flags, [](const std::string& flag) { return flag.starts_with("-O"); });
    flags.insert(flags.begin(), "-O3");
    const bool isCpu = search_.device.kind == Device::Kind::Cpu;
    entries.push_back({.compilerFlags = isCpu ? flags : std::vector<std::string>()});
    contestants.push_back({std::make_shared<const Program>(programOf(request_.kernel)), entries.back().compilerFlags});

    MeasureOptions options = request_.options;
    options.brief = true;
    options.budgetSeconds = raceSeconds(request_);
    std::optional<Result<std::vector<Result<Measurement>>>> race;
    clock_.watch(
        progress_.stop, [] { return true; },
        [&](const Progress& progress) { race = bench_.race(contestants, options, progress); });
    if (!*race) {
        if (race->failure().kind != Failure::Kind::Canceled)
            search_.notes.push_back(message("The finals could not be held, so the best rests on one brief time and "
                                            "was not compared with the original. %1",
                                            race->failure().message));
        return;
    }
    for (std::size_t at = 0; at < entries.size(); ++at)
        admit(std::move(entries[at]), (**race)[at]);
    // If not even the original can be verified, the sizes or inputs are at fault.
    if (const Result<Measurement>& original = (**race).back(); search_.finalists.empty() && original)
        fail(Failure::Kind::Input, original->mismatch);
    std::ranges::stable_sort(search_.finalists, {}, [&](const Finalist& each) {
        return std::pair(isOverLimit(each), each.measurement.timing->median);
    });
    search_.best = search_.finalists.empty() ? std::nullopt : search_.finalists.front().candidate;
    noteDoubts();
}

bool Trials::isOverLimit(const Finalist& finalist) const {
    const CodeSize& code = finalist.measurement.code;
    return request_.mostCodeBytes && code.binaryBytes.value_or(code.sourceBytes) > *request_.mostCodeBytes;
}

void Trials::noteDoubts() {
    const std::vector<Finalist>& finalists = search_.finalists;
    if (const Finalist* original = search_.original(); original != nullptr && search_.best && isOverLimit(*original))
        note(message("The original's code is over the limit, so it could not win."));
    if (finalists.size() > 1 &&
        contrastOf(*finalists[0].measurement.timing, *finalists[1].measurement.timing) == Contrast::TooNoisy)
        note(message("The leading finalists' times are too noisy to rank. Tune again on a quiet machine."));
    constexpr std::size_t fewCandidates = 3;
    if (count() <= fewCandidates && !request_.onlyRanges && !hasTime())
        note(message("Few candidates fitted in the budget. Tune again to go on from here, or allow more time."));
}

void Trials::admit(Finalist entry, const Result<Measurement>& result) {
    if (result && result->timing) {
        entry.measurement = *result;
        if (!entry.candidate)
            clock_.excuse((result->timing->runs + 1) * result->timing->median);
        search_.finalists.push_back(std::move(entry));
        return;
    }
    const Message problem = result ? result->mismatch : result.failure().message;
    if (!entry.candidate) {
        search_.notes.push_back(message("The original could not be timed beside the finalists. %1", problem));
        return;
    }
    search_.candidates[*entry.candidate].state = result ? State::Wrong : State::Dropped;
    search_.candidates[*entry.candidate].problem = problem;
}

} // namespace loopscope::tune
