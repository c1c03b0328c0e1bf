#include "document/advisor.h"

#include "document/document.h"
#include "document/measurements.h"
#include "document/text.h"
#include "transform/schedule.h"

#include <QStringList>

namespace loopscope::views {
namespace {

/// How far a list of steps got.
struct Trial {
    std::size_t applied = 0;
    VariantPtr reached;
    std::optional<Failure> failure;
};

QString spelled(const std::vector<Step>& steps) {
    QStringList parts;
    for (const Step& step : steps)
        parts << toQt(step.text());
    return parts.join("; ");
}

} // namespace

Advisor::Advisor(Document& document) : document_(document), trier_(&document.activity()) {
    connect(&document, &Document::wasReset, this, [this] {
        proposals_.clear();
        announce({});
    });
    connect(&document, &Document::edited, this, [this] {
        trier_.cancel();
        explained_ = false;
        if (notice_ && !notice_->lasting)
            announce({});
    });
    connect(&document, &Document::shown, this, [this] {
        if (document_.isReplaying())
            return;
        if (!std::exchange(explained_, true))
            explainReplay();
        tryNext();
    });
    const auto followConcealment = [this, concealed = false]() mutable {
        const bool now = document_.measurements().isConcealed();
        if (std::exchange(concealed, now) != now && !document_.isReplaying() && document_.replay().stepFailure)
            explainReplay();
    };
    // Later, as the document makes its measurements after its advisor.
    QMetaObject::invokeMethod(
        this,
        [this, followConcealment] {
            connect(&document_.measurements(), &Measurements::figuresChanged, this, followConcealment);
        },
        Qt::QueuedConnection);
}

std::optional<std::vector<Step>> Advisor::parse(const QString& text) {
    const auto steps = parseSchedule(text.toStdString());
    if (steps)
        return *steps;
    announce(
        Notice{.title = tr("“%1” is not a step.").arg(text.simplified()), .text = textOf(steps.failure().message)});
    return {};
}

void Advisor::propose(const QString& text) {
    if (const auto steps = parse(text))
        propose(*steps);
    else
        emit turnedDown(text);
}

void Advisor::propose(const std::vector<Step>& steps) {
    if (steps.empty())
        return;
    proposals_.push_back(steps);
    if (!trier_.isBusy())
        tryNext();
}

void Advisor::tryNext() {
    if (proposals_.empty() || document_.isReplaying())
        return;
    if (document_.sourceFailure()) {
        emit turnedDown(spelled(proposals_.front()));
        proposals_.clear();
        announce(
            Notice{.title = tr("Steps need a source that can be read."), .text = textOf(*document_.sourceFailure())});
        return;
    }
    trier_.run(
        [&programs = document_.programs(), steps = proposals_.front(),
         base = document_.shownVariant()](const std::stop_token& stop) {
            Trial trial{.reached = base};
            for (; trial.applied < steps.size() && !stop.stop_requested(); ++trial.applied) {
                const auto next = programs.after(trial.reached, steps[trial.applied]);
                if (!next) {
                    trial.failure = next.failure();
                    break;
                }
                trial.reached = *next;
            }
            return trial;
        },
        [this](const Trial& trial) {
            const std::vector<Step> steps = std::move(proposals_.front());
            proposals_.pop_front();
            if (trial.failure)
                refuse(steps, trial.applied, trial.reached, *trial.failure);
            else
                document_.insertSteps(document_.shownRow(), steps);
        });
}

void Advisor::refuse(const std::vector<Step>& steps, std::size_t index, const VariantPtr& base,
                     const Failure& failure) {
    // Proposals made meanwhile counted on this one, so they share its fate.
    std::vector<Step> all = steps;
    for (const auto& later : std::exchange(proposals_, {}))
        all.insert(all.end(), later.begin(), later.end());
    const bool refused = failure.kind == Failure::Kind::Refused;
    explain({.title = refused ? tr("Refused") : tr("“%1” does not apply.").arg(toQt(all[index].text()))}, base,
            all[index], failure, [this, all, index, row = document_.shownRow()](const std::vector<Step>& others) {
                std::vector<Step> mended = all;
                mended.insert(mended.erase(mended.begin() + index), others.begin(), others.end());
                document_.view(row);
                propose(mended);
            });
    emit turnedDown(spelled(all));
}

void Advisor::explainReplay() {
    const Replay& replay = document_.replay();
    if (document_.sourceFailure())
        return;
    if (!replay.stepFailure) {
        if (replay.pinned && !*replay.pinned)
            announce(Notice{.tone = Notice::Tone::Warning,
                            .title = tr("The pinned variant no longer applies."),
                            .text = textOf(replay.pinned->failure().message),
                            .remedies = {{tr("Unpin"), [this] { document_.setPinned(false); }}}});
        return;
    }
    const int row = static_cast<int>(replay.stages.size());
    const Step& step = document_.draft().history.entries[row - 1].step;
    const QString title = tr("Step %1, “%2”, does not apply.").arg(row).arg(toQt(step.text()));
    if (replay.stepFailure->kind == Failure::Kind::Refused && document_.measurements().isConcealed())
        return announce(Notice{.tone = Notice::Tone::Warning,
                               .title = title,
                               .text = tr("The reason is hidden until you answer the lesson's question.")});
    explain({.title = title, .remedies = {{tr("Disable Step"), [this, row] { document_.enableStep(row, false); }}}},
            replay.stages.back().variant, step, *replay.stepFailure,
            [this, row](const std::vector<Step>& others) { document_.replaceStep(row, others); });
}

void Advisor::explain(Notice notice, const VariantPtr& base, const Step& step, const Failure& failure,
                      const Substitute& substitute) {
    notice.text = textOf(failure.message);
    for (const auto& [need, met, finding] : failure.checklist)
        notice.text += '\n' + (met ? "✓ " + textOf(need) : tr("✗ %1 — %2").arg(textOf(need), textOf(finding)));
    if (failure.kind != Failure::Kind::Refused) {
        announce(notice);
        return;
    }
    notice.tone = Notice::Tone::Warning;
    if (!failure.array.empty() && !step.forced) {
        Step forced = step;
        forced.forced = true;
        const QString preview = (toQt(base->program.steps) << toQt(forced.text())).join('\n');
        notice.remedies.push_back({.label = tr("Show Why"),
                                   .apply = [this, preview] { document_.ask({"caches", "iterations " + preview}); },
                                   .onlyShows = true});
        notice.remedies.push_back({tr("Force and See It Fail"), [substitute, forced] { substitute({forced}); }, true});
    }
    notice.search = Notice::Search::UnderWay;
    announce(notice);

    // The reason is on screen already; the search for a repair can take a while.
    repairer_.run(
        [base, step](const std::stop_token&) {
            const auto outcome = applyStep(base->program, step, Repairs::Search);
            return parseSchedule(outcome ? "" : outcome.failure().repair);
        },
        [this, substitute](const Result<std::vector<Step>>& repair) {
            const bool found = repair && !repair->empty();
            notice_->search = found ? Notice::Search::None : Notice::Search::Fruitless;
            if (found)
                notice_->remedies.insert(
                    notice_->remedies.begin(),
                    {tr("Apply “%1”").arg(spelled(*repair)), [substitute, steps = *repair] { substitute(steps); }});
            emit noticeChanged();
        });
}

void Advisor::announce(std::optional<Notice> notice) {
    repairer_.cancel();
    notice_ = std::move(notice);
    emit noticeChanged();
}

} // namespace loopscope::views
