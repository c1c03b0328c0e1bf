// Measuring, the commands of the views that measure, and the options for both.
#pragma once

#include <QMenu>

namespace loopscope::views {

class Document;
class RunBar;

class RunMenu : public QMenu {
    Q_OBJECT
public:
    RunMenu(Document& document, QWidget* window);

    QAction* measureAgain() const { return measureAgain_; }
    QAction* stop() const { return stop_; }
    QAction* options() const { return options_; }
    /// Makes the bar's sizes and devices reachable from the keyboard.
    void addActionsOf(RunBar& bar);

private:
    QAction* measureAgain_ = nullptr;
    QAction* stop_ = nullptr;
    QAction* options_ = nullptr;
};

} // namespace loopscope::views
