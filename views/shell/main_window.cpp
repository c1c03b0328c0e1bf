#include "shell/main_window.h"

#include "common/theme.h"
#include "connections/connections_button.h"
#include "document/advisor.h"
#include "document/field_reports.h"
#include "document/measurements.h"
#include "document/text.h"
#include "export/export_dialog.h"
#include "gallery/example_texts.h"
#include "ir/opencl_origin.h"
#include "lessons/lesson_pane.h"
#include "lessons/lessons_menu.h"
#include "presentation/lesson_deck.h"
#include "presentation/presentation.h"
#include "presentation/step_deck.h"
#include "profiles/profile_dialog.h"
#include "shell/banner.h"
#include "shell/file_menu.h"
#include "shell/help_menu.h"
#include "shell/language.h"
#include "shell/options_dialog.h"
#include "shell/run_bar.h"
#include "shell/status_bar.h"
#include "shell/workspace.h"
#include "steps/step_form.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QTabBar>
#include <QToolButton>
#include <QUndoStack>

namespace loopscope::views {
namespace {

constexpr std::size_t classicSteps = 5;

QStringList localFiles(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    return paths;
}

void fitIn(QMainWindow& window, QToolBar* bar, const QString& id) {
    bar->setObjectName(id);
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    window.addToolBar(bar);
    if (auto* overflow = bar->findChild<QToolButton*>("qt_toolbar_ext_button"))
        overflow->setAccessibleName(MainWindow::tr("More tools"));
}

/// A bar of its own, which keeps its button when many sizes and devices overflow the run bar.
QToolBar* tuneBar(QAction* tune) {
    tune->setIcon(icon("tune"));
    tune->setToolTip(MainWindow::tr("Search for a fast schedule (%1)").arg(tune->shortcut().toString()));
    auto* bar = new QToolBar(tune->iconText());
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->addAction(tune);
    bar->widgetForAction(tune)->setObjectName("tuneButton");
    return bar;
}

} // namespace

MainWindow::MainWindow(QSettings& settings, const QStringList& paths, const ReadOptions& reading)
    : settings_(settings) {
    // Until the user chooses, the theme is as light or dark as the desktop's.
    applyTheme(settings.value("dark", isDarkTheme()).toBool());
    setWindowIcon(icon("loopscope"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);

    workspace_ = new Workspace(document_, selection_);
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(workspace_);
    splitter->setStretchFactor(0, 1);
    column->addWidget(splitter, 1);
    column->addWidget(new Banner(document_.advisor()));

    auto* toolBar = new QToolBar(tr("Steps"));
    toolBar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    fitIn(*this, toolBar, "stepBar");
    fileMenu_ = new FileMenu(document_, settings, this);
    menuBar()->addMenu(fileMenu_);
    addReports();
    addEditMenu(*toolBar);
    addTransformMenu(*toolBar);
    addRunMenu();
    addExport();
    addViewMenu();
    addLessons(*splitter);
    menuBar()->addMenu(new HelpMenu(document_, this));
    fileMenu_->insertAction(findChild<QMenu*>("examples")->menuAction(), findChild<QAction*>("gallery"));
    menuBar()->setCornerWidget(workspace_->pageTabs());

    if (!restoreGeometry(settings.value("geometry").toByteArray())) {
        constexpr QSize preferred(1440, 900);
        constexpr QMargins frame(8, 40, 8, 8);
        const QSize room = screen()->availableSize().shrunkBy(frame);
        resize(preferred.boundedTo(room));
        if (size() != preferred)
            setWindowState(Qt::WindowMaximized);
    }
    workspace_->restoreLayout(settings.value("layout").toByteArray());

    connect(&document_, &Document::edited, this, &MainWindow::showTitle);
    connect(&document_.files(), &Files::changed, this, &MainWindow::showTitle);
    document_.files().openExample("matmul");
    fileMenu_->open(paths, reading);
    if (!document_.advisor().notice())
        fileMenu_->offerLeftover();
}

MainWindow::~MainWindow() {
    // It has one of the views on loan.
    delete findChild<Presentation*>();
    delete lesson_;
    // The views' workers use the document, so every widget goes before it does.
    while (auto* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly))
        delete child;
    document_.disconnect(this);
}

void MainWindow::addReports() {
    auto* menu = fileMenu_->findChild<QMenu*>("examples");
    if (menu == nullptr)
        return;
    menu->addSection(tr("Field Reports"));
    for (const FieldReport& report : fieldReports())
        menu->addAction(plainLabel(exampleTitle(report.name)), this,
                        [this, report] {
                            if (fileMenu_->mayDiscard())
                                replayReport(document_, translated(report));
                        })
            ->setObjectName("report " + report.name);
}

void MainWindow::addEditMenu(QToolBar& toolBar) {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = document_.undoStack().createUndoAction(menu, tr("&Undo"));
    QAction* redo = document_.undoStack().createRedoAction(menu, tr("&Redo"));
    undo->setIcon(icon("undo"));
    redo->setIcon(icon("redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    menu->addActions({undo, redo});
    for (QAction* action : {undo, redo})
        action->setPriority(QAction::LowPriority); // Only its icon.
    toolBar.addActions({undo, redo});
    toolBar.addSeparator();
    menu->addSeparator();

    const auto forward = [&](const QString& text, QKeySequence::StandardKey keys, const char* slot) {
        const auto receiver = [slot]() -> QWidget* {
            QWidget* focused = QApplication::focusWidget();
            return focused != nullptr && focused->metaObject()->indexOfMethod(QByteArray(slot) + "()") >= 0 ? focused
                                                                                                            : nullptr;
        };
        QAction* action = menu->addAction(text, keys, this, [=] {
            if (QWidget* widget = receiver())
                QMetaObject::invokeMethod(widget, slot);
        });
        connect(qApp, &QApplication::focusChanged, action, [=](QWidget*, QWidget* now) {
            if (now != nullptr && now != menu->parentWidget() && qobject_cast<QMenu*>(now) == nullptr)
                action->setEnabled(receiver() != nullptr);
        });
    };
    forward(tr("Cu&t"), QKeySequence::Cut, "cut");
    forward(tr("&Copy"), QKeySequence::Copy, "copy");
    forward(tr("&Paste"), QKeySequence::Paste, "paste");
    forward(tr("Select &All"), QKeySequence::SelectAll, "selectAll");
}

void MainWindow::addTransformMenu(QToolBar& toolBar) {
    QMenu* menu = menuBar()->addMenu(tr("&Transform"));
    auto* more = new QMenu(this);
    auto* steps = new QActionGroup(this);
    steps->setExclusive(false);
    for (std::size_t index = 0; const StepDescription* step : stepDescriptions()) {
        QAction* action = steps->addAction(stepIcon(step->name), textOf(step->title) + "…");
        action->setObjectName("step " + toQt(step->name));
        action->setIconText(textOf(step->title));
        action->setToolTip(plainTip(toQt(step->usage()) + '\n' + textOf(step->help)));
        connect(action, &QAction::triggered, this,
                [this, step] { StepForm::add(document_, *step, selection_.loop(), this); });
        if (index == classicSteps)
            menu->addSeparator();
        menu->addAction(action);
        if (index++ >= classicSteps) {
            more->addAction(action);
            continue;
        }
        action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(index)));
        toolBar.addAction(action);
    }
    auto* moreButton = new QToolButton;
    moreButton->setText(tr("More"));
    moreButton->setAccessibleName(tr("More steps"));
    moreButton->setMenu(more);
    moreButton->setPopupMode(QToolButton::InstantPopup);
    toolBar.addWidget(moreButton);
    for (QMenu* each : {menu, more})
        each->setToolTipsVisible(true);
    connect(&document_, &Document::shown, steps, [this, steps, moreButton] {
        steps->setEnabled(document_.program() != nullptr && !document_.sourceFailure() &&
                          !isUnlifted(*document_.kernel()));
        moreButton->setEnabled(steps->isEnabled());
    });

    menu->addSeparator();
    menu->addActions(workspace_->commands());
    menu->addAction(icon("pin"), tr("&Pin to Compare"), QKeySequence("Ctrl+P"), this,
                    [this] { document_.setPinned(true); });
    QAction* unpin =
        menu->addAction(tr("&Unpin"), QKeySequence("Ctrl+Shift+P"), this, [this] { document_.setPinned(false); });
    connect(&document_, &Document::edited, unpin,
            [this, unpin] { unpin->setEnabled(document_.draft().pin.has_value()); });
}

void MainWindow::addRunMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Run"));
    Measurements* measurements = &document_.measurements();
    QAction* measure = menu->addAction(icon("measure"), tr("&Measure Again"), QKeySequence("F5"), measurements,
                                       &Measurements::measureAgain);
    QAction* stop = menu->addAction(icon("stop"), tr("&Stop Measuring"), QKeySequence("Shift+F5"), measurements,
                                    &Measurements::stop);
    setStatusBar(new StatusBar(document_, stop, measure));
    menu->addSeparator();
    for (const ViewEntry& entry : viewEntries())
        if (!entry.command.isEmpty())
            menu->addAction(entry.command, QKeySequence(entry.keys), this,
                            [this, id = entry.id] { document_.ask({id}); })
                ->setObjectName(QString("run ") + entry.id);
    menu->addSeparator();

