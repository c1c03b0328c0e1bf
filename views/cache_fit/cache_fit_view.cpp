#include "cache_fit/cache_fit_view.h"

#include "cache/fit.h"
#include "cache_fit/fit_charts.h"
#include "common/theme.h"
#include "device/device_profile.h"
#include "document/advisor.h"
#include "document/cache_study.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/selection.h"
#include "document/text.h"
#include "ir/opencl_origin.h"
#include "transform/schedule.h"

#include <QComboBox>
#include <QMenu>
#include <QToolButton>

namespace loopscope::views {
namespace {

struct MemoryTarget {
    QString name;
    DeviceTarget target;
    std::int64_t localLimit = 0;
};

/// The chosen profile's device, or else the first compute device that is ticked.
std::optional<MemoryTarget> memoryTargetOf(const Document& document) {
    if (const auto& profile = document.draft().running.profile; profile && profile->kind != Device::Kind::Cpu)
        return MemoryTarget{textOf(profile->title()), targetFor(profile->device(), profile.get()),
                            profile->limits.localBytes};
    for (const Device& device : document.measurements().chosenDevices()) {
        if (device.kind == Device::Kind::Cpu)
            continue;
        const auto own = ownProfile(device);
        const DeviceProfile* profile = own ? own->get() : nullptr;
        return MemoryTarget{shortName(device), targetFor(device, profile), localLimitOf(device, profile)};
    }
    return std::nullopt;
}

} // namespace

CacheFitView::CacheFitView(Document& document, Selection& selection)
    : ChartView(document, selection, "cache-fit"), shown_(new QComboBox), worker_(&document.activity()) {
    shown_->setObjectName("cacheFitShown");
    shown_->setAccessibleName(tr("Figures shown"));
    shown_->addItems({tr("Whole loop"), tr("One iteration"), tr("Strides"), tr("GPU memory")});
    addTool(shown_, true);
    auto* fit = new QToolButton;
    fit->setObjectName("fitToCache");
    fit->setIcon(icon("fit"));
    fit->setToolTip(tr("Fit to Cache: propose tile sizes"));
    fit->setAccessibleName(fit->toolTip());
    fit->setAutoRaise(true);
    fit->setPopupMode(QToolButton::InstantPopup);
    fit->setMenu(new QMenu(fit));
    connect(fit->menu(), &QMenu::aboutToShow, this, [this, fit] { listLevels(*fit->menu()); });
    addTool(fit);

    const auto redraw = [this] { refresh(); };
    connect(shown_, &QComboBox::currentIndexChanged, this, [this] {
        studied_ = {};
        study();
    });
    connect(&document, &Document::footprintsChanged, this, &CacheFitView::study);
    connect(&document, &Document::shown, this, &CacheFitView::study);
    connect(&document.measurements(), &Measurements::choiceChanged, this, &CacheFitView::study);
    connect(&document.activity(), &Activity::slowChanged, this, redraw);
    connect(&document, &Document::edited, &fitting_, &Errand::cancel);
    connect(&selection, &Selection::loopChanged, this, redraw);
    connect(&selection, &Selection::highlightChanged, this, &CacheFitView::highlight);
}

CacheFitView::Shown CacheFitView::shown() const {
    return static_cast<Shown>(shown_->currentIndex());
}

void CacheFitView::study() {
    const VariantPtr variant = document_.shownVariant();
    const auto show = [this](const auto& found, const auto& chartOf) {
        studiedLoops_.clear();
        studied_ = found ? chartOf(*found) : Chart{.placeholder = textOf(found.failure())};
        refresh();
    };
    worker_.cancel();
    if (variant != nullptr && shown() == Shown::Strides) {
        const CacheHierarchy caches = document_.cacheStudy().caches();
        worker_.run(
            [variant, sizes = document_.sizes(), line = caches.empty() ? CacheLevel().lineBytes : caches[0].lineBytes](
                const std::stop_token&) { return stridesOf(variant->program, sizes, line); },
            [=, this](const Result<std::vector<AccessStride>>& found) {
                show(found, [&](const std::vector<AccessStride>& strides) {
                    for (const AccessStride& access : strides)
                        studiedLoops_.push_back(access.innermost().loop);
                    return FitCharts::ofStrides(*variant->program.kernel, strides, caches);
                });
            });
    } else if (const auto device =
                   variant != nullptr && shown() == Shown::DeviceMemory ? memoryTargetOf(document_) : std::nullopt) {
        worker_.run([=](const std::stop_token&) { return deviceMemoryOf(variant->program, device->target); },
                    [=](const Result<std::vector<DispatchMemory>>& found) {
                        show(found, [&](const std::vector<DispatchMemory>& dispatches) {
                            return FitCharts::ofDeviceMemory(*variant->program.kernel, dispatches, device->name,
                                                             device->localLimit);
                        });
                    });
    } else {
        studied_ = {.placeholder =
                        variant != nullptr ? tr("Tick an OpenCL or Vulkan device, or choose a profile of one.") : ""};
    }
    refresh();
}

Chart CacheFitView::makeChart() const {
    if (document_.kernel() != nullptr && isUnlifted(*document_.kernel()))
        return {.placeholder = tr("The cache model needs loops; this kernel was not lifted.")};
    Chart chart = studied_;
    bool isStale = document_.isStale() || (worker_.isBusy() && document_.activity().isSlow());
    if (shown() == Shown::WholeLoop || shown() == Shown::Iteration) {
        if (!document_.footprints())
            return {.placeholder = textOf(document_.footprints().failure())};
        const VariantPtr variant = document_.footprintVariant();
        chart = variant == nullptr ? Chart()
                                   : FitCharts::ofFootprints(variant->program, *document_.footprints(),
                                                             document_.footprintCaches(), shown() == Shown::WholeLoop);
        isStale = document_.areFootprintsStale();
        for (Chart::Row& row : chart.rows)
            row.current = row.label == toQt(selection_.loop());
    }
    if (document_.sourceFailure())
        chart.placeholder = tr("There is nothing to model until the source can be read.");
    for (Chart::Row& row : chart.rows)
        for (Chart::Bar& bar : row.bars)
            bar.stale = isStale;
    if (isStale && !chart.table.empty())
        chart.table.resize(1);
    return chart;
}

std::string CacheFitView::loopOf(int key) const {
    if (key < 0)
        return "";
    return shown() == Shown::Strides ? studiedLoops_.at(key) : chart().rows[key].label.toStdString();
}

void CacheFitView::pick(int key) {
    selection_.setLoop(loopOf(key));
}

void CacheFitView::hover(int key) {
    selection_.setHighlight(Highlight::ofLoop(document_.program(), loopOf(key)));
}

void CacheFitView::highlight() {
    std::set<int> keys;
    for (const Chart::Row& row : chart().rows)
        if (selection_.highlight().loops.contains(loopOf(row.key)))
            keys.insert(row.key);
    setHighlighted(keys);
}

void CacheFitView::listLevels(QMenu& menu) {
    menu.clear();
    for (const CacheLevel& cache : document_.cacheStudy().caches())
        menu.addAction(tr("Fit Tiles to %1 (%2)").arg(toQt(cache.name), bytesText(static_cast<double>(cache.bytes))),
                       this, [this, name = toQt(cache.name)] { start({.argument = name}); });
    menu.addAction(tr("Nested Tiles for All Levels"), this, [this] { start({}); });
}

void CacheFitView::start(const ViewRequest& request) {
    const CacheHierarchy& caches = document_.cacheStudy().caches();
    const auto named = std::ranges::find(caches, request.argument.toStdString(), &CacheLevel::name);
    fitting_.run(
        tr("Looking for tile sizes"), "cpu",
        [caches = caches, options = document_.cacheStudy().options(),
         level = named != caches.end() ? std::optional<std::size_t>(named - caches.begin())
                                       : std::nullopt](const Outing& outing) {
            SimulationOptions stoppable = options;
            stoppable.stop = outing.progress.stop;
            return std::pair(outing.shownRow,
                             fitToCache(outing.program(), outing.options.sizes, caches, level, stoppable));
        },
        [this](const std::pair<int, Result<CacheFit>>& found) {
            document_.view(found.first);
            propose(found.second);
        });
}

void CacheFitView::propose(const Result<CacheFit>& fit) {
    Notice notice{.tone = Notice::Tone::Info, .title = tr("No tiles to propose")};
    QStringList sentences;
    for (const Message& sentence : fit ? fit->sentences : std::vector{fit.failure().message})
        sentences << textOf(sentence);
    notice.text = sentences.join(' ');
    if (fit && !fit->steps.empty()) {
        const QString text = toQt(fit->steps).join("; ");
        notice.title = tr("Fit to cache: %1").arg(text);
        const auto adopt = [steps = *parseSchedule(text.toStdString()), row = document_.shownRow(),
                            replaces = fit->replaces](Draft& draft) {
            auto& entries = draft.history.entries;
            auto place = entries.begin() + row;
            for (std::size_t left = replaces; left > 0;)
                if ((--place)->enabled) {
                    (place + 1 == entries.end() ? draft.history.footer : place[1].before).insert(0, place->before);
                    place = entries.erase(place);
                    --left;
                }
            for (const Step& step : steps)
                place = entries.insert(place, {.step = step}) + 1;
            draft.viewedRow = static_cast<int>(place - entries.begin());
        };
        notice.remedies = {{fit->replaces > 0 ? tr("Replace the Tiles") : tr("Add the Steps"),
                            [this, adopt] { document_.edit(tr("fit to cache"), adopt); }}};
    }
    document_.advisor().announce(notice);
}

} // namespace loopscope::views
