#include "tuning/tune_view.h"

#include "common/device_chooser.h"
#include "common/note.h"
#include "device/side_by_side.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "transform/schedule.h"
#include "tuning/search_figures.h"
#include "tuning/tune_form.h"

#include <QAction>
#include <QCheckBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollBar>
#include <QSplitter>
#include <QTabBar>

namespace loopscope::views {
namespace {

using tune::Search;

using Show = std::function<void(std::size_t device, const Result<Search>&)>;

/// On the worker's thread. `show` gets each state on the way, and the last.
void perform(tune::SearchRequest request, const std::vector<Device>& devices, const Outing& outing, const Show& show) {
    request.kernel = outing.program().kernel;
    request.options = outing.options;
    for (const auto& [name, value] : request.start.sizesAt(tune::Point(request.start.factors.size())))
        request.options.sizes[name] = value;
    onEachMachine(devices, [&](std::size_t at) {
        tune::SearchRequest own = request;
        own.options.device = devices[at].id;
        own.caches = cachesOf(devices[at].host);
        const auto report = [&](const Search& search) {
            outing.tell(TuneView::tr("Tuning"), static_cast<int>(std::min(search.spentSeconds, search.budgetSeconds)),
                        static_cast<int>(search.budgetSeconds));
            outing.post([show, at, search] { show(at, search); });
        };
        outing.post(
            [show, at, found = tune::search(own, outing.bench, {outing.progress.stop, report})] { show(at, found); });
    });
}

/// Makes these the enabled steps, and views the last. Disabled steps stay, and so do comment lines.
void replaceSteps(Draft& draft, const std::vector<Step>& steps) {
    std::vector<Entry> entries;
    std::string comments;
    auto next = steps.begin();
    const auto keep = [&](Entry entry) {
        entry.before.insert(0, std::exchange(comments, {}));
        entries.push_back(std::move(entry));
        if (entries.back().enabled)
            draft.viewedRow = static_cast<int>(entries.size());
    };
    draft.viewedRow = 0;
    for (const Entry& entry : draft.history.entries) {
        if (!entry.enabled) {
            keep(entry);
        } else if (next != steps.end() && next->text() == entry.step.text()) {
            keep(entry);
            ++next;
        } else {
            comments += entry.before;
        }
    }
    for (; next != steps.end(); ++next)
        keep({.step = *next});
    draft.history.entries = std::move(entries);
    draft.history.footer.insert(0, comments);
}

/// For its tab, so that a search that fails behind another does not go unseen.
QString signOf(const std::optional<Result<Search>>& search) {
    if (!search)
        return {};
    if (!*search)
        return "✗ ";
    if ((*search)->stopped)
        return {};
    if ((*search)->phase != Search::Phase::Done)
        return "… ";
    return (*search)->finalists.empty() ? "✗ " : "✓ ";
}

FigureTableView* makeTable(const char* id, const QString& name) {
    auto* table = new FigureTableView;
    table->setObjectName(id);
    table->setAccessibleName(name);
    table->setModel(new FigureModel(table));
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setWordWrap(false);
    table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 6);
    table->horizontalHeader()->setStretchLastSection(true);
    return table;
}

/// Keeps the user's place, or follows the last row if that was in sight.
void fill(FigureTableView& view, FigureTable table) {
    QScrollBar& bar = *view.verticalScrollBar();
    const int row = view.currentIndex().row();
    const int scrolled = bar.value();
    const bool follows = scrolled == bar.maximum() && !view.selectionModel()->hasSelection();
    auto& model = *static_cast<FigureModel*>(view.model());
    model.setTable(std::move(table));
    for (int column = 0; column + 1 < model.columnCount(); ++column)
        view.resizeColumnToContents(column);
    if (!view.currentIndex().isValid())
        view.setCurrentIndex(model.index(row, 0));
    view.scrollToBottom();
    if (!follows)
        bar.setValue(scrolled);
}

} // namespace

