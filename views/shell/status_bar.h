// The shown step's result in one line, what the results rest on, and the measuring in hand with a button to stop it.
#pragma once

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QToolButton;

namespace loopscope::views {

class Document;

class StatusBar : public QStatusBar {
    Q_OBJECT
public:
    StatusBar(Document& document, QAction* stop, QAction* measure);

    QString summary() const;
    /// A line each: the general ones, and the kernel's own conditions on its sizes.
    QStringList assumptions() const;

protected:
    void changeEvent(QEvent* event) override;

private:
    void showResult();
    void showProgress();

    Document& document_;
    QAction* stop_;
    QAction* measure_;
    QLabel* summary_;
    QLabel* doing_;
    QProgressBar* progress_;
    QToolButton* control_;
    QToolButton* assumes_;
};

} // namespace loopscope::views
