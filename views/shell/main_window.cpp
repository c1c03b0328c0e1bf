#include "shell/main_window.h"

#include "common/theme.h"
#include "document/advisor.h"
#include "document/field_reports.h"
#include "document/text.h"
#include "export/export_dialog.h"
#include "gallery/example_texts.h"
#include "lessons/lesson_pane.h"
#include "lessons/lessons_menu.h"
#include "presentation/lesson_deck.h"
#include "presentation/presentation.h"
#include "presentation/step_deck.h"
#include "shell/banner.h"
#include "shell/edit_menu.h"
#include "shell/file_menu.h"
#include "shell/help_menu.h"
#include "shell/run_bar.h"
#include "shell/run_menu.h"
#include "shell/status_bar.h"
#include "shell/transform_menu.h"
#include "shell/view_menu.h"
#include "shell/workspace.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QTabBar>
#include <QToolButton>

namespace loopscope::views {
namespace {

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
    menuBar()->addMenu(new EditMenu(document_, *toolBar, menuBar()));
    menuBar()->addMenu(new TransformMenu(document_, selection_, workspace_->commands(), *toolBar, this));
    addRunning();
    addExport();
    menuBar()->addMenu(new ViewMenu(document_, selection_, *workspace_, settings, this));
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

void MainWindow::addRunning() {
    auto* menu = new RunMenu(document_, this);
    menuBar()->addMenu(menu);
    setStatusBar(new StatusBar(document_, menu->stop(), menu->measureAgain()));
    auto* bar = new RunBar(document_, menu->options());
    fitIn(*this, bar, "runBar");
    fitIn(*this, tuneBar(menu->findChild<QAction*>("run tune")), "tuneBar");
    menu->addActionsOf(*bar);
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
