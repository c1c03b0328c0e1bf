// A verdict that can be read from across the room: whose it is, a few large words, and the reason below them.
#pragma once

#include "common/theme.h"

#include <QWidget>

class QLabel;

namespace loopscope::views {

class Badge : public QWidget {
    Q_OBJECT
public:
    /// The verdict's type is this many times as large as other text.
    explicit Badge(double scale);

    void say(const QString& subject, const QString& verdict, const QString& reason, QColor Colors::* tone);
    QString verdict() const;
    QString reason() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* subject_;
    QLabel* verdict_;
    QLabel* reason_;
    QColor Colors::* tone_ = &Colors::faint;
};

/// Plain text that wraps, and that can be copied.
QLabel* paragraph();

} // namespace loopscope::views
