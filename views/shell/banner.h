// The advisor's notice, across the window: what happened, why, and a button for each remedy.
#pragma once

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QProgressBar;
class QPushButton;

namespace loopscope::views {

class Advisor;

class Banner : public QWidget {
    Q_OBJECT
public:
    explicit Banner(Advisor& advisor);

    QString text() const;
    const QList<QPushButton*>& buttons() const { return buttons_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();

    Advisor& advisor_;
    QLabel* label_;
    QLabel* search_;
    QProgressBar* busy_;
    QHBoxLayout* buttonRow_;
    QList<QPushButton*> buttons_;
};

} // namespace loopscope::views