TuneView::TuneView(Document& document, Selection& selection)
    : View(document, selection), form_(new TuneForm(document)), chooser_(new DeviceChooser(document)),
      tickedToo_(new QCheckBox(tr("and the ticked devices"))), tabs_(new QTabBar), go_(new QPushButton),
      take_(new QPushButton(tr("Use the Best"))), summary_(new Note), progress_(new QProgressBar),
      plot_(new TradeOffPlot), finalists_(makeTable("tuneFinalists", tr("Finalists"))),
      candidates_(makeTable("tuneCandidates", tr("Candidates"))), notes_(new Note),
      errand_(document, Errand::Scope::Kernel) {
    summary_->setObjectName("tuneSummary");
    summary_->setFont(font());
    notes_->setObjectName("tuneNotes");
    progress_->setAccessibleName(tr("Share of the budget that is spent"));
    progress_->setTextVisible(false);
    progress_->setFixedHeight(4);
    addPart(makeControls());
    addPart(tabs_);
    addPart(summary_);
    addPart(progress_);
    addPart(makeResults(), true);
    addPart(notes_);
    tickedToo_->setObjectName("tuneTickedToo");
    tickedToo_->setToolTip(tr("Each device gets its own search and budget. Machines search side by side."));
    auto* where = new QWidget;
    auto* row = new QHBoxLayout(where);
    row->setContentsMargins({});
    row->addWidget(chooser_);
    row->addWidget(tickedToo_);
    addTool(where, true);
    tabs_->setObjectName("tuneDevices");
    tabs_->setAccessibleName(tr("Device whose search is shown"));
    tabs_->setExpanding(false);
    tabs_->setAutoHide(true);
    connect(tabs_, &QTabBar::currentChanged, this, &TuneView::showSearch);
    save_ = addTool("save", tr("Save the Search as PNG, SVG or CSV…"), {}, [this] {
        saveContents("tune", PlotCanvas::fileFilters(),
                     [this](const QString& suffix) { return plot_->exported(suffix); });
    });
    plot_->setContextMenuPolicy(Qt::ActionsContextMenu);
    plot_->addAction(save_);

    connect(form_, &TuneForm::submitted, this, &TuneView::run);
    connect(&document, &Document::shown, this, &TuneView::refresh);
    connect(&errand_, &Errand::changed, this, [this] {
        // A stopped errand delivers nothing, so the last state on the way is the result.
        if (errand_.state() != Errand::State::Stopped)
            return refresh();
        for (std::optional<Result<Search>>& each : searches_)
            if (each && *each)
                (*each)->stopped = (*each)->finalists.empty();
        showSearch();
    });
    connect(&document, &Document::wasReset, this, [this] { beginSearches({}); });
    refresh();
}

QWidget* TuneView::makeControls() {
    auto* controls = new QWidget;
    auto* grid = new QGridLayout(controls);
    grid->setContentsMargins(8, 6, 8, 6);
    grid->setColumnStretch(0, 1);
    grid->addWidget(form_, 0, 0, 2, 1);
    grid->addWidget(go_, 0, 1);
    grid->addWidget(take_, 1, 1);
    go_->setObjectName("tuneGo");
    take_->setObjectName("tuneTake");
    take_->setToolTip(tr("Puts its steps into the history. Any point can be taken by a click, and any row by Enter."));
    connect(go_, &QPushButton::clicked, this, [this] { isBusy() ? errand_.cancel() : run(); });
    connect(take_, &QPushButton::clicked, this, [this] { adopt(search_->best); });
    return controls;
}

QWidget* TuneView::makeResults() {
    auto* tables = new QWidget;
    auto* column = new QVBoxLayout(tables);
    column->setContentsMargins({});
    column->addWidget(finalists_);
    column->addWidget(candidates_, 1);
    auto* halves = new QSplitter;
    halves->addWidget(plot_);
    halves->addWidget(tables);
    halves->setChildrenCollapsible(false);
    halves->setSizes({1000, 1100});
    // A splitter would take the veil for one more of its parts.
    auto* results = new QWidget;
    auto* whole = new QVBoxLayout(results);
    whole->setContentsMargins({});
    whole->addWidget(halves);
    results->setFocusProxy(plot_);

    connect(plot_, &PlotCanvas::activated, this,
            [this](int, int point) { adopt(plot_->figure().points[point].candidate); });
    connect(candidates_, &QTableView::activated, this, [this](const QModelIndex& index) { adopt(index.row()); });
    connect(finalists_, &QTableView::activated, this,
            [this](const QModelIndex& index) { adopt(search_->finalists[index.row()].candidate); });
    return results;
}

void TuneView::start(const ViewRequest& request) {
    if (isBusy())
        return;
    if (chooser_->pick(request.device))
        run();
    else
        complain(tr("There is no device of the kind “%1” here. Choose another, and press Tune.").arg(request.device));
}

void TuneView::run() {
    const Result<tune::SearchRequest> request = form_->request();
    if (document_.sourceFailure() || document_.program() == nullptr)
        return complain(tr("There is nothing to tune until the source can be read."));
    if (!chooser_->device())
        return complain(tr("No device is known yet."));
    if (!request)
        return complain(textOf(request.failure().message));

    const std::vector<Device> devices = chooser_->devices(tickedToo_->isChecked());
    mostCodeBytes_ = request->mostCodeBytes;
    beginSearches(devices);
    const Show show = [this](std::size_t device, const Result<Search>& search) {
        searches_[device] = search;
        if (std::cmp_equal(device, tabs_->currentIndex()))
            showSearch();
        else
            markTabs();
    };
    errand_.run(
        tr("Tuning"), devices.front().id,
        [show, devices, request = *request](const Outing& outing) {
            return perform(request, devices, outing, show), true;
        },
        [](bool) {});
}

