// A grid of figures, each on a colour that darkens with its value. The figure is written in its cell too, so colour is
// never the only signal.
#pragma once

#include "common/plot_canvas.h"

namespace loopscope::views {

struct HeatMap {
    struct Cell {
        std::optional<double> value; ///< A cell without one has no colour.
        QString text;                ///< If empty, the value as `format` gives it.
        QString detail;              ///< A second line, where there is room.
        QString tip;
        bool faulty = false;
        bool starred = false;
        bool current = false;
        bool stale = false;
    };

    QString title;
    QString rowTitle;
    QString columnTitle;
    QStringList rows;
    QStringList columns;
    std::vector<Cell> cells; ///< Row by row.
    std::function<QString(double)> format;
    bool logarithmic = true;
    QString placeholder; ///< Shown while there are no cells.
    /// The same figures for a CSV file, headings first.
    std::vector<QStringList> table;

    const Cell& at(int row, int column) const { return cells.at((row * columns.size()) + column); }
};

class HeatMapWidget : public PlotCanvas {
    Q_OBJECT
public:
    const HeatMap& map() const { return map_; }
    void setMap(HeatMap map);
    /// What is written at the two ends of the scale. Empty while no cell has a value.
    std::pair<QString, QString> legend() const;

protected:
    void paint(QPainter& painter, QSize size, std::optional<Spot> cursor) const override;
    QPoint middleOf(Spot spot, QSize size) const override { return cellRect(spot, size).center(); }
    std::optional<Spot> spotAt(QPoint point, QSize size) const override;
    QString tipOf(Spot spot) const override { return map_.at(spot.row, spot.column).tip; }

private:
    QRect cellRect(Spot spot, QSize size) const;
    QString textOf(const HeatMap::Cell& cell) const;
    /// Where a value lies among the colours, from 0 to 1.
    double shareOf(double value) const;
    void paintLabels(QPainter& painter, QSize size) const;
    void paintScale(QPainter& painter, QSize size) const;
    void paintCell(QPainter& painter, const QRect& rect, const HeatMap::Cell& cell) const;

    HeatMap map_;
    double least_ = 0;
    double most_ = 0;
    int line_ = 0;
    int legendWidth_ = 0;
    QPoint corner_; ///< Of the first cell.
};

} // namespace loopscope::views
