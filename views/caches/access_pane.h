// One recording at some position, as a picture: its running counts, and each array as a grid of the cells that are
// used.
#pragma once

#include "cache/recording.h"

#include <QColor>
#include <QCoreApplication>
#include <QRect>

class QPainter;

namespace loopscope::views {

class AccessPane {
    Q_DECLARE_TR_FUNCTIONS(AccessPane)
public:
    AccessPane(QString title, std::shared_ptr<const Kernel> kernel, std::shared_ptr<const Recording> recording);

    const Recording& recording() const { return *recording_; }
    Playback& playback() { return playback_; }
    const Playback& playback() const { return playback_; }
    /// The title, the counts, and the last access.
    QStringList lines() const;

    /// The largest side of a cell, in pixels, at which all grids fit.
    int pitchIn(const QRect& area) const;
    void paint(QPainter& painter, const QRect& area, int pitch) const;
    QString tipAt(QPoint point, const QRect& area, int pitch) const;

    static void paintLegend(QPainter& painter, const QRect& area);

private:
    struct Grid {
        std::size_t memory = 0;
        QSize size; ///< In cells.
        std::vector<std::pair<std::int64_t, QPoint>> cells;
    };
    Grid gridOf(std::size_t memory, const std::set<std::int64_t>& used) const;
    QString captionOf(const Grid& grid) const;
    /// The grids flow from left to right, each below its caption.
    std::vector<QRect> rectsIn(const QRect& area, int pitch) const;

    QString title_;
    std::shared_ptr<const Kernel> kernel_;
    std::shared_ptr<const Recording> recording_;
    Playback playback_;
    std::vector<Grid> grids_;
};

} // namespace loopscope::views
