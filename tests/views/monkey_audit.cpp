#include "monkey_audit.h"

#include "cache_fit/cache_fit_view.h"
#include "caches/misses_view.h"
#include "caches/roofline_view.h"
#include "caches/why_view.h"
#include "code_size/code_size_view.h"
#include "common/device_chooser.h"
#include "common/note.h"
#include "devices/devices_view.h"
#include "document/cache_study.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "matrix_unit/badge.h"
#include "matrix_unit/matrix_unit_view.h"
#include "pinned/pinned_view.h"
#include "profile/profile_view.h"
#include "shell/status_bar.h"
#include "steps/step_model.h"
#include "steps/steps_view.h"
#include "storage/storage_view.h"
#include "sweep/sweep_view.h"
#include "timings/timings_view.h"
#include "tuning/tune_view.h"

#include <QApplication>
#include <QComboBox>

namespace loopscope::test {

using namespace views;

namespace {

bool isVeiled(const QWidget& view) {
    const auto* veil = view.findChild<QWidget*>("veil");
    return veil != nullptr && veil->isVisible();
}

/// The lengths of the bars that are not dimmed.
QList<double> currentBars(const Chart& chart) {
    QList<double> values;
    for (const Chart::Row& row : chart.rows)
        for (const Chart::Bar& bar : row.bars)
            if (!bar.stale && !bar.parts.empty())
                values << bar.value();
    return values;
}

QList<double> timesOf(const std::optional<tune::Search>& search) {
    QList<double> times;
    for (std::size_t at = 0; search && at < search->candidates.size(); ++at)
        if (const auto& timing = search->candidates[at].timing; timing && times.isEmpty())
            times = {timing->median, timing->min, timing->spread};
    return times;
}

QList<double> timesOf(const std::optional<tune::Sweep>& sweep) {
    QList<double> times;
    for (std::size_t at = 0; sweep && at < sweep->trials.size(); ++at)
        if (const auto& timings = sweep->trials[at].timings; !timings.empty() && times.isEmpty())
            times = {timings[0].median, timings[0].min, timings[0].spread};
    return times;
}

} // namespace

QString Audit::faultIn(Document& document) {
    if (document.activity().isBusy() && !document.activity().isSlow())
        return {};
    document_ = &document;
    oracle_.follow(document);
    fault_.clear();
    for (QWidget* widget : QApplication::allWidgets())
        if (widget->isVisible() && (qobject_cast<View*>(widget) || qobject_cast<StatusBar*>(widget)))
            read(*widget);
    return fault_;
}

void Audit::forget() {
    oracle_ = {};
    results_.clear();
}

void Audit::read(QWidget& widget) {
    view_ = QString(widget.metaObject()->className()).section("::", -1);
    if (isVeiled(widget))
        return;
    const auto conditionsOf = [this](int row) {
        const Program* program = oracle_.programAt(row);
        return program != nullptr ? Oracle::identityOf(*program) + ' ' + oracle_.conditions() : "no program";
    };
    if (const auto* timings = qobject_cast<TimingsView*>(&widget)) {
        readStages(*timings, true);
    } else if (const auto* sizes = qobject_cast<CodeSizeView*>(&widget)) {
        readStages(*sizes, false);
    } else if (qobject_cast<StepsView*>(&widget) != nullptr) {
        readSteps(widget);
    } else if (const auto* bar = qobject_cast<StatusBar*>(&widget)) {
        readTimesIn(bar->summary(), {});
    } else if (qobject_cast<PinnedView*>(&widget) != nullptr) {
        readTimesIn(widget.findChild<Note*>("comparison")->text(), {Oracle::pinnedRow});
    } else if (qobject_cast<DevicesView*>(&widget) != nullptr) {
        readDevices(widget.findChild<FigureModel*>()->table());
    } else if (const auto* why = qobject_cast<WhyView*>(&widget)) {
        readWhy(why->table());
    } else if (const auto* roofline = qobject_cast<RooflineView*>(&widget)) {
        readRoofline(roofline->plot().roofline());
    } else if (qobject_cast<MatrixUnitView*>(&widget) != nullptr) {
        for (const Badge* badge : widget.findChildren<Badge*>(QRegularExpression("^badge ")))
            readTimesIn(badge->isVisible() ? badge->reason() : QString(), {});
    } else if (const auto* fit = qobject_cast<CacheFitView*>(&widget)) {
        readFit(*fit);
        readCsv(fit->chart());
    } else if (const auto* misses = qobject_cast<MissesView*>(&widget)) {
        if (const Chart& chart = misses->chart(); !currentBars(chart).isEmpty())
            readMisses(chart.rows[0].bars[0].value(), chart.columns[0].title != MissesView::tr("Modelled"));
        readCsv(misses->chart());
    } else if (const auto* profile = qobject_cast<ProfileView*>(&widget)) {
        const std::optional<Device> device = profile->tools()->findChild<DeviceChooser*>()->device();
        if (device && !widget.findChild<FigureModel*>()->table().rows.empty())
            vouched(profile->figure(), oracle_.shownRow(), *device);
    } else if (const auto* storage = qobject_cast<StorageView*>(&widget)) {
        if (const QList<double> bars = currentBars(storage->chart()); !bars.isEmpty())
            readResults(bars, conditionsOf(oracle_.shownRow()));
    } else if (const auto* tuner = qobject_cast<TuneView*>(&widget)) {
        if (const QList<double> times = timesOf(tuner->search()); !times.isEmpty())
            readResults(times, conditionsOf(0));
    } else if (const auto* sweeper = qobject_cast<SweepView*>(&widget)) {
        // Steps, sizes, macros and threads can be what it varies.
        if (const QList<double> times = timesOf(sweeper->sweep()); !times.isEmpty())
            readResults(times, QString::number(qHash(toQt(document_->draft().source))) + ' ' + oracle_.options());
    }
}

void Audit::expect(bool holds, const QString& complaint) {
    ++readings_[view_];
    if (!holds && fault_.isEmpty())
        fault_ = view_ + " shows a figure as current, but " + complaint;
}

Figure Audit::figureAt(int row, const Device& device) const {
    const std::vector<Stage>& stages = document_->replay().stages;
    const std::optional<Stage>& pinned = document_->draft().pinned;
    if (row == Oracle::pinnedRow ? !pinned : std::cmp_greater_equal(row, stages.size()))
        return {};
    return document_->measurements().figure(row == Oracle::pinnedRow ? *pinned : stages[row], device);
}

const Measurement* Audit::vouched(const Figure& figure, int row, const Device& device) {
    const QString objection = oracle_.objectionTo(figure, row, device);
    expect(objection.isEmpty(), QString("%1 (row %2 on %3)").arg(objection).arg(row).arg(toQt(device.id)));
    return objection.isEmpty() ? figure.measurement() : nullptr;
}

void Audit::readStages(const ChartView& view, bool areTimes) {
    const Chart& chart = view.chart();
    const std::vector<Device> devices = document_->measurements().chosenDevices();
    for (std::size_t column = 0; column < std::min(devices.size(), chart.columns.size()); ++column) {
        const Device& device = devices[column];
        for (const Chart::Row& row : chart.rows) {
            const Chart::Bar& bar = row.bars[column];
            if (bar.stale || (bar.parts.empty() && !bar.faulty))
                continue;
            expect(chart.columns[column].title == shortName(device), "its device is no longer chosen");
            const Measurement* measured = vouched(figureAt(row.key, device), row.key, device);
            if (measured == nullptr || bar.parts.empty())
                continue;
            const std::optional<double> value = areTimes
                                                    ? measured->timing.value_or(Timing()).median
                                                    : SizeFigure::all()
                                                          .at(view.tools()->findChild<QComboBox*>()->currentIndex())
                                                          .valueOf(measured->code, true);
            expect(value == bar.value(), "its bar is not that of the measurement");
        }
        if (areTimes && !chart.columns[column].rules.empty()) {
            const Measurement* library = document_->measurements().library(device.host);
            expect(library != nullptr && oracle_.programAt(0) != nullptr && oracle_.objectionToSizes().isEmpty() &&
                       library->sizes == document_->sizes() &&
                       library->library->timing.median == chart.columns[column].rules[0].value,
                   "oneDNN's line is not for this kernel and these sizes");
        }
    }
}

void Audit::readSteps(const QWidget& view) {
    const auto& model = *view.findChild<StepModel*>();
    const std::vector<Device> devices = document_->measurements().chosenDevices();
    for (int row = 0; row < model.rowCount(); ++row)
        if (!model.index(row).data(StepModel::StaleRole).toBool() &&
            !model.index(row).data(StepModel::FigureRole).toString().isEmpty())
            vouched(figureAt(row, devices.at(0)), row, devices.at(0));
}

/// Each has to be of the shown row, or of one of the other `rows`.
void Audit::readTimesIn(const QString& text, const std::vector<int>& rows) {
    static const QRegularExpression time(R"([\d.]+ \S?s ±[\d.]+%)");
    for (const QRegularExpressionMatch& shown : time.globalMatch(text)) {
        std::vector<int> candidates = rows;
        candidates.push_back(oracle_.shownRow());
        bool isKnown = false;
        for (const Device& device : document_->measurements().chosenDevices())
            for (const int row : candidates)
                if (const Figure figure = figureAt(row, device);
                    figure.timing() != nullptr && timingText(*figure.timing()) == shown.captured())
                    isKnown = isKnown || oracle_.objectionTo(figure, row, device).isEmpty();
        expect(isKnown, shown.captured() + " is no time of the present program: " + text);
    }
}

void Audit::readDevices(const FigureTable& table) {
    const std::vector<Device> devices = document_->measurements().chosenDevices();
    for (std::size_t column = 1; column < table.columns.size(); ++column) {
        QStringList times;
        for (const FigureTable::Row& row : table.rows)
            if (column < row.cells.size() && row.cells[column].bar && !row.cells[column].stale)
                times << row.cells[column].text;
        if (times.isEmpty())
            continue;
        const Device& device = devices.at(column - 1);
        const int row = oracle_.shownRow();
        if (const Measurement* measured = vouched(figureAt(row, device), row, device); measured && measured->timing)
            expect(times.contains(timingText(*measured->timing)), "its times are not those of the measurement");
    }
}

void Audit::readWhy(const FigureTable& table) {
    const std::size_t timeColumn = table.columns.size() - 2;
    const Device* cpu = document_->measurements().leadingCpu();
    for (int row = 0; std::cmp_less(row, table.rows.size()); ++row) {
        const std::vector<FigureTable::Cell>& cells = table.rows[row].cells;
        if (cells.size() <= timeColumn)
            continue;
        if (timeColumn > 1 && cells[1].number && row == oracle_.shownRow())
            readMisses(*cells[1].number, cells[1].text.startsWith("≈"));
        if (const FigureTable::Cell& time = cells[timeColumn]; time.number && !time.stale)
            if (const Measurement* measured = vouched(figureAt(row, *cpu), row, *cpu))
                expect(measured->timing && measured->timing->median == time.number, "it is not the measured time");
    }
}

void Audit::readRoofline(const Roofline& roofline) {
    const Device& device = roofline.roofs.device;
    for (const Roofline::Mark& mark : roofline.marks)
        if (const Measurement* measured = vouched(figureAt(mark.row, device), mark.row, device))
            expect(measured->timing && measured->timing->median == mark.point.seconds, "it is not the measured time");
}

bool Audit::canBeModelled() {
    const QString objection = oracle_.programAt(0) != nullptr ? oracle_.objectionToSizes() : "the source has a fault";
    expect(objection.isEmpty(), objection);
    return objection.isEmpty();
}

void Audit::readFit(const ChartView& view) {
    const QList<double> shown = currentBars(view.chart());
    if (shown.isEmpty() || !canBeModelled())
        return;
    enum { WholeLoop, Iteration, Strides };
    const int kind = view.tools()->findChild<QComboBox*>()->currentIndex();
    QList<double> wanted;
    if (kind == Strides) {
        for (const AccessStride& access : oracle_.strides() ? *oracle_.strides() : std::vector<AccessStride>())
            if (access.lineShare)
                wanted << 100 * *access.lineShare;
    } else if (kind == WholeLoop || kind == Iteration) {
        for (const LoopFootprint& loop : oracle_.footprints() ? *oracle_.footprints() : std::vector<LoopFootprint>())
            if (const std::int64_t bytes = (kind == WholeLoop ? loop.whole : loop.iteration).bytes; bytes > 0)
                wanted << static_cast<double>(bytes);
    } else {
        return;
    }
    QString both;
    QDebug(&both) << shown << "should be" << wanted;
    expect(shown == wanted, both);
}

void Audit::readMisses(double misses, bool sampled) {
    if (!canBeModelled())
        return;
    const Result<Simulation>& simulation = oracle_.simulation();
    expect(static_cast<bool>(simulation), "this program cannot be simulated");
    // The user may have had them counted exactly.
    if (!simulation || (simulation->sampled && !sampled))
        return;
    const double wanted = simulation->levels[0].total.misses();
    expect(std::abs(misses - wanted) < 1, QString("%1 misses should be %2").arg(misses).arg(wanted));
}

void Audit::readCsv(const Chart& chart) {
    if (!chart.rows.empty() && chart.rows[0].bars.at(0).stale)
        expect(chart.table.size() <= 1, "only in its CSV file, while its bars are dimmed");
}

void Audit::readResults(const QList<double>& figures, const QString& conditions) {
    auto& [known, first] = results_[view_];
    if (std::exchange(known, figures) != figures)
        first = conditions;
    expect(first == conditions, "it was first shown for " + first + ", and now for " + conditions);
}

} // namespace loopscope::test
