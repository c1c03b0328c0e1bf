#include "shell/workspace.h"

#include "common/theme.h"
#include "common/view.h"
#include "document/document.h"
#include "document/measurements.h"
#include "manual/help_topics.h"

#include <QAction>
#include <QBoxLayout>
#include <QDockWidget>
#include <QLabel>
#include <QPainter>
#include <QResizeEvent>
#include <QStyle>
#include <QTabBar>
#include <QToolButton>

namespace loopscope::views {
namespace {

using enum ViewEntry::Zone;

/// Raised when a layout saved by an earlier release should be given up.
constexpr int layoutVersion = 1;
constexpr int sidePercent = 24;
constexpr int leastSideDigits = 38;
constexpr int topPercent = 60;

class TitleBar : public QWidget {
public:
    TitleBar(QDockWidget* dock, QWidget* tools, const std::function<void()>& putAway) {
        auto* title = new QLabel(dock->windowTitle());
        QFont bold = title->font();
        bold.setBold(true);
        title->setFont(bold);
        auto* close = new QToolButton;
        close->setIcon(icon("close"));
        close->setAutoRaise(true);
        close->setFocusPolicy(Qt::NoFocus);
        close->setToolTip(Workspace::tr("Hide %1").arg(dock->windowTitle()));
        close->setAccessibleName(close->toolTip());
        connect(close, &QToolButton::clicked, dock, putAway);

        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(8, 1, 2, 1);
        row->setSpacing(0);
        row->addWidget(title);
        row->addSpacing(10);
        row->addWidget(tools, 1);
        row->addWidget(close);
        row->addStrut(fontMetrics().height() + 13);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(0, height() - 1, width(), 1, colors().line);
    }
};

} // namespace

Workspace::Workspace(Document& document, Selection& selection) : tabs_(new QTabBar) {
    setWindowFlags(Qt::Widget);
    tabs_->setAccessibleName(tr("Pages"));
    tabs_->setObjectName("pages");
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    tabs_->addTab(tr("Overview"));
    setContextMenuPolicy(Qt::NoContextMenu);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks | AnimatedDocks);
    for (const ViewEntry& entry : viewEntries()) {
        View* view = entry.make(document, selection);
        setHelpTopic(view, entry.help);
        add(entry, view);
    }
    connect(tabs_, &QTabBar::currentChanged, this, [this](int tab) { showPage(pages_[tab]); });
    connect(&document, &Document::asked, this, [this, &document](const ViewRequest& request) {
        for (const Dock& dock : docks_) {
            if (request.view != dock.entry.id)
                continue;
            dock.focus->trigger();
            document.measurements().whenReady([view = dock.view, request] { view->start(request); });
        }
    });
}

void Workspace::add(const ViewEntry& entry, View* view) {
    auto* dock = new QDockWidget(entry.title, this);
    dock->setObjectName(entry.id);
    dock->setTitleBarWidget(new TitleBar(dock, view->tools(), [this, dock] {
        if (dock == page_)
            showPage(nullptr);
        else
            dock->close();
    }));
    if (entry.zone == Page) {
        dock->setFeatures(QDockWidget::NoDockWidgetFeatures);
        pages_ << dock;
        tabs_->addTab(entry.title);
    }
    dock->setWidget(view);
    view->setAccessibleName(entry.title);
    view->focusProxy()->setAccessibleName(entry.title);
    connect(view, &View::wanted, dock, [this, entry, dock](bool wanted) { setWanted(entry, dock, wanted); });

    auto* focus = new QAction(entry.title, this);
    if (docks_.size() < 9)
        focus->setShortcut(QKeySequence(QString("Alt+%1").arg(docks_.size() + 1)));
    focus->setShortcutContext(Qt::ApplicationShortcut);
    connect(focus, &QAction::triggered, view, [view] {
        emit view->wanted(true);
        view->activateWindow();
        view->setFocus(Qt::ShortcutFocusReason);
    });
    docks_.push_back({entry, dock, view, focus});
}

const Workspace::Dock& Workspace::dockOf(const QString& id) const {
    return docks_.at(std::ranges::find_if(docks_, [&](const Dock& dock) { return id == dock.entry.id; }) -
                     docks_.begin());
}

void Workspace::present(const QString& id) {
    const Dock& dock = dockOf(id);
    if (dock.entry.zone != Page)
        showPage(nullptr);
    setWanted(dock.entry, dock.widget, true);
}

QWidget* Workspace::lend(const QString& id) {
    takeBack();
    lent_ = &dockOf(id);
    lent_->widget->setWidget(new QWidget);
    return lent_->view;
}

void Workspace::takeBack() {
    if (const Dock* dock = std::exchange(lent_, nullptr)) {
        delete dock->widget->widget();
        dock->widget->setWidget(dock->view);
        dock->view->show();
    }
}

void Workspace::setWanted(const ViewEntry& entry, QDockWidget* dock, bool wanted) {
    if (entry.zone == Page) {
        if (wanted || dock == page_)
            showPage(wanted ? dock : nullptr);
        return;
    }
    if (page_ != nullptr && !wanted)
        unwanted_ << dock;
    if (wanted && dock->isHidden())
        showPage(nullptr);
    dock->setVisible(wanted);
    if (wanted)
        dock->raise();
}

