#include "caches/misses_view.h"

#include "common/note.h"
#include "document/advisor.h"
#include "document/cache_study.h"
#include "document/document.h"
#include "document/measurements.h"
#include "document/text.h"
#include "ir/opencl_origin.h"

#include <QBoxLayout>
#include <QPushButton>

namespace loopscope::views {
namespace {

Chart::Bar barOf(const MissCounts& counts, const Simulation& simulation, const QString& level) {
    const auto count = [&](double value) { return toQt(simulation.textOf(value)); };
    const QString rate = MissesView::tr("%1 %").arg(100 * counts.misses() / std::max(1.0, counts.accesses), 0, 'f', 1);
    Chart::Bar bar{.notes = {count(counts.misses())}, .verdict = rate};
    bar.tip = MissesView::tr("%1 of %2 accesses miss %3.\nCold, as the line is used for the first time: %4\n"
                             "Capacity, as too much was used in between: %5\nConflict, as only its set was full: %6")
                  .arg(count(counts.misses()), count(counts.accesses), level, count(counts.cold),
                       count(counts.capacity), count(counts.conflict));
    QStringList kinds;
    const auto add = [&](double misses, const QColor& color, const QString& words) {
        if (misses > 0)
            bar.parts.push_back({misses, color});
        if (misses > counts.misses() / 20)
            kinds << words.arg(toQt(percentText(misses / counts.misses())));
    };
    add(counts.cold, colors().faint, MissesView::tr("%1 cold"));
    add(counts.capacity, colors().accent, MissesView::tr("%1 capacity"));
    add(counts.conflict, colors().error, MissesView::tr("%1 conflict"));
    if (!kinds.isEmpty())
        bar.notes.prepend(bar.notes[0] + ": " + kinds.join(", "));
    return bar;
}

} // namespace

MissesView::MissesView(Document& document, Selection& selection)
    : ChartView(document, selection, "misses"), why_(new Note), notes_(new Note), cures_(new QWidget),
      exact_(new QPushButton) {
    why_->setObjectName("missesWhy");
    notes_->setObjectName("missesNotes");
    cures_->setObjectName("cures");
    exact_->setObjectName("countExactly");
    auto* column = new QVBoxLayout(cures_);
    column->setContentsMargins({});
    column->setSpacing(0);
    qobject_cast<QBoxLayout*>(layout())->insertWidget(0, why_);
    addPart(cures_);
    addPart(notes_);
    // Beside the save button: as a leading tool it would float in the middle of the page's title bar.
    qobject_cast<QBoxLayout*>(tools()->layout())->insertWidget(tools()->layout()->count() - 1, exact_);
    connect(exact_, &QPushButton::clicked, this, [this] { counting_.isBusy() ? counting_.cancel() : countExactly(); });
    connect(&counting_, &Errand::changed, this, &MissesView::present);
    connect(&document, &Document::edited, &counting_, &Errand::cancel);
    connect(&document, &Document::shown, this, &MissesView::present);
    connect(&document, &Document::sizesChanged, this, &MissesView::present);
    connect(&document, &Document::wasReset, this, [this] { evidence_.reset(); });
    connect(&document.cacheStudy(), &CacheStudy::changed, this, &MissesView::present);
    connect(&document.measurements(), &Measurements::figuresChanged, this, &MissesView::present);
    present();
}

void MissesView::present() {
    const CacheStudy& study = document_.cacheStudy();
    const std::vector<Stage>& stages = document_.replay().stages;
    const auto fresh = stages.empty() ? nullptr : study.evidence(stages[document_.shownRow()]);
    isStale_ = !fresh || document_.isStale();
    evidence_ = fresh ? fresh : evidence_;
    const Simulation* simulation = evidence_ && *evidence_ ? &(*evidence_)->simulation : nullptr;

    const auto why = isStale_ ? std::nullopt : study.why(document_.shownRow());
    why_->say(why ? textOf(why->text()) : (simulation != nullptr && isStale_ ? tr("Simulating…") : ""),
              why && why->agreement == Why::Agreement::Disagrees ? &Colors::warning : &Colors::accent);
    QStringList notes;
    if (simulation != nullptr) {
        const QString all = toQt(simulation->textOf(simulation->levels[0].total.accesses));
        notes << (simulation->sampled
                      ? tr("Sampled: %1 of the %2 accesses of one call of the CPU's code were simulated.")
                            .arg(toQt(countText(simulation->simulatedAccesses)), all)
                      : tr("All %1 accesses of one call of the CPU's code were simulated.").arg(all));
        for (const Message& note : simulation->notes)
            notes << textOf(note);
    }
    notes_->say(notes.join(' '));
    exact_->setText(counting_.isBusy() ? tr("Stop") : tr("Count Exactly"));
    exact_->setToolTip(tr("Simulates every access. A thousand million take some seconds."));
    exact_->setEnabled(counting_.isBusy() || (!isStale_ && simulation != nullptr && simulation->sampled));
    if (const auto conflicts = isStale_ ? nullptr : study.conflicts(stages[document_.shownRow()]);
        std::exchange(conflicts_, conflicts) != conflicts)
        listCures();
    refresh();
}

void MissesView::listCures() {
    for (QWidget* old : cures_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        old->hide();
        old->deleteLater();
    }
    for (const Conflict& conflict : conflicts_ && *conflicts_ ? **conflicts_ : std::vector<Conflict>()) {
        auto* entry = new QWidget;
        auto* row = new QHBoxLayout(entry);
        row->setContentsMargins(0, 1, 4, 1);
        auto* cause = new Note;
        row->addWidget(cause, 1);
        QStringList sentences{textOf(conflict.cause)};
        for (const Conflict::Cure& cure : conflict.cures) {
            const QString step = toQt(cure.step);
            sentences << tr("With “%1”, %2.").arg(step, textOf(effectOf(conflict, cure, (*evidence_)->simulation)));
            auto* button = new QPushButton(plainLabel(step));
            button->setToolTip(tr("Adds this step"));
            connect(button, &QPushButton::clicked, this, [this, step] { document_.advisor().propose(step); });
            row->addWidget(button);
        }
        cause->say(sentences.join(' '), &Colors::warning);
        cures_->layout()->addWidget(entry);
    }
}

void MissesView::countExactly() {
    const CacheStudy& study = document_.cacheStudy();
    counting_.run(
        tr("Simulating every access"), "cpu",
        [stage = document_.replay().stages[document_.shownRow()], sizes = document_.sizes(), caches = study.caches(),
         options = study.options()](const Outing& outing) {
            return evidenceOf(stage.variant->program, sizes, caches,
                              {.mode = SimulationOptions::Mode::Exact,
                               .vectorBytes = options.vectorBytes,
                               .dots = options.dots,
                               .stop = outing.progress.stop});
        },
        [this, key = study.keyOf(document_.replay().stages[document_.shownRow()])](const Result<Evidence>& found) {
            document_.cacheStudy().keep(key, found);
        });
}

Chart MissesView::makeChart() const {
    if (document_.kernel() != nullptr && isUnlifted(*document_.kernel()))
        return {.placeholder = tr("The cache model needs loops; this kernel was not lifted.")};
    if (!evidence_ || !*evidence_)
        return {.placeholder =
                    evidence_ ? textOf(evidence_->failure()) : tr("Simulating, once nothing is being timed…")};
    const Colors& theme = colors();
    const Simulation& simulation = (*evidence_)->simulation;
    Chart chart{
        .unit = Chart::Unit::Count,
        .logarithmic = true,
        .axisTitle = tr("misses of one call · colours are the kinds' shares · % of the accesses that miss"),
        .columns = {{.title = simulation.sampled ? tr("Modelled, sampled") : tr("Modelled"),
                     .kind = Chart::Kind::Modelled}},
        .legend = {{tr("cold"), theme.faint}, {tr("capacity"), theme.accent}, {tr("conflict"), theme.error}},
        .table = {{"level", "array", "sampled", "accesses", "modelled_misses", "cold", "capacity", "conflict"}}};
    const auto add = [&](Chart::Row row, const LevelMisses& level, const QString& array, const MissCounts& counts) {
        row.bars = {barOf(counts, simulation, toQt(level.cache.name))};
        row.bars[0].stale = isStale_;
        row.bars[0].spread = array.isEmpty() ? level.error : 0;
        chart.rows.push_back(std::move(row));
        chart.table.push_back({toQt(level.cache.name), array, simulation.sampled ? "yes" : "no"});
        for (const double value : {counts.accesses, counts.misses(), counts.cold, counts.capacity, counts.conflict})
            chart.table.back() << QString::number(value, 'f', 0);
    };
    for (const LevelMisses& level : simulation.levels) {
        add({.label = tr("%1, %2").arg(toQt(level.cache.name), bytesText(static_cast<double>(level.cache.bytes)))},
            level, {}, level.total);
        for (const LevelMisses::Share& share : level.arrays)
            add({.label = toQt(share.name()),
                 .color = theme.ofArray(*(*evidence_)->program.kernel, share.array),
                 .depth = 2},
                level, toQt(share.name()), share);
    }
    if (isStale_)
        chart.table.resize(1);
    return chart;
}

} // namespace loopscope::views
