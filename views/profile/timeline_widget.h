// One run's events in lanes along the device's clock, to zoom into and walk through with the mouse or the keys.
#pragma once

#include "profile/lanes.h"

#include <QAbstractScrollArea>

namespace loopscope::views {

class TimelineWidget : public QAbstractScrollArea {
    Q_OBJECT
public:
    TimelineWidget();

    /// The zoom stays if the events are the same.
    void setLanes(std::vector<Lane> lanes, const QString& caption);
    /// Shown while there are no lanes.
    void setPlaceholder(const QString& text);
    const std::vector<Lane>& lanes() const { return lanes_; }

    Stretch stretch() const { return stretch_; }
    /// In above 1, around the cursor's event if that is in view.
    void zoom(double factor);
    void showAll();

    void select(const std::string& dispatch);
    std::optional<EventPlace> cursor() const { return cursor_; }
    QPoint pointOf(EventPlace place) const { return layout().eventRect(place).center(); }
    QString tipAt(QPoint point) const;

    /// The contents of a file of that suffix: every event for csv; the stretch in view for svg, or else png.
    QByteArray exported(const QString& suffix) const;

signals:
    /// The user has gone to a lane. Uploads and downloads have no dispatch.
    void picked(const std::string& dispatch);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    LanePainter layout() const;
    const Timeline::Event& eventOf(EventPlace place) const { return lanes_[place.lane].events[place.index]; }
    QString tipOf(EventPlace place) const;
    void setStretch(Stretch stretch);
    void zoomAround(double time, double factor);
    void zoomToCursor();
    void walk(int lanes, int events);
    void moveCursor(EventPlace place);

    std::vector<Lane> lanes_;
    QString caption_;
    QString placeholder_;
    double length_ = 1;
    Stretch stretch_;
    int selected_ = -1;
    std::optional<EventPlace> cursor_;
    double grabbed_ = 0; ///< The time under the mouse while it drags.
};

} // namespace loopscope::views