void Workspace::showPage(QDockWidget* page) {
    if (page == page_)
        return;
    if (QDockWidget* old = std::exchange(page_, page)) {
        removeDockWidget(old);
        if (page == nullptr) {
            restoreState(overview_, layoutVersion);
            for (QDockWidget* dock : std::exchange(unwanted_, {}))
                dock->hide();
        }
    } else {
        if (!sized_)
            shareOut();
        overview_ = saveState(layoutVersion);
        for (const Dock& dock : docks_)
            if (dock.entry.zone != Side && !dock.widget->isFloating())
                dock.widget->hide();
    }
    if (page != nullptr) {
        const int sideWidth = docksIn(Side)[0]->width();
        addDockWidget(Qt::RightDockWidgetArea, page);
        page->show();
        fitPage(sideWidth);
    }
    tabs_->setCurrentIndex(static_cast<int>(pages_.indexOf(page)));
}

void Workspace::fitPage(int sideWidth) {
    QDockWidget* side = docksIn(Side)[0];
    if (!side->isVisible() || side->isFloating())
        return;
    sideWidth = std::min(sideWidth, width() / 3);
    resizeDocks({side, page_},
                {sideWidth, width() - sideWidth - style()->pixelMetric(QStyle::PM_DockWidgetSeparatorExtent)},
                Qt::Horizontal);
}

QList<QDockWidget*> Workspace::docksIn(ViewEntry::Zone zone) const {
    QList<QDockWidget*> found;
    for (const Dock& dock : docks_)
        if (dock.entry.zone == zone && dock.entry.share > 0)
            found << dock.widget;
    return found;
}

void Workspace::resetLayout() {
    showPage(nullptr);
    for (const Dock& dock : docks_) {
        dock.widget->setFloating(false);
        removeDockWidget(dock.widget);
    }
    const auto chain = [this](ViewEntry::Zone zone, Qt::Orientation direction) {
        const QList<QDockWidget*> docks = docksIn(zone);
        for (qsizetype index = 1; index < docks.size(); ++index)
            splitDockWidget(docks[index - 1], docks[index], direction);
    };
    addDockWidget(Qt::LeftDockWidgetArea, docksIn(Side)[0]);
    splitDockWidget(docksIn(Side)[0], docksIn(Top)[0], Qt::Horizontal);
    splitDockWidget(docksIn(Top)[0], docksIn(Bottom)[0], Qt::Vertical);
    chain(Side, Qt::Vertical);
    chain(Top, Qt::Horizontal);
    chain(Bottom, Qt::Horizontal);
    for (std::size_t index = 0; index < docks_.size(); ++index) {
        if (docks_[index].entry.share == 0 && docks_[index].entry.zone != Page)
            tabifyDockWidget(docks_[index - 1].widget, docks_[index].widget);
        docks_[index].widget->setVisible(docks_[index].entry.share > 0);
    }
    sized_ = false;
    if (isVisible())
        shareOut();
}

void Workspace::shareOut() {
    sized_ = true;
    layout()->activate();
    const int side = width() * sidePercent / 100;
    const int top = height() * topPercent / 100;
    // A dock's request also goes to the rows and columns around it, so the outer ones are asked last.
    const auto share = [this](ViewEntry::Zone zone, int room, Qt::Orientation direction) {
        QList<int> sizes;
        for (const Dock& dock : docks_)
            if (dock.entry.zone == zone && dock.entry.share > 0)
                sizes << room * dock.entry.share / 100;
        resizeDocks(docksIn(zone), sizes, direction);
    };
    resizeDocks({docksIn(Side)[0]}, {side}, Qt::Horizontal);
    share(Side, height(), Qt::Vertical);
    share(Top, width() - side, Qt::Horizontal);
    share(Bottom, width() - side, Qt::Horizontal);
    resizeDocks({docksIn(Top)[0], docksIn(Bottom)[0]}, {top, height() - top}, Qt::Vertical);
}

void Workspace::resizeEvent(QResizeEvent* event) {
    QMainWindow::resizeEvent(event);
    // Qt would give the side column up to half of a growing window, and squeeze it in a shrinking one.
    if (page_ != nullptr && event->size().width() != event->oldSize().width())
        fitPage(std::max(width() * sidePercent / 100, fontMetrics().horizontalAdvance('0') * leastSideDigits));
}

void Workspace::showEvent(QShowEvent* event) {
    QMainWindow::showEvent(event);
    if (!sized_)
        shareOut();
}

QByteArray Workspace::savedLayout() const {
    return page_ != nullptr ? overview_ : saveState(layoutVersion);
}

void Workspace::restoreLayout(const QByteArray& layout) {
    resetLayout();
    sized_ = restoreState(layout, layoutVersion);
    for (const Dock& dock : docks_)
        if (dock.entry.share == 0)
            dock.widget->hide();
}

QList<QAction*> Workspace::toggleActions() const {
    QList<QAction*> found;
    for (const Dock& dock : docks_)
        if (dock.entry.zone != Page)
            found << dock.widget->toggleViewAction();
    return found;
}

QList<QAction*> Workspace::focusActions() const {
    QList<QAction*> found;
    for (const Dock& dock : docks_)
        found << dock.focus;
    return found;
}

QList<QAction*> Workspace::commands() const {
    QList<QAction*> found;
    for (const Dock& dock : docks_)
        for (QAction* action : dock.view->actions())
            if (action->shortcutContext() == Qt::WindowShortcut)
                found << action;
    return found;
}

} // namespace loopscope::views
