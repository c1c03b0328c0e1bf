#include "timings/timings_view.h"

#include "common/note.h"
#include "common/theme.h"
#include "device/figure_words.h"
#include "document/cache_study.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "explain/product_words.h"

#include <QAction>

namespace loopscope::views {

TimingsView::TimingsView(Document& document, Selection& selection)
    : StageChartView(document, selection, "timings"),
      logarithmic_(addTool("log", tr("Logarithmic Axis"), {}, [this] { refresh(); })),
      saysWhy_(addTool("why", tr("Say Why, from the Cache Model"), {}, [this] { sayWhy(); })), why_(new Note),
      drift_(new Note) {
    constexpr int restSeconds = 15;
    drift_->setObjectName("drift");
    addPart(drift_);
    coolDown_ = addTool("cool", tr("Cool Down for %1 s before Each Timing").arg(restSeconds), {}, [this] {
        document_.edit(tr("change options"), [](Draft& draft) {
            double& seconds = draft.running.pacing.coolDownSeconds;
            seconds = seconds > 0 ? 0 : restSeconds;
        });
    });
    coolDown_->setObjectName("coolDown");
    coolDown_->setCheckable(true);
    connect(&document.measurements(), &Measurements::figuresChanged, this, &TimingsView::sayDrift);
    saysWhy_->setCheckable(true);
    saysWhy_->setChecked(true);
    why_->setObjectName("why");
    addPart(why_);
    connect(&document, &Document::shown, this, &TimingsView::sayWhy);
    connect(&document, &Document::sizesChanged, this, &TimingsView::sayWhy);
    connect(&document.cacheStudy(), &CacheStudy::changed, this, &TimingsView::sayWhy);
    connect(&document.measurements(), &Measurements::figuresChanged, this, &TimingsView::sayWhy);
    logarithmic_->setCheckable(true);
    logarithmic_->setChecked(true);
    addTool("info", tr("Details and Build Log…"), QKeySequence("Ctrl+I"), [this] { explain(); });
}

void TimingsView::sayWhy() {
    if (document_.measurements().isConcealed()) {
        why_->say({});
        return;
    }
    const CacheStudy& study = document_.cacheStudy();
    const std::optional<Why> why = document_.isStale() ? std::nullopt : study.why(document_.shownRow());
    if (why && saysWhy_->isChecked()) {
        why_->setMinimumHeight(0);
        why_->say(
            (study.matchesMachine() ? tr("CPU model: %1") : tr("With the chosen caches: %1")).arg(textOf(why->text())),
            why->agreement == Why::Agreement::Disagrees ? &Colors::warning : &Colors::accent);
        return;
    }
    // The room stays while the next answer is due, so that the chart does not jump.
    const bool isDue = saysWhy_->isChecked() && !why_->isHidden() && (study.hasWork() || document_.isReplaying());
    why_->setMinimumHeight(isDue ? why_->height() : 0);
    why_->say(isDue ? "…" : "");
}

void TimingsView::sayDrift() {
    const Measurements& measurements = document_.measurements();
    QStringList lines;
    bool drifts = false;
    for (const Device& device : document_.program() != nullptr ? measurements.chosenDevices() : std::vector<Device>()) {
        const Figure figure = measurements.figure(document_.replay().stages[document_.shownRow()], device);
        if (figure.stale || figure.timing() == nullptr)
            continue;
        // A desktop's drift is mostly other programs, for which the mark on its bar is enough.
        const Pacing& pacing = figure.measurement()->pacing;
        if (const Message trend = trendText(*figure.timing(), pacing);
            !trend.empty() && (device.isRemote() || pacing.sustainSeconds > 0)) {
            lines << tr("%1: %2.").arg(shortName(device), textOf(trend));
            drifts = drifts || figure.timing()->drifts();
        }
    }
    const bool rests = document_.draft().running.pacing.coolDownSeconds > 0;
    if (drifts && !rests)
        lines << tr("It may be heating up: the snowflake above lets it rest before each timing.");
    drift_->say(lines.join(' '), drifts ? &Colors::warning : &Colors::faint);
    coolDown_->setChecked(rests);
}

void TimingsView::explain() {
    if (document_.program() == nullptr)
        return;
    const Stage& stage = document_.replay().stages[document_.shownRow()];
    QStringList parts;
    for (const Device& device : document_.measurements().chosenDevices())
        parts << describe(device) + "\n\n" + describe(document_.measurements().figure(stage, device), true);
    showDetails(stage.label, parts.join("\n\n\n"));
}

Chart TimingsView::makeChart() const {
    Chart chart = stageChart();
    chart.unit = Chart::Unit::Seconds;
    chart.logarithmic = logarithmic_->isChecked();
    chart.sharedAxis = chart.logarithmic;
    chart.axisTitle = tr("measured time of one run · × speed-up over the step before");

    if (const Pacing& pacing = document_.draft().running.pacing; pacing != Pacing())
        chart.axisTitle.prepend(textOf(pacingText(pacing)) + " · ");

    const std::vector<Device> devices = document_.measurements().chosenDevices();
    for (std::size_t at = 0; at < devices.size(); ++at)
        if (at == 0 || devices[at].host.name != devices[at - 1].host.name)
            addLibraryLine(chart, at, devices[at]);
    chart.table.insert(chart.table.begin(),
                       headings() + QStringList{"threads", "median_seconds", "min_seconds", "spread", "runs",
                                                "conversion_seconds", "cache_state", "drifts"});
    return chart;
}

void TimingsView::addLibraryLine(Chart& chart, std::size_t column, const Device& device) const {
    const Measurement* measured = document_.measurements().library(device.host);
    // A line cannot be dimmed.
    if (measured != nullptr && !document_.isStale() && device.kind == Device::Kind::Cpu && !device.emulated) {
        const LibraryTime& library = *measured->library;
        chart.columns[column].rules.push_back(
            {(library.usesAmx ? tr("oneDNN on AMX %1") : tr("oneDNN %1")).arg(secondsText(library.timing.median)),
             library.timing.median,
             tr("oneDNN (%1) takes %2. %3. Threads: %4")
                 .arg(toQt(library.implementation + ", " + library.operation), timingText(library.timing),
                      textOf(amxText(library)))
                 .arg(measured->threads),
             colors().warning});
        Measurement asRow = *measured;
        asRow.timing = library.timing;
        asRow.conversionSeconds.reset();
        chart.table.push_back(QStringList{"oneDNN", toQt(device.name), "no", "", ""} + fieldsOf(asRow));
    }
}

Chart::Bar TimingsView::barOf(const Cell& cell) const {
    Chart::Bar bar{.tip = describe(cell.figure)};
    const Measurement& measured = *cell.figure.measurement();
    const QString sign = checkSign(measured);
    const Timing* timing = cell.figure.timing();
    if (timing == nullptr) {
        bar.faulty = isWrong(measured);
        bar.notes = {bar.faulty ? faultText(cell.figure) : tr("%1 emulated").arg(sign)};
        if (!bar.faulty && !measured.products.empty())
            bar.notes.prepend(sign + ' ' + textOf(badgesOf(measured)));
        return bar;
    }
    bar.parts = {{timing->median, colors().accent}};
    bar.spread = timing->spread;
    // The check mark and the speed-up are the last to go where room is short.
    const QString drift = timing->drifts() ? " ↗" : "";
    const QString full = sign + ' ' + timingText(*timing) + drift;
    const QString brief = sign + ' ' + secondsText(timing->median) + drift;
    bar.notes = {full, brief};
    if (measured.conversionSeconds) {
        const QString more = secondsText(*measured.conversionSeconds);
        const QString form = tr("%1 + %2 conversion");
        bar.notes = {form.arg(full, more), form.arg(brief, more), brief + " + " + more, brief + " + …", brief};
    }
    if (!measured.errors.empty())
        bar.notes.prepend(
            tr("%1, error up to %2")
                .arg(bar.notes.first(),
                     numberText(std::ranges::max(measured.errors, {}, &PrecisionError::largest).largest)));
    if (!measured.products.empty()) {
        const QString badge = textOf(badgesOf(measured));
        // A fallback's time must not pass for that of AMX, however short the room.
        const QStringList shorter =
            tookFallback(measured) ? QStringList{tr("%1 fallback").arg(brief), tr("%1 fallback").arg(sign)} : bar.notes;
        bar.notes = QStringList{bar.notes.first() + ", " + badge, brief + ", " + badge} + shorter;
    }
    bar.verdict = gainText(cell.before, cell.figure);
    const Figure original = document_.measurements().figure(document_.replay().stages[0], cell.device);
    if (const QString gain = gainText(original, cell.figure); !gain.isEmpty() && cell.stage.id != Stage::originalId)
        bar.tip += '\n' + tr("Against the original: %1").arg(gain);
    return bar;
}

QStringList TimingsView::fieldsOf(const Measurement& measured) const {
    const QString threads = measured.device.kind == Device::Kind::Cpu ? QString::number(measured.threads) : "";
    if (!measured.timing)
        return {threads, "", "", "", "", "", "", ""};
    const Timing& timing = *measured.timing;
    return {threads,
            QString::number(timing.median),
            QString::number(timing.min),
            QString::number(timing.spread),
            QString::number(timing.runs),
            measured.conversionSeconds ? QString::number(*measured.conversionSeconds) : "",
            measured.pacing.coldCaches ? "cold" : "warm",
            timing.drifts() ? "yes" : "no"};
}

} // namespace loopscope::views
