// Rate against arithmetic intensity, both logarithmic: the roofs, and the steps as a path under them.
#pragma once

#include "common/plot_canvas.h"
#include "explain/roofline.h"

namespace loopscope::views {

struct Roofline {
    struct Mark {
        int row = 0; ///< Of the history.
        QString label;
        RooflinePoint point;
        bool current = false;
    };
    Roofs roofs;
    std::size_t bandwidth = 0; ///< The one whose traffic places the marks.
    std::vector<Mark> marks;
};

/// A spot's column is its mark.
class RooflinePlot : public PlotCanvas {
    Q_OBJECT
public:
    const Roofline& roofline() const { return line_; }
    void setRoofline(Roofline line);
    void setPlaceholder(const QString& text);

protected:
    void paint(QPainter& painter, QSize size, std::optional<Spot> cursor) const override;
    QPoint middleOf(Spot spot, QSize size) const override;
    std::optional<Spot> spotAt(QPoint point, QSize size) const override;
    QString tipOf(Spot spot) const override;

private:
    QRectF areaIn(QSize size) const;
    QPointF pointAt(double intensity, double rate, QSize size) const;
    /// A step without traffic stands at the right edge.
    QPointF pointOfMark(const Roofline::Mark& mark, QSize size) const;
    void paintAxes(QPainter& painter, QSize size) const;
    void paintRoofs(QPainter& painter, QSize size) const;
    void paintMarks(QPainter& painter, QSize size) const;

    Roofline line_;
    QRect decades_; ///< The powers of ten of the intensities, and of the rates in GFLOP/s.
};

} // namespace loopscope::views
