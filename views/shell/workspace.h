// The docks, one for each registered view. The overview shows most of them; a page shows the side column and one view
// that needs room, and leaves the overview as it was.
#pragma once

#include "shell/registry.h"

#include <QMainWindow>

class QTabBar;

namespace loopscope::views {

class Workspace : public QMainWindow {
    Q_OBJECT
public:
    Workspace(Document& document, Selection& selection);

    void resetLayout();
    QByteArray savedLayout() const;
    /// Takes the first layout if that one cannot be used.
    void restoreLayout(const QByteArray& layout);

    /// For each view: an action that shows or hides it, and one that takes the keyboard there.
    QList<QAction*> toggleActions() const;
    QList<QAction*> focusActions() const;
    /// The views' own actions that work anywhere in the window.
    QList<QAction*> commands() const;
    /// A tab for the overview and one for each page. It is for the window to place.
    QTabBar* pageTabs() const { return tabs_; }

    /// Brings a view forward, without the keyboard and without starting it.
    void present(const QString& id);
    /// Takes a view out of its dock, with all its state, until `takeBack`. One is out at a time.
    QWidget* lend(const QString& id);
    void takeBack();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    struct Dock {
        ViewEntry entry;
        QDockWidget* widget;
        View* view;
        QAction* focus;
    };
    void add(const ViewEntry& entry, View* view);
    QList<QDockWidget*> docksIn(ViewEntry::Zone zone) const;
    const Dock& dockOf(const QString& id) const;
    void shareOut();
    void setWanted(const ViewEntry& entry, QDockWidget* dock, bool wanted);
    /// Null for the overview.
    void showPage(QDockWidget* page);
    /// Leaves the side column `sideWidth`, or a third if that is less.
    void fitPage(int sideWidth);

    std::vector<Dock> docks_;
    QTabBar* tabs_;
    QList<QDockWidget*> pages_{nullptr}; ///< By tab.
    QDockWidget* page_ = nullptr;
    const Dock* lent_ = nullptr;
    /// While a page is shown: the overview's layout, and the docks that it has no more use for.
    QByteArray overview_;
    QList<QDockWidget*> unwanted_;
    bool sized_ = false;
};

} // namespace loopscope::views
