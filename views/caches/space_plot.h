// A plane of an iteration space: the order of its iterations, their tiles, and arrows for their dependences.
#pragma once

#include "cache/iteration_space.h"
#include "caches/animation.h"
#include "common/plot_canvas.h"

namespace loopscope::views {

class SpacePlot : public PlotCanvas {
    Q_OBJECT
public:
    struct Layers {
        bool path = true;
        bool arrows = true;
    };
    void setSpace(std::shared_ptr<const IterationSpace> space, SpaceSlice slice, Layers layers);
    void setPlaceholder(const QString& text);

    /// Null while there is a placeholder.
    const IterationSpace* space() const { return space_.get(); }
    /// Those with both ends in the plane.
    const std::vector<IterationSpace::Arrow>& arrows() const { return arrows_; }
    int iterationsInPlane() const { return static_cast<int>(dots_.size()); }
    /// Frame n shows the first n iterations of the plane, and the dependences between those.
    Animation animation() const;

protected:
    void paint(QPainter& painter, QSize size, std::optional<Spot> cursor) const override;
    QPoint middleOf(Spot spot, QSize size) const override { return rectOf(spot, size).center().toPoint(); }
    std::optional<Spot> spotAt(QPoint point, QSize size) const override;
    QString tipOf(Spot spot) const override;

private:
    struct Dot {
        Spot spot;
        int rank = 0;  ///< In the plane, from 1.
        int place = 0; ///< Among the statements of its spot.
    };
    QRectF rectOf(Spot spot, QSize size) const;
    QPointF middleOfDot(const Dot& dot, QSize size) const;
    double radiusIn(QSize size) const;
    QString rowText(int row) const;
    void paintGround(QPainter& painter, QSize size) const;
    void paintArrows(QPainter& painter, QSize size, std::optional<Spot> cursor) const;
    void paintDots(QPainter& painter, QSize size) const;
    void paintLegend(QPainter& painter, QSize size) const;

    std::shared_ptr<const IterationSpace> space_;
    SpaceSlice slice_;
    Layers layers_;
    std::vector<std::int64_t> columns_;
    std::vector<std::int64_t> rows_;
    std::map<std::size_t, Dot> dots_; ///< By iteration, and so in order.
    int mostInSpot_ = 1;
    int played_ = std::numeric_limits<int>::max(); ///< Dots of a higher rank have not run yet.
    std::vector<IterationSpace::Arrow> arrows_;
};

} // namespace loopscope::views