void TuneView::beginSearches(const std::vector<Device>& devices) {
    searches_.assign(devices.size(), std::nullopt);
    const QSignalBlocker quiet(tabs_);
    while (tabs_->count() > 0)
        tabs_->removeTab(0);
    for (const Device& device : devices)
        tabs_->setTabData(tabs_->addTab({}), plainLabel(shortName(device)));
    showSearch();
}

void TuneView::markTabs() {
    for (int tab = 0; tab < tabs_->count(); ++tab)
        tabs_->setTabText(tab, signOf(searches_[tab]) + tabs_->tabData(tab).toString());
}

void TuneView::showSearch() {
    markTabs();
    const std::optional<Result<Search>> shown = searches_.empty() ? std::nullopt : searches_[tabs_->currentIndex()];
    search_ = shown && *shown ? std::optional(**shown) : std::nullopt;
    if (!shown || *shown)
        return complain({});
    const Failure& failure = shown->failure();
    complain(failure.repair.empty()
                 ? textOf(failure.message)
                 : tr("%1 This works in its place: %2").arg(textOf(failure.message), toQt(failure.repair)));
}

void TuneView::complain(const QString& why) {
    complaint_ = why;
    refresh();
}

void TuneView::adopt(std::optional<std::size_t> candidate) {
    if (!candidate || search_->candidates[*candidate].state == tune::Candidate::State::Wrong)
        return;
    const auto steps = parseSchedule(toQt(search_->candidates[*candidate].steps).join('\n').toStdString());
    if (!steps)
        return complain(textOf(steps.failure()));
    Draft adopted = document_.draft();
    replaceSteps(adopted, *steps);
    if (adopted.history.text() == document_.draft().history.text())
        document_.view(adopted.viewedRow);
    else
        document_.edit(tr("take candidate #%1").arg(*candidate + 1), [&](Draft& draft) { draft = adopted; });
}

void TuneView::refresh() {
    std::optional<SearchFigures> figures;
    if (const Program* shown = document_.program(); search_ && shown != nullptr)
        figures.emplace(*search_, mostCodeBytes_, shown->steps);
    TradeOff tradeOff = figures ? figures->tradeOff() : TradeOff();
    if (isBusy())
        tradeOff.placeholder = tr("Waiting for the first time…");
    else if (!figures)
        tradeOff.placeholder = tr("Press Tune to search for a fast schedule.\nEach candidate becomes a point here, and "
                                  "a click on one puts its steps into the history.");
    plot_->setFigure(std::move(tradeOff));
    fill(*finalists_, figures ? figures->finalists() : FigureTable());
    finalists_->setVisible(finalists_->model()->rowCount() > 0);
    finalists_->setFixedHeight(finalists_->horizontalHeader()->sizeHint().height() +
                               finalists_->verticalHeader()->length() + 2);
    fill(*candidates_, figures ? figures->candidates() : FigureTable());
    candidates_->parentWidget()->setVisible(figures.has_value());

    constexpr int whole = 1000;
    progress_->setRange(0, search_ ? whole : 0);
    if (search_)
        progress_->setValue(static_cast<int>(whole * std::min(1.0, search_->spentSeconds / search_->budgetSeconds)));
    progress_->setVisible(isBusy());
    go_->setText(isBusy() ? tr("Stop") : tr("Tune"));
    go_->setIcon(icon(isBusy() ? "stop" : "tune"));
    take_->setEnabled(search_ && search_->best);
    save_->setEnabled(figures.has_value());
    setDimmed(figures && errand_.isStale());
    refreshWords(figures ? &*figures : nullptr);
}

void TuneView::refreshWords(const SearchFigures* figures) {
    const QStringList notes = figures != nullptr ? figures->notes() : QStringList();
    const bool wrong =
        search_ && std::ranges::count(search_->candidates, tune::Candidate::State::Wrong, &tune::Candidate::state) > 0;
    notes_->say(abridged(notes), wrong ? &Colors::error : &Colors::faint);
    notes_->setToolTip(plainTip(notes.join('\n')));

    if (!complaint_.isEmpty())
        summary_->say(complaint_, &Colors::error);
    else if (figures == nullptr)
        summary_->say(isBusy() ? tr("Preparing the search…") : QString());
    else if (errand_.isStale())
        summary_->say(tr("The document has changed since this search began. Tune again for figures that hold."),
                      &Colors::warning);
    else if (isBusy())
        summary_->say(figures->progressText());
    else
        summary_->say(figures->conclusion(), figures->isClearGain() ? &Colors::good : &Colors::warning);
}

} // namespace loopscope::views
