// A picture that changes with a position. It has its own copy of what it shows, so later edits do not reach it.
#pragma once

#include <QSize>
#include <QString>

#include <functional>

class QPainter;

namespace loopscope::views {

struct Animation {
    QString name;       ///< For its files.
    QString rangeLabel; ///< What a position counts.
    int last = 0;       ///< Positions run from 0 to this.
    QSize least;        ///< The room that it needs, before it is scaled.
    /// The ground is filled already.
    std::function<void(QPainter& painter, QSize size, int position)> paint;
};

} // namespace loopscope::views