    QAction* options = menu->addAction(icon("options"), tr("&Options…"), QKeySequence("Ctrl+,"), this,
                                       [this] { (new OptionsDialog(document_, this))->open(); });
    QAction* cold = menu->addAction(tr("Co&ld Caches"), this, [this](bool on) {
        document_.edit(tr("change options"), [on](Draft& draft) { draft.running.pacing.coldCaches = on; });
    });
    cold->setObjectName("coldCaches");
    cold->setCheckable(true);
    connect(&document_, &Document::edited, cold,
            [this, cold] { cold->setChecked(document_.draft().running.pacing.coldCaches); });
    menu->addAction(icon("connect"), tr("Co&nnected Devices…"), this,
                    [this] { openConnectionsDialog(document_.measurements(), this); })
        ->setObjectName("connectedDevices");
    menu->addAction(tr("Device Pro&files…"), this, [this] { ProfileDialog(document_, this).exec(); });
    auto* bar = new RunBar(document_, options);
    fitIn(*this, bar, "runBar");
    fitIn(*this, tuneBar(menu->findChild<QAction*>("run tune")), "tuneBar");
    menu->insertAction(options, bar->resetSizes());
    menu->insertAction(bar->resetSizes(), menu->addAction(tr("Si&zes and Devices"), QKeySequence("Ctrl+R"), bar, [bar] {
        const QList<QWidget*> widgets = bar->findChildren<QWidget*>();
        const auto first = std::ranges::find_if(
            widgets, [](QWidget* each) { return each->inherits("QSpinBox") || each->inherits("QCheckBox"); });
        if (first != widgets.end())
            (*first)->setFocus(Qt::TabFocusReason);
    }));
}

