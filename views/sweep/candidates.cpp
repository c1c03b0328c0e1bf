// Finds what can be swept, and good values for it.
#include "document/document.h"
#include "document/text.h"
#include "steps/step_numbers.h"
#include "sweep/sweep_plan.h"
#include "transform/schedule.h"
#include "tune/ranges.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <QThread>

namespace loopscope::views {
namespace {

using Kind = tune::Factor::Kind;

struct Candidates {
    Q_DECLARE_TR_FUNCTIONS(Candidates)
};

Candidate ofEntry(const Entry& entry, int row, std::size_t argument, std::size_t index) {
    return {.label = Candidates::tr("%1 (step %2)").arg(toQt(tune::nameOf(entry.step, argument, index))).arg(row),
            .values = sweepValues(entry.step, argument, index),
            .entry = entry.id,
            .place = {0, argument, index}};
}

Candidate ofAddition(const std::shared_ptr<const Addition>& addition, const tune::NumberPlace& place, const std::string& name) {
    return {.label = Candidates::tr("%1 (new step)").arg(toQt(name)),
            .values = sweepValues(addition->steps[place.step], place.argument, place.index),
            .addition = addition,
            .place = place};
}

void addUnrolling(const Document& document, std::vector<Candidate>& candidates) {
    const std::vector<Stage>& stages = document.replay().stages;
    std::vector<Placed> loops = loopsOf(stages.back().variant->program.body);
    std::ranges::stable_sort(loops, std::greater(), [](const Placed& each) { return each.around.size(); });
    for (const Placed& placed : loops) {
        const Loop& loop = *placed.node->loop;
        const bool listed = std::ranges::any_of(candidates, [&](const Candidate& each) { return each.label.startsWith(toQt("unroll " + loop.name + " ")); });
        if (const auto steps = parseSchedule("unroll " + loop.name + " 1"); steps && !listed && loop.unroll != Loop::wholly)
            candidates.push_back(ofAddition(std::make_shared<const Addition>(Addition{*steps, static_cast<int>(stages.size()) - 1}),
                                            {0, 1, 0}, "unroll " + loop.name));
    }
}

/// Those of the options, and those to which the source only gives a default.
void addMacros(const Draft& draft, std::vector<Candidate>& candidates) {
    static const QRegularExpression defaulted(R"(#\s*(?:ifndef|if\s*!\s*defined)[\s(]*(\w+).*\s*#\s*define\s+\1[ \t]+([^\s/]+))");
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
            if (const tune::NumberPlace& at = factor.place; at.step == step && same.description == entry.step.description &&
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
    for (int row = 1; const Entry& entry : draft.history.entries) {
        for (const StepNumber& number : numbersOf(entry.step))
            candidates.push_back(ofEntry(entry, row, number.argument, number.index));
        ++row;
    }
    addUnrolling(document, candidates);
    addMacros(draft, candidates);
    for (const auto& [name, value] : document.sizes())
        if (!document.replay().boundSizes.contains(name))
            candidates.push_back({Candidates::tr("size %1").arg(toQt(name)), valuesAround(value), Kind::Size, name});
    const int cores = QThread::idealThreadCount();
    candidates.push_back({Candidates::tr("threads"), doublingValues(1, cores, cores), Kind::Threads, "threads"});
    return candidates;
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
                candidates.push_back(row == 0 ? ofAddition(addition, {addition->steps.size() - 1, argument, index}, factor.name)
                                              : ofEntry(draft.history.entries[row - 1], row, argument, index));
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
