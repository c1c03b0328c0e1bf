#include "matrix_unit/meters.h"

#include <QPainter>

namespace loopscope::views {

void Meters::display(std::vector<Meter> meters, double end) {
    meters_ = std::move(meters);
    end_ = end;
    QStringList spoken;
    for (const Meter& meter : meters_) {
        end_ = std::max(end_, meter.value);
        spoken << meter.label + ": " + meter.figure;
    }
    setAccessibleName(spoken.join("; "));
    setFixedHeight(pitch() * static_cast<int>(meters_.size()));
    setHidden(meters_.empty());
    update();
}

void Meters::paintEvent(QPaintEvent* /*event*/) {
    constexpr int gap = 8;
    // The least widths line up the bars of neighbouring widgets.
    int labelWidth = 15 * fontMetrics().averageCharWidth();
    int figureWidth = labelWidth;
    for (const Meter& meter : meters_) {
        labelWidth = std::max(labelWidth, fontMetrics().horizontalAdvance(meter.label));
        figureWidth = std::max(figureWidth, fontMetrics().horizontalAdvance(meter.figure));
    }
    QPainter painter(this);
    painter.setPen(colors().text);
    QRect row(0, 0, width(), pitch());
    for (const Meter& meter : meters_) {
        QRect bar = row.adjusted(labelWidth + gap, 4, -figureWidth - gap, -4);
        painter.drawText(row, Qt::AlignVCenter, meter.label);
        painter.drawText(row.adjusted(width() - figureWidth, 0, 0, 0), Qt::AlignVCenter, meter.figure);
        painter.fillRect(bar, colors().tint(colors().faint, 0.2F));
        bar.setWidth(end_ > 0 ? std::max(1, qRound(bar.width() * meter.value / end_)) : 0);
        painter.fillRect(bar, colors().*meter.tone);
        row.translate(0, pitch());
    }
}

} // namespace loopscope::views
