// A run's events in lanes, and how they are laid out and painted for a stretch of time. The cost of painting goes with
// the events in that stretch, and events that share a pixel are painted once.
#pragma once

#include "runner/report.h"

#include <QColor>
#include <QFontMetrics>
#include <QRect>

class QPainter;

namespace loopscope::views {

struct Lane {
    QString label;
    std::string dispatch; ///< Empty for the uploads and the downloads.
    QColor color;
    std::vector<Timeline::Event> events; ///< By their start; never empty.
};

/// The uploads, a lane for each dispatch in the order of their first calls, and the downloads.
std::vector<Lane> lanesOf(const Timeline& timeline, const std::map<std::string, QColor>& dispatchColors);

struct Stretch {
    double start = 0;
    double seconds = 1;
};

struct EventPlace {
    int lane = 0;
    int index = 0;
    bool operator==(const EventPlace&) const = default;
};

class LanePainter {
public:
    /// The lanes scroll by `scrolled` pixels below the axis.
    LanePainter(const std::vector<Lane>& lanes, Stretch stretch, QSize size, int scrolled = 0);

    void paint(QPainter& painter, const QString& caption, int selectedLane = -1,
               std::optional<EventPlace> cursor = {}) const;

    /// Where events are drawn.
    QRect area() const { return area_; }
    /// By how much the lanes are higher than their room.
    int overflow() const;
    QRect laneRect(int lane) const;
    QRect eventRect(EventPlace place) const;
    double timeAt(double x) const;
    /// -1 for none.
    int laneAt(QPoint point) const;
    /// The one under the point, or within a few pixels of it.
    std::optional<EventPlace> eventAt(QPoint point) const;

private:
    /// Kept close to the area, however far the time lies outside.
    int xOf(double time) const;
    void paintAxis(QPainter& painter) const;
    void paintEvents(QPainter& painter, int lane) const;

    const std::vector<Lane>& lanes_;
    Stretch stretch_;
    QSize size_;
    int scrolled_;
    QFontMetrics metrics_;
    int line_;
    int laneHeight_;
    QRect area_;
};

} // namespace loopscope::views
