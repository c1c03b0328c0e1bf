#include "profile/profile_view.h"

#include "common/device_chooser.h"
#include "common/note.h"
#include "device/trace.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "profile/timeline_widget.h"

#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QSortFilterProxyModel>
#include <QSplitter>
#include <QToolButton>

namespace loopscope::views {
namespace {

/// The enabled rows of the history, and then the pinned stage.
std::vector<Stage> variantsOf(std::vector<Stage> stages, const Draft& draft) {
    std::erase_if(stages, [](const Stage& stage) { return !stage.enabled; });
    if (!stages.empty() && draft.pinned)
        stages.push_back(*draft.pinned);
    return stages;
}

/// Of the table, the timeline and the heat map. One that is named gets all the room.
QList<int> partSizes(const QString& alone) {
    QList<int> sizes{2600, 3100, 4300};
    if (const qsizetype named = QStringList{"table", "timeline", "heat-map"}.indexOf(alone); named >= 0) {
        sizes.fill(0);
        sizes[named] = 10000;
    }
    return sizes;
}

using Keep = std::function<void(const QByteArray& key, const Measurements::Finding&)>;

/// The shown stage first. `keep` is called on the GUI thread.
void profileVariants(const Outing& outing, QList<QByteArray> known, const Keep& keep) {
    std::vector<Stage> wanted = variantsOf(outing.stages, outing.draft);
    wanted.insert(wanted.begin(), outing.stages[outing.shownRow]);
    std::vector<Stage> missing;
    for (const Stage& stage : wanted) {
        if (const QByteArray key = stage.variant->work + outing.conditions; !known.contains(key)) {
            known << key;
            missing.push_back(stage);
        }
    }
    for (int done = 0; const Stage& stage : missing) {
        outing.tell(ProfileView::tr("Profiling “%1”").arg(stage.label), done++, static_cast<int>(missing.size()));
        MeasureOptions options = outing.optionsFor(stage.variant->program);
        options.timeline = true;
        const Result<Measurement> result = outing.bench.measure(stage.variant->program, options, outing.progress);
        if (outing.progress.stop.stop_requested())
            return;
        const Measurements::Finding finding =
            Measurements::findingOf(result, *stage.variant, outing.device, options, outing.conditions);
        outing.post([keep, key = stage.variant->work + outing.conditions, finding] { keep(key, finding); });
    }
}

} // namespace

ProfileView::ProfileView(Document& document, Selection& selection)
    : View(document, selection), chooser_(new DeviceChooser(document, DeviceChooser::Offer::ComputeDevices)),
      summary_(new Note), model_(new FigureModel(this)), sorted_(new QSortFilterProxyModel(this)),
      table_(new FigureTableView), timeline_(new TimelineWidget), heatMap_(new HeatMapWidget),
      splitter_(new QSplitter(Qt::Vertical)), errand_(document, Errand::Scope::AllStages) {
    sorted_->setSourceModel(model_);
    sorted_->setSortRole(FigureModel::sortRole);
    table_->setModel(sorted_);
    table_->setAccessibleName(tr("Dispatches"));
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
    table_->horizontalHeader()->setSortIndicatorClearable(true);
    table_->setSortingEnabled(true);
    for (QWidget* part : std::initializer_list<QWidget*>{table_, timeline_, heatMap_})
        splitter_->addWidget(part);
    splitter_->setSizes(partSizes({}));
    splitter_->setFocusProxy(timeline_);
    addPart(summary_);
    addPart(splitter_, true);

    auto* button = new QToolButton;
    profile_ = new QAction(icon("measure"), tr("Profile"), this);
    profile_->setShortcutContext(Qt::WidgetShortcut);
    profile_->setToolTip(tr("Profile every step anew (F8)"));
    button->setDefaultAction(profile_);
    button->setAutoRaise(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addTool(button, true);
    addTool(chooser_, true);
    addTool("zoom-in", tr("Zoom In"), QKeySequence::ZoomIn, [this] { timeline_->zoom(2); });
    addTool("zoom-out", tr("Zoom Out"), QKeySequence::ZoomOut, [this] { timeline_->zoom(0.5); });
    addTool("zoom-all", tr("Show the Whole Run"), QKeySequence("Ctrl+0"), [this] { timeline_->showAll(); });
    addTool("info", tr("Details and Build Log…"), QKeySequence("Ctrl+I"),
            [this] { showDetails(tr("Profile"), describe(figure(), true)); });
    addSaveMenu();

    connect(profile_, &QAction::triggered, this, [this] { start({}); });
    connect(chooser_, &DeviceChooser::deviceChanged, this, [this] {
        lastShown_.clear();
        if (errand_.isBusy())
            profileTheRest();
        follow();
    });
    connect(&document, &Document::wasReset, this, [this] {
        document_.measurements().forgetProfiles();
        lastShown_.clear();
        showAlone({});
    });
    connect(&document, &Document::shown, this, &ProfileView::follow);
    connect(&document.activity(), &Activity::slowChanged, this, &ProfileView::refresh);
    connect(&errand_, &Errand::changed, this, &ProfileView::follow);
    connect(timeline_, &TimelineWidget::picked, this, &ProfileView::select);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& row) {
        if (row.isValid() && !refreshing_)
            timeline_->select(selected_ = row.siblingAtColumn(0).data().toString().toStdString());
    });
    connect(heatMap_, &PlotCanvas::activated, this, [this](int row, int column) {
        if (row < std::ssize(mapRows_))
            select(mapRows_[row]);
        const std::vector<Stage>& all = document_.replay().stages;
        if (const auto found = std::ranges::find(all, stages().at(column).id, &Stage::id); found != all.end())
            document_.view(static_cast<int>(found - all.begin()));
    });
}

