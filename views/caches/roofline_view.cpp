#include "caches/roofline_view.h"

#include "caches/instance_form.h"
#include "common/device_chooser.h"
#include "common/note.h"
#include "document/cache_study.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"

#include <QBoxLayout>
#include <QPushButton>

namespace loopscope::views {

RooflineView::RooflineView(Document& document, Selection& selection)
    : View(document, selection), chooser_(new DeviceChooser(document)), traffic_(new QComboBox),
      measure_(new QPushButton), plot_(new RooflinePlot), verdict_(new Note), notes_(new Note) {
    verdict_->setObjectName("rooflineVerdict");
    measure_->setObjectName("measureRoofs");
    traffic_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* controls = new QWidget;
    auto* row = new QHBoxLayout(controls);
    row->setContentsMargins(8, 0, 8, 4);
    addLabelled(*row, tr("Device"), chooser_);
    addLabelled(*row, tr("Traffic from"), traffic_);
    row->addStretch();
    row->addWidget(measure_);
    addPart(controls);
    addPart(verdict_);
    addPart(plot_, true);
    addPart(notes_);
    addTool("save", tr("Save as PNG, SVG or CSV…"), {}, [this] {
        saveContents("roofline", PlotCanvas::fileFilters(),
                     [this](const QString& suffix) { return plot_->exported(suffix); });
    });
    connect(measure_, &QPushButton::clicked, this, [this] { errand_.isBusy() ? errand_.cancel() : measure(); });
    connect(plot_, &PlotCanvas::activated, this, [this](int, int mark) {
        if (std::cmp_less(mark, plot_->roofline().marks.size()))
            document_.view(plot_->roofline().marks[mark].row);
    });
    connect(traffic_, &QComboBox::activated, this, &RooflineView::present);
    connect(chooser_, &DeviceChooser::deviceChanged, this, [this] {
        failure_.clear();
        traffic_->clear();
        present();
    });
    connect(&errand_, &Errand::changed, this, &RooflineView::present, Qt::QueuedConnection);
    connect(&document, &Document::shown, this, &RooflineView::present);
    connect(&document, &Document::wasReset, this, [this] { tried_.clear(); });
    connect(&document.cacheStudy(), &CacheStudy::changed, this, &RooflineView::present);
    connect(&document.measurements(), &Measurements::figuresChanged, this, &RooflineView::present);
}

void RooflineView::start(const ViewRequest& request) {
    chooser_->pick(request.device);
    present();
}

int RooflineView::threadsOn(const Device& device) const {
    if (device.kind != Device::Kind::Cpu)
        return 1;
    const std::vector<Stage>& stages = document_.replay().stages;
    const bool isParallel = std::ranges::any_of(stages, [](const Stage& stage) {
        return std::ranges::any_of(loopsOf(stage.variant->program.body),
                                   [](const Placed& each) { return each.node->loop->parallel; });
    });
    const int asked = document_.draft().running.threads;
    return !isParallel ? 1 : (asked > 0 ? asked : device.computeUnits);
}

void RooflineView::measure() {
    const std::optional<Device> device = chooser_->device();
    if (!device || document_.kernel() == nullptr)
        return;
    failure_.clear();
    errand_.run(
        tr("Measuring the roofs"), device->id,
        [type = arithmeticTypeOf(*document_.kernel()), threads = threadsOn(*device)](const Outing& outing) {
            return measureRoofs(outing.bench, outing.device, type, threads, outing.progress,
                                [&](int done, int total) { outing.tell(tr("Measuring the roofs"), done, total); });
        },
        [this](const Result<Roofs>& roofs) {
            if (roofs)
                document_.cacheStudy().keep(*roofs);
            else
                failure_ = textOf(roofs.failure());
        });
}

void RooflineView::present() {
    const std::optional<Device> device = chooser_->device();
    if (!isVisible())
        return;
    const Roofs* roofs = nullptr;
    if (device && document_.kernel() != nullptr) {
        const Type type = arithmeticTypeOf(*document_.kernel());
        roofs = document_.cacheStudy().roofs(device->id, type, threadsOn(*device));
        if (roofs == nullptr && !errand_.isBusy() && tried_.emplace(device->id, type, threadsOn(*device)).second)
            measure();
    }
    measure_->setText(errand_.isBusy() ? tr("Stop")
                                       : (roofs != nullptr ? tr("Measure the Roofs Again") : tr("Measure the Roofs")));
    setDimmed(document_.isStale());
    traffic_->setEnabled(roofs != nullptr);
    if (roofs != nullptr)
        return draw(*roofs);
    verdict_->say({});
    notes_->say({});
    plot_->setPlaceholder(errand_.isBusy()
                              ? tr("Measuring the device's peak rate and bandwidths. That takes some seconds, once.")
                          : !failure_.isEmpty() ? failure_
                                                : tr("The roofs of this device have not been measured."));
}

void RooflineView::draw(const Roofs& roofs) {
    const CacheStudy& study = document_.cacheStudy();
    const Measurements& measurements = document_.measurements();
    const bool isCpu = roofs.device.kind == Device::Kind::Cpu;
    Roofline line{roofs};
    std::vector<RooflinePoint> points;
    QStringList notes;
    QString verdict;
    const bool hasOtherCaches = isCpu && (!study.matchesMachine() || study.machine() != roofs.device.host.name);
    if (hasOtherCaches && roofs.device.isRemote())
        notes << tr("The steps are left out until %1 is the only CPU that is ticked, with its own caches.")
                     .arg(shortName(roofs.device));
    else if (hasOtherCaches)
        notes << tr("The steps are left out while other caches than this machine's are chosen.");
    else if (!measurements.isChosen(roofs.device))
        notes << tr("Tick %1 above to have the steps timed on it.").arg(shortName(roofs.device));
    for (int row = -1; const Stage& stage : hasOtherCaches ? std::vector<Stage>() : document_.replay().stages) {
        const bool isShown = ++row == document_.shownRow();
        const Figure figure = measurements.figure(stage, roofs.device);
        const auto evidence = isCpu ? study.evidence(stage) : nullptr;
        if (!stage.enabled || figure.stale || figure.measurement() == nullptr || (isCpu && !evidence))
            continue;
        const auto point =
            rooflinePointOf(*figure.measurement(), evidence && *evidence ? &(*evidence)->simulation : nullptr);
        if (isShown && !point)
            verdict = tr("“%1” has no place here. %2").arg(stage.label, textOf(point.failure()));
        else if (isShown && point->flops == 0)
            verdict = tr("“%1” has no floating-point operations that can be counted, so it has no place here. Its "
                         "traffic: %2.")
                          .arg(stage.label, textOf(boundText(*point, roofs)));
        else if (isShown)
            verdict = tr("“%1” runs at %2 GFLOP/s: %3.")
                          .arg(stage.label, numberText(point->rate() / 1e9), textOf(boundText(*point, roofs)));
        if (!point || point->flops == 0)
            continue;
        line.marks.push_back({row, stage.label, *point, isShown});
        points.push_back(*point);
    }
    if (traffic_->count() == 0) {
        traffic_->addItem(tr("the most telling level"));
        for (const Roofs::Bandwidth& roof : roofs.bandwidths)
            traffic_->addItem(textOf(roof.name));
    }
    line.bandwidth = traffic_->currentIndex() > 0 ? traffic_->currentIndex() - 1 : tellingBandwidthOf(points, roofs);
    if (isCpu)
        notes << (roofs.threads == 1 ? tr("The roofs are those of one thread.")
                                     : tr("The roofs are those of %1 threads together.").arg(roofs.threads));
    else
        notes << tr("The traffic counts each cell once, so it is a lower bound.");
    if (std::ranges::any_of(points, [&](const RooflinePoint& each) { return !each.intensity(line.bandwidth); }))
        notes << tr("Steps with no traffic from there stand at the right edge.");
    verdict_->say(verdict, &Colors::accent);
    notes_->say(notes.join(' '));
    plot_->setRoofline(std::move(line));
}

} // namespace loopscope::views
