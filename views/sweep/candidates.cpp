// Finds what can be swept, and good values for it.
#include "document/document.h"
#include "document/text.h"
#include "steps/step_numbers.h"
#include "sweep/default_values.h"
#include "sweep/sweep_plan.h"
#include "transform/schedule.h"
#include "tune/ranges.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <QThread>

namespace loopscope::views {
namespace {

using Kind = tune::Factor::Kind;

/// From here on, a loop leaves a choice of several factors. One that is not counted yet is taken to have as many.
constexpr std::int64_t ampleTrips = 16;

struct Candidates {
    Q_DECLARE_TR_FUNCTIONS(Candidates)
};

/// `step` is the entry's, or that of the addition.
Candidate ofNumber(const Document& document, const Step& step, const tune::NumberPlace& place, bool isInHistory) {
    const DefaultValues values = defaultValues(document, step, place.argument, place.index, isInHistory);
    Candidate candidate{.values = values.alone, .place = place, .fewValues = values.few};
    if (countsIterations(step))
        candidate.trips = tripsUnder(document, step, place.argument, place.index).value_or(ampleTrips);
    return candidate;
}

Candidate ofEntry(const Document& document, int row, std::size_t argument, std::size_t index) {
    const Entry& entry = document.draft().history.entries[row - 1];
    Candidate candidate = ofNumber(document, entry.step, {0, argument, index}, true);
    candidate.label = Candidates::tr("%1 (step %2)").arg(toQt(tune::nameOf(entry.step, argument, index))).arg(row);
    candidate.entry = entry.id;
    return candidate;
}

Candidate ofAddition(const Document& document, const std::shared_ptr<const Addition>& addition,
                     const tune::NumberPlace& place, const std::string& name) {
    Candidate candidate = ofNumber(document, addition->steps[place.step], place, false);
    candidate.label = Candidates::tr("%1 (new step)").arg(toQt(name));
    candidate.addition = addition;
    return candidate;
}

void addEntries(const Document& document, std::vector<Candidate>& candidates) {
    for (int row = 1; const Entry& entry : document.draft().history.entries) {
        for (const StepNumber& number : numbersOf(entry.step))
            candidates.push_back(ofEntry(document, row, number.argument, number.index));
        // Lanes that are left to the device can be swept too.
        if (entry.step.description->name == "vectorize" && !entry.step.arguments[1].given())
            candidates.push_back(ofEntry(document, row, 1, 0));
        ++row;
    }
}

/// Each number of a step at the end of the history, unless a step there has that factor already.
void addStep(const Document& document, const std::string& text, std::vector<Candidate>& candidates) {
    const auto steps = parseSchedule(text);
    if (!steps)
        return;
    const auto addition =
        std::make_shared<const Addition>(Addition{*steps, static_cast<int>(document.replay().stages.size()) - 1});
    const std::vector<StepNumber> numbers = numbersOf(steps->front());
    for (const StepNumber& number : numbers) {
        const std::string name = tune::nameOf(steps->front(), number.argument, number.index);
        if (std::ranges::any_of(candidates, [&](const Candidate& each) {
                return each.entry != 0 && each.label.startsWith(toQt(name + " "));
            }))
            continue;
        candidates.push_back(ofAddition(document, addition, {0, number.argument, number.index}, name));
        if (numbers.size() == 2)
            candidates.back().label =
                Candidates::tr("%1 (new step, with %2)").arg(toQt(name), numbers[1 - number.index].name);
    }
}

void addNewSteps(const Document& document, std::vector<Candidate>& candidates) {
    std::vector<Placed> loops = loopsOf(document.replay().stages.back().variant->program.body);
    std::erase_if(loops, [](const Placed& each) { return each.node->loop->unroll == Loop::wholly; });
    std::vector<Placed> deepestFirst = loops;
    std::ranges::stable_sort(deepestFirst, std::greater(), [](const Placed& each) { return each.around.size(); });
    for (const Placed& placed : deepestFirst)
        addStep(document, "unroll " + placed.node->loop->name + " 1", candidates);
    for (const Placed& placed : deepestFirst)
        if (loopsOf(placed.node->body).empty())
            addStep(document, "vectorize " + placed.node->loop->name + " 1", candidates);
    for (const Placed& placed : loops)
        if (const std::vector<Node>& body = placed.node->body; body.size() == 1 && body[0].loop)
            addStep(document, "tile " + placed.node->loop->name + "=32 " + body[0].loop->name + "=32", candidates);
    for (const Placed& placed : loops)
        addStep(document, "strip " + placed.node->loop->name + " 32", candidates);
}

/// Those of the options, and those to which the source only gives a default.
void addMacros(const Draft& draft, std::vector<Candidate>& candidates) {
    static const QRegularExpression defaulted(
        R"(#\s*(?:ifndef|if\s*!\s*defined)[\s(]*(\w+).*\s*#\s*define\s+\1[ \t]+([^\s/]+))");
    std::map<QString, QString> macros;
    for (const QRegularExpressionMatch& match : defaulted.globalMatch(toQt(draft.source)))
        macros[match.captured(1)] = match.captured(2);
    for (const QString& define : toQt(draft.reading.defines))
        macros[define.section('=', 0, 0)] = define.contains('=') ? define.section('=', 1) : "1";
    for (const auto& [name, value] : macros)
        candidates.push_back({.label = Candidates::tr("macro %1").arg(name),
                              .values = value.toLongLong() > 0 ? valuesAround(value.toLongLong()) : value,
                              .kind = Kind::Macro,
                              .name = name.toStdString()});
}

/// The row of the entry that the typed step stands for, the viewed one before others; 0 if there is none.
int rowMeant(const Draft& draft, const tune::Space& typed, std::size_t step) {
    int meant = 0;
    for (int row = 1; const Entry& entry : draft.history.entries) {
        Step same = typed.steps[step];
        for (const tune::Factor& factor : typed.factors)
            if (const tune::NumberPlace& at = factor.place; at.step == step &&
                                                            same.description == entry.step.description &&
                                                            at.index < entry.step.arguments[at.argument].numbers.size())
                same.arguments[at.argument].numbers[at.index] = entry.step.arguments[at.argument].numbers[at.index];
        if (same.text() == entry.step.text() && (meant == 0 || row == draft.viewedRow))
            meant = row;
        ++row;
    }
    return meant;
}

} // namespace

std::vector<Candidate> candidatesOf(const Document& document) {
    std::vector<Candidate> candidates;
    if (document.replay().stages.empty())
        return candidates;
    const Draft& draft = document.draft();
    addEntries(document, candidates);
    addNewSteps(document, candidates);
    addMacros(draft, candidates);
    for (const auto& [name, value] : document.sizes())
        if (!document.replay().boundSizes.contains(name))
            candidates.push_back({Candidates::tr("size %1").arg(toQt(name)), valuesAround(value), Kind::Size, name});
    const int cores = QThread::idealThreadCount();
    candidates.push_back({Candidates::tr("threads"), doublingValues(1, cores, cores), Kind::Threads, "threads"});
    return candidates;
}

const Candidate& likeliestOf(const std::vector<Candidate>& candidates) {
    return *std::ranges::max_element(candidates, {},
                                     [](const Candidate& each) { return std::min(each.trips, ampleTrips); });
}

Result<std::vector<Candidate>> candidatesOf(const Document& document, const QString& rangedSteps) {
    return attempt([&] {
        const Draft& draft = document.draft();
        const tune::Space typed = *tune::parseRangedSchedule(rangedSteps.toStdString());
        if (typed.factors.empty())
            fail(Failure::Kind::Input, message("A sweep needs a range of several values, as in {1,2,4}."));
        const auto addition = std::make_shared<Addition>(Addition{.row = document.shownRow()});
        std::vector<Candidate> candidates;
        for (std::size_t step = 0; step < typed.steps.size(); ++step) {
            const int row = rowMeant(draft, typed, step);
            if (row == 0)
                addition->steps.push_back(typed.steps[step]);
            for (const tune::Factor& factor : typed.factors) {
                const auto [own, argument, index] = factor.place;
                if (own != step)
                    continue;
                candidates.push_back(row == 0 ? ofAddition(document, addition,
                                                           {addition->steps.size() - 1, argument, index}, factor.name)
                                              : ofEntry(document, row, argument, index));
                candidates.back().hasOwnValues = candidates.back().isTyped = true;
                candidates.back().values = toQt(tune::valuesText(factor));
            }
        }
        // Typed steps come along even if none of them has a range.
        for (Candidate& candidate : candidates)
            if (!addition->steps.empty())
                candidate.addition = addition;
        return candidates;
    });
}

} // namespace loopscope::views