void ProfileView::addSaveMenu() {
    auto* menu = new QMenu(this);
    const auto add = [&](const QString& text, const QString& name, const QStringList& filters,
                         const std::function<QByteArray(const QString&)>& contents) {
        return menu->addAction(text, this, [=, this] { saveContents(name, filters, contents); });
    };
    saveTrace_ = add(tr("Save Trace for Perfetto…"), "trace", {tr("Chrome trace (*.json)")},
                     [this](const QString&) { return trace(); });
    saveTable_ = add(tr("Save Table…"), "dispatches", {tr("CSV table (*.csv)")}, [this](const QString&) {
        const Figure shown = figure();
        return shown.measurement() != nullptr ? toCsv(dispatchCsv(*shown.measurement())) : QByteArray();
    });
    saveTimeline_ = add(tr("Save Timeline…"), "timeline", PlotCanvas::fileFilters(),
                        [this](const QString& suffix) { return timeline_->exported(suffix); });
    saveHeatMap_ = add(tr("Save Heat Map…"), "heat-map", PlotCanvas::fileFilters(),
                       [this](const QString& suffix) { return heatMap_->exported(suffix); });
    auto* button = new QToolButton;
    button->setIcon(icon("save"));
    button->setText(tr("Save"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setAutoRaise(true);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    addTool(button);
}

std::vector<Stage> ProfileView::stages() const {
    return variantsOf(document_.replay().stages, document_.draft());
}

std::string ProfileView::deviceId() const {
    return chooser_->device().value_or(Device()).id;
}

Figure ProfileView::figureOf(const Stage& stage) const {
    const Profile profile = document_.measurements().profile(stage, deviceId());
    Profile& last = lastShown_[stage.id];
    if (profile)
        last = profile;
    return {last, !profile || document_.isStale()};
}

Figure ProfileView::figure() const {
    return document_.program() != nullptr ? figureOf(document_.replay().stages[document_.shownRow()]) : Figure();
}

QByteArray ProfileView::trace() const {
    std::vector<TracedRun> runs;
    for (const Stage& stage : stages())
        if (const Figure profiled = figureOf(stage); !profiled.stale)
            runs.push_back({stage.label.toStdString(), profiled.measurement()});
    return QByteArray::fromStdString(chromeTrace(runs));
}

void ProfileView::showAlone(const QString& part) {
    if (std::exchange(alone_, part) != part)
        splitter_->setSizes(partSizes(part));
}

void ProfileView::start(const ViewRequest& request) {
    showAlone(request.argument);
    chooser_->pick(request.device);
    document_.measurements().forgetProfiles();
    profileTheRest();
}

void ProfileView::profileTheRest() {
    if (deviceId().empty())
        return;
    const Keep keep = [this](const QByteArray& key, const Measurements::Finding& finding) {
        document_.measurements().keepProfile(key, finding);
        refresh();
    };
    errand_.run(
        tr("Profiling"), deviceId(),
        [keep, known = document_.measurements().profiledKeys()](const Outing& outing) {
            profileVariants(outing, known, keep);
            return true;
        },
        [](bool) {});
}

void ProfileView::follow() {
    if (!isVisible())
        return;
    const bool outrun = errand_.state() == Errand::State::Running && errand_.isStale();
    const auto isMissing = [this](const Stage& stage) { return figureOf(stage).stale; };
    if ((outrun || errand_.state() == Errand::State::Done) && !document_.isStale() &&
        std::ranges::any_of(stages(), isMissing))
        profileTheRest();
    refresh();
}

void ProfileView::showEvent(QShowEvent* event) {
    View::showEvent(event);
    follow();
}

void ProfileView::refresh() {
    if (!isVisible())
        return;
    const QScopedValueRollback guard(refreshing_, true);
    profile_->setEnabled(chooser_->device() && document_.program() != nullptr);
    showStep();
    showVariants();
    select(selected_);
}

QString ProfileView::placeholder() const {
    if (errand_.isBusy())
        return tr("Profiling…");
    if (!chooser_->device())
        return tr("A profile needs an OpenCL or Vulkan device.");
    return tr("Press Profile (F8) to time each dispatch of each step.");
}

void ProfileView::showStep() {
    const Figure shown = figure();
    const Measurement* measured = shown.measurement();
    const bool faulty = !faultText(shown).isEmpty();
    const bool usable = measured != nullptr && !faulty;
    const bool hasTimeline = usable && measured->timeline && !measured->timeline->events.empty();
    setDimmed(shown.result && shown.stale);
    saveTable_->setEnabled(usable && !shown.stale);
    saveTrace_->setEnabled(hasTimeline && !shown.stale);
    saveTimeline_->setEnabled(hasTimeline && !shown.stale);
    table_->setPlaceholder(faulty ? faultText(shown) : placeholder());
    model_->setTable(usable ? dispatchTable(*document_.kernel(), *measured) : FigureTable());
    // A slide is too narrow for the headings in columns of one width.
    table_->horizontalHeader()->setSectionResizeMode(alone_ == "table" ? QHeaderView::ResizeToContents
                                                                       : QHeaderView::Stretch);

    QStringList lines;
    if (shown.result && shown.stale) {
        lines << tr("From before the latest change. %1").arg(placeholder());
    } else if (faulty) {
        lines << (measured != nullptr ? textOf(measured->mismatch) : textOf(*shown.failure()));
    } else if (usable) {
        QStringList parts{caveatSign(*document_.program()) + document_.replay().stages[document_.shownRow()].label,
                          sizesText(measured->sizes), verdictText(*document_.program(), *measured)};
        if (measured->timing)
            parts << tr("kernel %1").arg(timingText(*measured->timing));
        if (measured->device.software)
            parts << tr("a software device, which says nothing about a GPU");
        lines << parts.join("  ·  ");
        if (measured->timeline)
            lines << overheadText(*measured->timeline);
    }
    summary_->say(lines.join('\n'), faulty && !shown.stale ? &Colors::error : &Colors::faint);

    timeline_->setPlaceholder(!usable ? QString()
                                      : (measured->emulated ? tr("An emulated device gives no times.")
                                                            : tr("This device gave no timeline.")));
    if (!hasTimeline) {
        timeline_->setLanes({}, {});
        return;
    }
    std::map<std::string, QColor> dispatchColors;
    for (const DispatchTime& dispatch : measured->dispatches)
        dispatchColors[dispatch.name] = colorOfDispatch(*document_.kernel(), dispatch);
    QString caption = tr("One single run on %1, by the device's clock, so its times differ from the medians")
                          .arg(shortName(measured->device));
    if (measured->timeline->omitted > 0)
        caption += tr(". Events left out of this long run: %1").arg(measured->timeline->omitted);
    timeline_->setLanes(lanesOf(*measured->timeline, dispatchColors), caption);
}

void ProfileView::showVariants() {
    std::vector<ProfiledVariant> variants;
    for (const Stage& stage : stages())
        variants.push_back({caveatSign(stage.variant->program) + stage.label, figureOf(stage),
                            stage.id != Stage::pinnedId && stage.variant == document_.shownVariant()});
    DispatchMap made = dispatchMap(variants);
    if (const std::optional<Device> device = chooser_->device())
        made.map.title = tr("%1, on %2").arg(made.map.title, shortName(*device));
    mapRows_ = std::move(made.dispatches);
    saveHeatMap_->setEnabled(made.map.table.size() > 1);
    heatMap_->setMap(std::move(made.map));
}

void ProfileView::select(const std::string& dispatch) {
    selected_ = dispatch;
    timeline_->select(dispatch);
    const QModelIndexList rows =
        sorted_->match(sorted_->index(0, 0), Qt::DisplayRole, toQt(dispatch), 1, Qt::MatchExactly);
    if (rows.isEmpty())
        table_->selectionModel()->clear();
    else if (rows.first().row() != table_->currentIndex().row())
        table_->setCurrentIndex(rows.first());
}

} // namespace loopscope::views
