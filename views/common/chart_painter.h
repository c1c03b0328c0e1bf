// Lays a chart out in a given size and paints it: on screen, or for a file.
#pragma once

#include "common/chart.h"

#include <QFontMetrics>
#include <QRect>

#include <set>

class QPainter;

namespace loopscope::views {

/// With the fill that tells its kind.
void paintBarPart(QPainter& painter, const QRectF& rect, const QColor& color, Chart::Kind kind);

class ChartPainter {
public:
    /// The rows scroll by `scrolled` pixels between the headings and the axes.
    ChartPainter(const Chart& chart, QSize size, int scrolled = 0);

    /// `highlighted` holds the keys of rows.
    void paint(QPainter& painter, const std::set<int>& highlighted = {}) const;

    /// By how much the rows are higher than their room.
    int overflow() const;
    QRect rowArea() const { return body_; }
    QRect rowRect(int row) const;
    /// -1 for none.
    int rowAt(QPoint point) const;
    QString tipAt(QPoint point) const;
    /// The column's title, broken into lines that fit.
    QStringList headingOf(std::size_t column) const;

private:
    bool isEmpty() const { return chart_.rows.empty() || chart_.columns.empty(); }
    QRect columnRect(std::size_t column) const;
    int xOf(std::size_t column, double value) const;
    void paintHeadings(QPainter& painter) const;
    void paintAxis(QPainter& painter, std::size_t column) const;
    void paintRules(QPainter& painter, std::size_t column) const;
    void paintLabel(QPainter& painter, int row) const;
    void paintBar(QPainter& painter, int row, std::size_t column) const;
    /// The longest of the bar's notes that fits beside its verdict, if any does.
    std::optional<QString> fittingNote(int row, std::size_t column) const;
    void paintNotes(QPainter& painter, int row, std::size_t column) const;

    const Chart& chart_;
    QSize size_;
    int scrolled_;
    QFont font_;
    QFontMetrics metrics_;
    std::vector<Axis> axes_;
    int line_ = 0;
    int rowHeight_ = 0;
    int labelWidth_ = 0;
    int indent_ = 0;
    int gutter_ = 0; ///< Kept free of bars and rules, for the verdicts.
    QRect body_;
};

} // namespace loopscope::views
