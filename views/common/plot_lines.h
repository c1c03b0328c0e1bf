// Line plots, stacked over one row of named places. Every panel has the same lines, with a mark at each place.
#pragma once

#include "common/chart.h"
#include "common/plot_canvas.h"

#include <map>

namespace loopscope::views {

struct LinePlot {
    struct Mark {
        std::optional<double> value;
        double spread = 0; ///< A share of the value, drawn as a whisker.
        QString note;      ///< Written at the mark, or in its stead, where there is room.
        bool faulty = false;
        bool starred = false;
    };
    struct Panel {
        QString title;
        Chart::Unit unit = Chart::Unit::Seconds; ///< Bytes have their ticks at powers of two, and all else of ten.
        std::function<QString(double)> format;
        std::vector<Chart::Rule> rules;
        std::vector<Mark> marks; ///< Line by line.
    };
    struct Line {
        QString label;
        QColor color;
        bool hollow = false; ///< For a software device.
    };

    QString title;
    QString placeTitle;
    QStringList places;
    std::vector<Line> lines;
    std::vector<Panel> panels;
    QStringList tips; ///< Line by line.
    /// Lines down all panels, each just before a place.
    std::map<int, QString> boundaries;
    int currentPlace = -1;
    QString placeholder;
    std::vector<QStringList> table;
};

/// A spot's row is its line, and its column is its place.
class LinePlotWidget : public PlotCanvas {
public:
    const LinePlot& plot() const { return plot_; }
    void setPlot(LinePlot plot);

protected:
    void paint(QPainter& painter, QSize size, std::optional<Spot> cursor) const override;
    QPoint middleOf(Spot spot, QSize size) const override { return pointIn(0, spot, size).toPoint(); }
    std::optional<Spot> spotAt(QPoint point, QSize size) const override;
    QString tipOf(Spot spot) const override { return plot_.tips.value(indexOf(spot)); }

private:
    qsizetype indexOf(Spot spot) const { return (spot.row * plot_.places.size()) + spot.column; }
    /// The keys of the lines, which wrap.
    std::vector<QRect> legendRects(QSize size) const;
    QRectF panelRect(std::size_t panel, QSize size) const;
    QRectF placeRect(std::size_t panel, int place, QSize size) const;
    double yOf(std::size_t panel, double value, QSize size) const;
    QPointF pointIn(std::size_t panel, Spot spot, QSize size) const;
    void paintFrame(QPainter& painter, std::size_t panel, QSize size) const;
    void paintPlaces(QPainter& painter, std::size_t panel, QSize size) const;
    void paintLine(QPainter& painter, std::size_t panel, int line, QSize size) const;
    void paintMark(QPainter& painter, std::size_t panel, Spot spot, QSize size) const;

    LinePlot plot_;
    std::vector<Axis> axes_;
    int line_ = 0;
    int left_ = 0;
};

} // namespace loopscope::views
