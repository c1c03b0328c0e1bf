// A line or two of plain text on a tinted ground, above or below a view's contents. It hides while it has none.
#pragma once

#include "common/theme.h"

#include <QLabel>

namespace loopscope::views {

class Note : public QLabel {
    Q_OBJECT
public:
    Note();

    void say(const QString& words, QColor Colors::* tone = &Colors::faint);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QColor Colors::* tone_ = &Colors::faint;
};

} // namespace loopscope::views
