// Time against code size, both logarithmic, with the Pareto front as a staircase.
#pragma once

#include "common/plot_canvas.h"

namespace loopscope::views {

struct TradeOff {
    struct Point {
        std::size_t candidate = 0;
        double bytes = 0;
        double seconds = 0;
        bool onFront = false;
        bool best = false;
        bool current = false; ///< The document shows its steps.
        bool tooLarge = false;
        QString tip;
    };
    struct Rule {
        double value = 0;
        QString label;
    };
    std::vector<Point> points; ///< Smallest first.
    std::optional<Rule> sizeLimit;
    std::optional<Rule> originalTime;
    bool hollow = false; ///< For a software device.
    QString timeTitle;
    QString sizeTitle;
    QString placeholder;
    std::vector<QStringList> table;
};

/// A spot's column is its point.
class TradeOffPlot : public PlotCanvas {
    Q_OBJECT
public:
    const TradeOff& figure() const { return figure_; }
    void setFigure(TradeOff figure);

protected:
    void paint(QPainter& painter, QSize size, std::optional<Spot> cursor) const override;
    QPoint middleOf(Spot spot, QSize size) const override;
    std::optional<Spot> spotAt(QPoint point, QSize size) const override;
    QString tipOf(Spot spot) const override { return figure_.points[spot.column].tip; }

private:
    struct Scale {
        double least = 1;
        double most = 2;
        std::vector<double> ticks;

        /// From 0 to 1.
        double place(double value) const;
    };
    static Scale scaleFor(const std::vector<double>& values, double base);
    QPointF pointAt(double bytes, double seconds, QSize size) const;
    void paintAxes(QPainter& painter, QSize size) const;
    void paintRules(QPainter& painter, QSize size) const;
    void paintFront(QPainter& painter, QSize size) const;
    void paintPoint(QPainter& painter, const TradeOff::Point& point, QPointF middle) const;
    void paintKey(QPainter& painter, QSize size) const;

    TradeOff figure_;
    Scale bytes_;
    Scale seconds_;
};

} // namespace loopscope::views
