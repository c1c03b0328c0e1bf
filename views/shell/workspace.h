// The docks, one for each registered view.
#pragma once

#include "shell/registry.h"

#include <QMainWindow>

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

protected:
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
    void shareOut();

    std::vector<Dock> docks_;
    bool sized_ = false;
};

} // namespace loopscope::views
