// The manual in a window of its own: contents or search results beside a page, and the way back through those visited.
#pragma once

#include "manual/manual.h"

#include <QWidget>

class QLineEdit;
class QListWidget;
class QToolBar;
class QTreeWidget;

namespace loopscope::views {

class Note;
class PageView;

class ManualWindow : public QWidget {
    Q_OBJECT
public:
    ManualWindow(Manual manual, QWidget* parent);

    void visit(const QString& address);
    /// The one last gone to.
    QString address() const { return visits_.empty() ? QString() : visits_[current_].address; }

protected:
    void mousePressEvent(QMouseEvent* event) override;

private:
    struct Visit {
        QString address;
        int topPosition = 0; ///< When it was left.
    };
    QToolBar* makeToolBar();
    QWidget* makeSide();
    void follow(const QUrl& link);
    void travel(int by);
    void showVisit();
    void search();

    Manual manual_;
    std::vector<Visit> visits_;
    int current_ = -1;
    QLineEdit* search_;
    QTreeWidget* contents_;
    QListWidget* hits_;
    Note* hitCount_;
    Note* complaint_;
    PageView* page_;
    QAction* back_ = nullptr;
    QAction* forward_ = nullptr;
};

} // namespace loopscope::views
