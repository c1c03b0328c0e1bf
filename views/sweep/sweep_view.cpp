#include "sweep/sweep_view.h"

#include "common/device_chooser.h"
#include "common/note.h"
#include "document/document.h"
#include "document/measurements.h"
#include "document/text.h"
#include "sweep/factor_form.h"
#include "sweep/sweep_figures.h"
#include "tune/advice.h"
#include "tune/notes.h"
#include "tune/prediction.h"
#include "tune/wording.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>

namespace loopscope::views {
namespace {

using tune::Sweep;
using State = tune::Trial::State;

/// On the worker's thread. `show` gets each state on the way.
Result<Sweep> perform(tune::SweepRequest request, const Draft& draft, const Outing& outing,
                      const std::function<void(const Sweep&)>& show) {
    request.options = outing.options;
    request.caches = machineCaches();
    request.read = [&](const std::vector<std::string>& defines) {
        ReadOptions reading = draft.reading;
        reading.defines = tune::redefined(reading.defines, defines);
        return readKernel(outing.sourcePath, draft.source, reading);
    };
    const auto announce = [&](const Sweep& sweep, std::size_t index) {
        const tune::Trial& trial = sweep.trials[index];
        const QString doing =
            trial.state == State::Waiting ? SweepView::tr("Sweeping %1") : SweepView::tr("Measuring %1 again");
        outing.tell(doing.arg(toQt(tune::choiceText(sweep, trial))),
                    static_cast<int>(sweep.trials.size() - sweep.count(State::Waiting)),
                    static_cast<int>(sweep.trials.size()));
        if (index == 0)
            outing.post([show, sweep] { show(sweep); });
    };
    const auto report = [&](const Sweep& sweep, std::size_t) { outing.post([show, sweep] { show(sweep); }); };
    return tune::sweep(request, tune::instrumentsOf(outing.bench, outing.progress),
                       {outing.progress.stop, announce, report});
}

/// A few lines, so that the plots keep their room. The tool tip has all.
void say(Note& note, const QStringList& lines, QColor Colors::* tone) {
    constexpr qsizetype most = 4;
    const QStringList shown = lines.size() <= most ? lines
                                                   : lines.first(most - 1)
                                                         << SweepView::tr("… and %1 more").arg(lines.size() - most + 1);
    note.say(shown.join('\n'), tone);
    note.setToolTip(plainTip(lines.join('\n')));
}

} // namespace

SweepView::SweepView(Document& document, Selection& selection)
    : View(document, selection), form_(new FactorForm(document)), chooser_(new DeviceChooser(document)),
      tickedToo_(new QCheckBox(tr("and the ticked devices"))), shown_(new QComboBox), go_(new QPushButton),
      take_(new QPushButton), progress_(new QProgressBar), pages_(new QStackedWidget), lines_(new LinePlotWidget),
      heatMap_(new HeatMapWidget), advice_(new Note), notes_(new Note), errand_(document, Errand::Scope::Kernel) {
    advice_->setObjectName("sweepAdvice");
    notes_->setObjectName("sweepNotes");
    progress_->setAccessibleName(tr("Points measured"));
    progress_->setTextVisible(false);
    progress_->setFixedHeight(4);
    addPart(makeControls());
    addPart(advice_);
    addPart(progress_);
    addPart(pages_, true);
    addPart(notes_);
    addTools();
    for (PlotCanvas* canvas : std::initializer_list<PlotCanvas*>{lines_, heatMap_}) {
        pages_->addWidget(canvas);
        canvas->setContextMenuPolicy(Qt::ActionsContextMenu);
        canvas->addActions({details_, save_});
        connect(canvas, &PlotCanvas::activated, this, [this](int row, int column) {
            adopt(SweepFigures(*sweep_, [](const tune::Point&) { return false; }).trialAt(row, column));
        });
    }
    connect(form_, &FactorForm::submitted, this, &SweepView::run);
    connect(&document, &Document::edited, this, &SweepView::refresh);
    connect(&errand_, &Errand::changed, this, &SweepView::refresh);
    connect(&document, &Document::wasReset, this, [this] {
        sweep_.reset();
        plan_.reset();
        complain({});
    });
    refresh();
}

QWidget* SweepView::makeControls() {
    auto* controls = new QWidget;
    auto* grid = new QGridLayout(controls);
    grid->setContentsMargins(8, 6, 8, 6);
    grid->setColumnStretch(0, 1);
    grid->addWidget(form_, 0, 0, 2, 1);
    grid->addWidget(go_, 0, 1);
    grid->addWidget(take_, 1, 1);
    go_->setObjectName("sweepGo");
    take_->setObjectName("sweepTake");
    take_->setText(tr("Take the Advice"));
    take_->setToolTip(tr("Puts the recommended values into the document. Any point can be taken by a click."));
    connect(go_, &QPushButton::clicked, this, [this] { isBusy() ? errand_.cancel() : run(); });
    connect(take_, &QPushButton::clicked, this, [this] {
        if (const auto trial = soleRecommendation())
            adopt(*trial);
    });
    return controls;
}

void SweepView::addTools() {
    tickedToo_->setObjectName("sweepTickedToo");
    tickedToo_->setToolTip(tr("Each device gets its own line and its own recommendation."));
    // The title bar leaves no room between its tools.
    auto* where = new QWidget;
    auto* row = new QHBoxLayout(where);
    row->setContentsMargins(0, 0, 8, 0);
    row->setSpacing(10);
    row->addWidget(chooser_);
    row->addWidget(tickedToo_);
    addTool(where, true);
    shown_->setObjectName("sweepShown");
    shown_->setAccessibleName(tr("Kind of plot"));
    shown_->addItems({tr("Lines"), tr("Heat map of time"), tr("Heat map of code size"), tr("Heat map of build time"),
                      tr("Time and cache misses"), tr("Heat map of cache misses")});
    connect(shown_, &QComboBox::currentIndexChanged, this, &SweepView::refresh);
    addTool(shown_);
    details_ = addTool("info", tr("Points and Build Logs…"), {}, [this] {
        showDetails(tr("Points of the sweep"),
                    SweepFigures(*sweep_, [](const tune::Point&) { return false; }).details());
    });
    details_->setObjectName("sweepDetails");
    save_ = addTool("save", tr("Save the Sweep as PNG, SVG or CSV…"), {}, [this] {
        saveContents("sweep", PlotCanvas::fileFilters(), [this](const QString& suffix) {
            return static_cast<PlotCanvas*>(pages_->currentWidget())->exported(suffix);
        });
    });
}

void SweepView::start(const ViewRequest& request) {
    if (!request.argument.isEmpty()) {
        const auto typed = candidatesOf(document_, request.argument);
        if (!typed || typed->size() > FactorForm::mostFactors) {
            complain(typed ? tr("The window sweeps at most %1 factors at once.").arg(FactorForm::mostFactors)
                           : textOf(typed.failure().message));
            return;
        }
        form_->pick(*typed);
    }
    if (chooser_->pick(request.device))
        run();
    else
        complain(tr("There is no device of the kind “%1” here. Choose another, and press Sweep.").arg(request.device));
}

std::vector<Device> SweepView::devices() const {
    return chooser_->devices(tickedToo_->isChecked());
}

void SweepView::run() {
    const std::vector<Device> chosen = devices();
    const std::vector<Candidate> picked = form_->picked();
    const Result<SweepPlan> plan = SweepPlan::of(document_.draft(), picked);
    if (document_.sourceFailure() || picked.empty())
        return complain(tr("There is nothing to sweep until the source can be read."));
    if (chosen.empty())
        return complain(tr("No device is known yet."));
    if (!plan)
        return complain(textOf(plan.failure().message));

    sweep_.reset();
    plan_ = *plan;
    complaint_.clear();
    const bool predicts = tune::movesFootprint(plan_->space()) && std::ranges::any_of(chosen, [](const Device& each) {
                              return each.kind == Device::Kind::Cpu && !cachesOf(each.host).empty();
                          });
    if (plan_->space().factors.size() == 1)
        shown_->setCurrentIndex(static_cast<int>(predicts ? Shown::MissLines : Shown::Lines));
    else if (pages_->currentWidget() == lines_ ||
             (!predicts && shown_->currentIndex() == static_cast<int>(Shown::MissMap)))
        shown_->setCurrentIndex(static_cast<int>(Shown::SpeedMap));
    const auto show = [this](const Sweep& sweep) {
        sweep_ = sweep;
        plan_->keepSizes(sweep.sizes.front());
        refresh();
    };
    errand_.run(
        tr("Sweeping"), chosen.front().id,
        [show, draft = document_.draft(), request = tune::SweepRequest{plan_->space(), chosen}](const Outing& outing) {
            return perform(request, draft, outing, show);
        },
        [this, show](const Result<Sweep>& found) {
            if (found)
                show(*found);
            else
                complain(found.failure().repair.empty()
                             ? textOf(found.failure().message)
                             : tr("%1 This works in its place: %2")
                                   .arg(textOf(found.failure().message), toQt(found.failure().repair)));
        });
    refresh();
}

void SweepView::complain(const QString& why) {
    complaint_ = why;
    refresh();
}

bool SweepView::isStale() const {
    if (!sweep_)
        return false;
    // The errand also sees changes to headers, but would take an adopted size or macro for a change.
    const auto& factors = sweep_->space.factors;
    const bool onlySteps = !sweep_->problemVaries && std::ranges::all_of(factors, [](const tune::Factor& each) {
        return each.kind == tune::Factor::Kind::StepNumber;
    });
    return plan_->isStale(document_.draft()) || (onlySteps && errand_.isStale());
}

std::optional<std::size_t> SweepView::soleRecommendation() const {
    if (!sweep_ || isBusy())
        return std::nullopt;
    const std::optional<std::size_t> first = sweep_->series.front().recommended;
    const bool agreed =
        first && std::ranges::all_of(sweep_->series, [&](const tune::Series& series) {
            return series.recommended && sweep_->trials[*series.recommended].point == sweep_->trials[*first].point;
        });
    return agreed ? first : std::nullopt;
}

void SweepView::adopt(std::size_t trial) {
    const tune::Trial& taken = sweep_->trials[trial];
    plan_->adopt(document_, taken.point, tr("take %1").arg(toQt(tune::choiceText(*sweep_, taken))));
    refresh();
}

void SweepView::refresh() {
    const auto kind = static_cast<Shown>(shown_->currentIndex());
    pages_->setCurrentWidget(kind == Shown::Lines || kind == Shown::MissLines ? static_cast<QWidget*>(lines_)
                                                                              : heatMap_);
    pages_->setFocusProxy(pages_->currentWidget());
    QStringList advice;
    if (sweep_) {
        const SweepFigures figures(*sweep_,
                                   [this](const tune::Point& point) { return plan_->isAt(document_.draft(), point); });
        lines_->setPlot(kind == Shown::MissLines ? figures.missLines() : figures.lines());
        if (kind == Shown::MissMap)
            heatMap_->setMap(figures.missMap());
        else if (kind == Shown::BuildMap)
            heatMap_->setMap(figures.buildMap());
        else
            heatMap_->setMap(kind == Shown::SizeMap ? figures.sizeMap() : figures.speedMap());
        shown_->setItemText(static_cast<int>(Shown::SpeedMap),
                            figures.showsRate() ? tr("Heat map of rate") : tr("Heat map of time"));
        advice = figures.advice();
    } else {
        const QString placeholder = isBusy() ? tr("Preparing the sweep…")
                                             : tr("Choose a factor and press Sweep, or type a step with a range, as in "
                                                  "unroll k {1,2,4,8}.\nTwo factors make a heat map.");
        lines_->setPlot({.placeholder = placeholder});
        heatMap_->setMap({.placeholder = placeholder});
    }
    const std::size_t total = sweep_ ? sweep_->trials.size() : 0;
    progress_->setRange(0, static_cast<int>(std::max<std::size_t>(total, 1)));
    progress_->setValue(static_cast<int>(sweep_ ? total - sweep_->count(State::Waiting) : 0));
    progress_->setVisible(isBusy());
    go_->setText(isBusy() ? tr("Stop") : tr("Sweep"));
    go_->setIcon(icon(isBusy() ? "stop" : "measure"));
    take_->setEnabled(soleRecommendation().has_value());
    details_->setEnabled(sweep_.has_value());
    save_->setEnabled(sweep_.has_value());
    setDimmed(isStale());
    refreshWords(advice);
}

void SweepView::refreshWords(const QStringList& advice) {
    QStringList notes;
    bool wrong = false;
    for (const tune::Trial& trial : sweep_ ? sweep_->trials : std::vector<tune::Trial>()) {
        wrong = wrong || trial.state == State::Wrong;
        if (trial.state == State::Wrong || trial.state == State::Failed)
            notes << toQt(tune::choiceText(*sweep_, trial)) + ": " + textOf(tune::reasonOf(*sweep_, trial));
    }
    if (sweep_ && std::ranges::any_of(sweep_->trials, [](const tune::Trial& each) {
            return each.failure && !each.failure->detail.empty();
        }))
        notes.insert(1, tr("The ⓘ button above shows the build log."));
    for (const Message& note : sweep_ ? tune::notesOf(*sweep_) : std::vector<Message>())
        notes << textOf(note);
    notes.removeDuplicates();
    say(*notes_, notes, wrong ? &Colors::error : &Colors::faint);

    if (!complaint_.isEmpty())
        say(*advice_, {complaint_}, &Colors::error);
    else if (isStale())
        say(*advice_, {tr("The document has changed since this sweep. Sweep again for figures that hold.")},
            &Colors::warning);
    else if (isBusy())
        say(*advice_,
            {sweep_ && sweep_->count(State::Waiting) == 0 ? tr("Measuring the close ones again, in turn…")
                                                          : tr("Measuring, from small to large…")},
            &Colors::faint);
    else
        say(*advice_, advice,
            sweep_ && sweep_->finished && sweep_->series.front().recommended &&
                    !tune::isTooNoisy(*sweep_, sweep_->series.front())
                ? &Colors::good
                : &Colors::warning);
}

} // namespace loopscope::views