void MainWindow::addExport() {
    auto* action = new QAction(icon("export"), tr("E&xport…"), this);
    action->setShortcut(QKeySequence("Ctrl+Shift+E"));
    action->setToolTip(tr("Take the kernel or a report with you (%1)").arg(action->shortcut().toString()));
    connect(action, &QAction::triggered, this, [this] {
        auto* open = findChild<ExportDialog*>();
        QDialog* dialog = open != nullptr && open->isVisible() ? open : new ExportDialog(document_, this);
        dialog->show();
        dialog->raise();
        dialog->activateWindow();
    });
    // Before Quit and its separator.
    fileMenu_->insertAction(fileMenu_->actions().at(fileMenu_->actions().size() - 2), action);
    auto* bar = findChild<QToolBar*>("tuneBar");
    action->setPriority(QAction::LowPriority); // Only its icon: the word would push devices off a 1440-pixel window.
    bar->addAction(action);
    bar->setMinimumWidth(bar->sizeHint().width());
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    menu->addAction(tr("&Previous Step"), QKeySequence("Alt+Left"), this,
                    [this] { document_.view(document_.draft().viewedRow - 1); });
    menu->addAction(tr("&Next Step"), QKeySequence("Alt+Right"), this,
                    [this] { document_.view(document_.draft().viewedRow + 1); });
    menu->addAction(tr("Next &Kind of Code"), QKeySequence("Ctrl+T"), this, [this] {
        const std::vector<Target> targets = Target::all();
        selection_.setTarget(targets[(selection_.target().index() + 1) % targets.size()]);
    });
    menu->addSeparator();
    menu->addMenu(tr("&Go To"))->addActions(workspace_->focusActions());
    menu->addMenu(tr("&Show"))->addActions(workspace_->toggleActions());
    menu->addAction(tr("&Reset Layout"), workspace_, &Workspace::resetLayout);
    menu->addSeparator();
    auto* themes = new QActionGroup(this);
    for (const bool dark : {false, true}) {
        QAction* action =
            themes->addAction(menu->addAction(dark ? tr("&Dark Theme") : tr("&Light Theme"), this, [this, dark] {
                applyTheme(dark);
                settings_.setValue("dark", dark);
            }));
        action->setCheckable(true);
        action->setChecked(dark == isDarkTheme());
    }
    addLanguageMenu(*menu, settings_);
}

void MainWindow::addLessons(QSplitter& splitter) {
    lesson_ = new LessonSession(document_, selection_, [this] { return fileMenu_->mayDiscard(); }, this);
    splitter.addWidget(new LessonPane(*lesson_));
    auto* menu = new LessonsMenu(*lesson_, document_, this);
    menuBar()->addMenu(menu);
    connect(menu, &LessonsMenu::presentationWanted, this, &MainWindow::present);
    connect(fileMenu_, &FileMenu::lessonChosen, lesson_, &LessonSession::open);
    connect(lesson_, &LessonSession::pictureChanged, workspace_, &Workspace::present);
}

void MainWindow::present() {
    if (findChild<Presentation*>() != nullptr)
        return;
    std::unique_ptr<Deck> deck;
    if (lesson_->isOpen() && document_.files().isLent())
        deck = std::make_unique<LessonDeck>(*lesson_);
    else
        deck = std::make_unique<StepDeck>(document_);
    (new Presentation(std::move(deck),
                      {.borrow = [this](const QString& id) { return workspace_->lend(id); },
                       .giveBack = [this] { workspace_->takeBack(); }},
                      document_.advisor(), this))
        ->start();
}

void MainWindow::showTitle() {
    const Files& files = document_.files();
    setWindowTitle(tr("%1[*] – Loopscope").arg(files.title()));
    setWindowModified(files.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(fileMenu_->mayDiscard());
    if (!event->isAccepted())
        return;
    settings_.setValue("geometry", saveGeometry());
    settings_.setValue("layout", workspace_->savedLayout());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // A copy, or a file manager might delete the file; and later, as a question would keep that program waiting.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    QMetaObject::invokeMethod(
        this, [this, paths = localFiles(*event->mimeData())] { fileMenu_->open(paths); }, Qt::QueuedConnection);
}

} // namespace loopscope::views
