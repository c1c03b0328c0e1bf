#include "sweep/sweep_plan.h"

#include "device/device_profile.h"
#include "device/figure_words.h"
#include "document/document.h"
#include "document/text.h"
#include "tune/ranges.h"

namespace loopscope::views {
namespace {

using Kind = tune::Factor::Kind;

/// All in a draft that a measurement rests on.
QStringList essenceOf(const Draft& draft) {
    const ReadOptions& reading = draft.reading;
    QStringList defines = toQt(reading.defines);
    defines.sort();
    QStringList essence{toQt(draft.source),
                        toQt(reading.function),
                        toQt(reading.launch.global),
                        toQt(reading.launch.local),
                        QString::number(draft.running.threads),
                        draft.running.profile ? toQt(draft.running.profile->text) : QString()};
    essence << toQt(pacingText(draft.running.pacing).text()) << defines << toQt(reading.includeFolders)
            << toQt(draft.running.compilerFlags);
    for (const Entry& entry : draft.history.entries)
        if (entry.enabled)
            essence << toQt(entry.step.text());
    for (const auto& [name, value] : draft.sizes)
        essence << toQt(name) << QString::number(value);
    for (const auto& [name, value] : draft.running.scalars)
        essence << toQt(name) << QString::number(value, 'g', 17);
    for (const auto* texts : {&draft.running.inputs, &reading.launch.lengths})
        for (const auto& [name, text] : *texts)
            essence << toQt(name) << toQt(text);
    return essence;
}

/// Whether the two have their numbers in the same places.
bool isAlike(const Step& a, const Step& b) {
    return a.description == b.description &&
           std::ranges::equal(a.arguments, b.arguments, [](const Argument& one, const Argument& other) {
               return one.names == other.names && one.numbers.size() == other.numbers.size();
           });
}

/// Two candidates of one new step must not bring it twice.
std::pair<int, std::string> keyOf(const Addition& addition) {
    return {addition.row, tune::scheduleText(addition.steps)};
}

/// Gives a number that the step leaves out a place, as in `vectorize j`.
void spellOut(Step& step, const tune::NumberPlace& place) {
    const Parameter& parameter = step.description->parameters[place.argument];
    if (Argument& argument = step.arguments[place.argument];
        parameter.kind == Parameter::Kind::Number && !argument.given())
        argument.numbers = {parameter.suggested};
}

} // namespace

Result<SweepPlan> SweepPlan::of(const Draft& draft, const std::vector<Candidate>& picked) {
    return attempt([&] {
        SweepPlan plan;
        plan.swept_ = draft;
        std::vector<Step>& steps = plan.space_.steps;
        const auto add = [&](const Step& step, int id) {
            steps.push_back(step);
            plan.entries_.push_back(id);
            plan.added_.push_back(id == 0);
        };
        const std::vector<Entry>& entries = draft.history.entries;
        const auto rows = static_cast<int>(entries.size());
        std::map<std::pair<int, std::string>, std::size_t> starts;
        for (int row = 0; row <= rows; ++row) {
            if (row > 0 &&
                (entries[row - 1].enabled || std::ranges::count(picked, entries[row - 1].id, &Candidate::entry) > 0))
                add(entries[row - 1].step, entries[row - 1].id);
            for (const Candidate& each : picked)
                if (each.addition && std::min(each.addition->row, rows) == row &&
                    starts.emplace(keyOf(*each.addition), steps.size()).second)
                    for (const Step& step : each.addition->steps)
                        add(step, 0);
        }
        for (const Candidate& each : picked) {
            tune::NumberPlace place = each.place;
            if (each.entry != 0)
                place.step = std::ranges::find(plan.entries_, each.entry) - plan.entries_.begin();
            else if (each.addition)
                place.step += starts.at(keyOf(*each.addition));
            if (each.entry != 0)
                spellOut(steps.at(place.step), place);
            const std::string range = each.values.toStdString();
            const auto factor = each.kind == Kind::StepNumber ? tune::parseFactor(steps, place, range)
                                                              : tune::parseFactor(each.kind, each.name, range);
            if (!factor)
                fail(Failure::Kind::Input, message("%1: %2", each.label.toStdString(), factor.failure().message));
            if (std::ranges::count(picked, each.label, &Candidate::label) > 1)
                fail(Failure::Kind::Input, message("%1 is chosen twice.", each.label.toStdString()));
            plan.space_.add(*factor);
        }
        return plan;
    });
}

bool SweepPlan::isSwept(std::size_t step) const {
    return std::ranges::any_of(space_.factors, [&](const tune::Factor& factor) {
        return factor.kind == Kind::StepNumber && factor.place.step == step;
    });
}

std::map<std::size_t, std::size_t> SweepPlan::apply(Draft& draft, const tune::Point& point) const {
    std::vector<Entry>& entries = draft.history.entries;
    const std::vector<Step> steps = space_.stepsAt(point);
    std::map<std::size_t, std::size_t> added;
    auto next = entries.begin();
    for (std::size_t step = 0; step < steps.size(); ++step) {
        auto entry = entries_[step] == 0 ? entries.end() : std::ranges::find(entries, entries_[step], &Entry::id);
        for (const tune::Factor& factor : space_.factors)
            if (factor.kind == Kind::StepNumber && factor.place.step == step && entry != entries.end() &&
                entry->step.description == steps[step].description)
                spellOut(entry->step, factor.place);
        if (added_[step] || isSwept(step)) {
            if (entry == entries.end() || !isAlike(entry->step, steps[step])) {
                entry = entries.insert(next, {.step = steps[step]});
                added[step] = entry - entries.begin();
            }
            entry->enabled = true;
        }
        for (const tune::Factor& factor : space_.factors)
            if (const tune::NumberPlace& at = factor.place; factor.kind == Kind::StepNumber && at.step == step)
                entry->step.arguments[at.argument].numbers[at.index] =
                    steps[step].arguments[at.argument].numbers[at.index];
        // Only forwards, so that the places of the added steps hold.
        if (entry != entries.end() && (added.contains(step) || entry >= next))
            next = entry + 1;
    }
    draft.reading.defines = tune::redefined(draft.reading.defines, space_.definesAt(point));
    draft.running.threads = space_.threadsAt(point).value_or(draft.running.threads);
    for (std::size_t at = 0; at < point.size(); ++at)
        if (const tune::Factor& factor = space_.factors[at]; factor.kind == Kind::Size) {
            draft.sizes[factor.name] = factor.values[point[at]];
            draft.sizes.insert(sizes_.begin(), sizes_.end());
        }
    return added;
}

void SweepPlan::adopt(Document& document, const tune::Point& point, const QString& name) {
    if (isAt(document.draft(), point))
        return;
    std::map<std::size_t, std::size_t> added;
    document.edit(name, [&](Draft& draft) {
        added = apply(draft, point);
        draft.viewedRow = static_cast<int>(draft.history.entries.size());
    });
    for (const auto& [step, place] : added)
        entries_[step] = document.draft().history.entries[place].id;
}

QStringList SweepPlan::essenceAt(Draft draft, const tune::Point& point) const {
    apply(draft, point);
    return essenceOf(draft);
}

bool SweepPlan::isAt(const Draft& draft, const tune::Point& point) const {
    return essenceAt(draft, point) == essenceOf(draft);
}

bool SweepPlan::isStale(const Draft& draft) const {
    const tune::Point first(space_.factors.size());
    return essenceAt(draft, first) != essenceAt(swept_, first);
}

} // namespace loopscope::views
