#include "common/heat_map.h"

#include "common/theme.h"

#include <QPainter>

#include <array>
#include <cmath>

namespace loopscope::views {
namespace {

constexpr int margin = 8;
constexpr int shades = 24;
constexpr int shadeWidth = 4;
constexpr int legendGap = 6;

/// From 0 to 1, ever darker, so that the order shows without colour vision too.
QColor heat(double share) {
    constexpr std::array<std::array<int, 3>, 4> stops{{{253, 243, 200}, {247, 188, 106}, {214, 96, 77}, {112, 36, 84}}};
    const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const auto mixed = [&](std::size_t channel) {
        return qRound(std::lerp(stops[below][channel], stops[below + 1][channel], place - static_cast<double>(below)));
    };
    return {mixed(0), mixed(1), mixed(2)};
}

void write(QPainter& painter, const QRect& rect, Qt::Alignment alignment, const QString& text) {
    painter.drawText(rect, alignment | Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(text, Qt::ElideMiddle, rect.width()));
}

} // namespace

void HeatMapWidget::setMap(HeatMap map) {
    map_ = std::move(map);
    const QFontMetrics metrics(smallFont());
    line_ = metrics.height() + 2;
    std::vector<double> values;
    int cellWidth = 40;
    for (const HeatMap::Cell& cell : map_.cells) {
        if (cell.value && (*cell.value > 0 || !map_.logarithmic))
            values.push_back(*cell.value);
        cellWidth = std::max(cellWidth, metrics.horizontalAdvance(textOf(cell)) + 12);
    }
    least_ = values.empty() ? 0 : std::ranges::min(values);
    most_ = values.empty() ? 0 : std::ranges::max(values);
    const auto [low, high] = legend();
    legendWidth_ = metrics.horizontalAdvance(low + high) + (shades * shadeWidth) + (2 * legendGap);

    int labelWidth = metrics.horizontalAdvance(map_.rowTitle);
    for (const QString& row : map_.rows)
        labelWidth = std::max(labelWidth, metrics.horizontalAdvance(row));
    corner_ = {std::min(labelWidth + 2, 170) + (2 * margin), (3 * line_) + 4};

    const auto rows = static_cast<int>(map_.rows.size());
    const auto columns = static_cast<int>(map_.columns.size());
    const auto sizeWith = [&](int width, int height) {
        return QSize(std::max(corner_.x() + (columns * width), margin + legendWidth_) + margin,
                     corner_.y() + (rows * height) + line_ + margin);
    };
    setOutline({.rows = rows,
                .columns = columns,
                .least = map_.cells.empty() ? QSize() : sizeWith(cellWidth, line_ + 2),
                .saved = sizeWith(std::max(cellWidth, 120), (2 * line_) + 12),
                .title = map_.title,
                .placeholder = map_.placeholder,
                .table = map_.table});
}

QString HeatMapWidget::textOf(const HeatMap::Cell& cell) const {
    return (cell.starred ? "★ " : "") + (cell.text.isEmpty() && cell.value ? map_.format(*cell.value) : cell.text);
}

QRect HeatMapWidget::cellRect(Spot spot, QSize size) const {
    const int width = std::min(180, (size.width() - corner_.x() - margin) / static_cast<int>(map_.columns.size()));
    const int height =
        std::min(4 * line_, (size.height() - corner_.y() - line_ - margin) / static_cast<int>(map_.rows.size()));
    return {corner_.x() + (spot.column * width), corner_.y() + (spot.row * height), width, height};
}

std::optional<PlotCanvas::Spot> HeatMapWidget::spotAt(QPoint point, QSize size) const {
    const QRect first = cellRect({}, size);
    const QPoint within = point - corner_;
    const Spot spot{within.y() / first.height(), within.x() / first.width()};
    if (within.x() < 0 || within.y() < 0 || spot.row >= map_.rows.size() || spot.column >= map_.columns.size())
        return std::nullopt;
    return spot;
}

void HeatMapWidget::paint(QPainter& painter, QSize size, std::optional<Spot> cursor) const {
    paintLabels(painter, size);
    paintScale(painter, size);
    for (int row = 0; row < map_.rows.size(); ++row)
        for (int column = 0; column < map_.columns.size(); ++column)
            paintCell(painter, cellRect({row, column}, size).adjusted(1, 1, -1, -1), map_.at(row, column));
    if (cursor) {
        painter.setPen(QPen(colors().text, 1, Qt::DashLine));
        painter.drawRect(cellRect(*cursor, size).adjusted(0, 0, -1, -1));
    }
}

void HeatMapWidget::paintLabels(QPainter& painter, QSize size) const {
    const int labelWidth = corner_.x() - (2 * margin);
    const int top = corner_.y() - line_;
    const int right = cellRect({0, static_cast<int>(map_.columns.size()) - 1}, size).right();
    painter.setPen(colors().faint);
    write(painter, {margin, top, labelWidth, line_}, Qt::AlignRight, map_.rowTitle);
    write(painter, {corner_.x(), top - line_, right - corner_.x(), line_}, Qt::AlignHCenter, map_.columnTitle);
    painter.setPen(colors().text);
    write(painter, {margin, 3, size.width() - (2 * margin), line_}, Qt::AlignLeft, map_.title);
    for (int row = 0; row < map_.rows.size(); ++row) {
        const QRect cell = cellRect({row, 0}, size);
        write(painter, {margin, cell.top(), labelWidth, cell.height()}, Qt::AlignRight, map_.rows[row]);
    }
    for (int column = 0; column < map_.columns.size(); ++column) {
        const QRect cell = cellRect({0, column}, size);
        write(painter, {cell.left() + 2, top, cell.width() - 4, line_}, Qt::AlignHCenter, map_.columns[column]);
    }
}

double HeatMapWidget::shareOf(double value) const {
    // A scale that was stretched over mere noise would make equals look far apart.
    const double darkest = std::max(most_, least_ * 1.5);
    if (value <= least_ || darkest <= least_)
        return 0;
    return map_.logarithmic ? std::log(value / least_) / std::log(darkest / least_)
                            : (value - least_) / (darkest - least_);
}

std::pair<QString, QString> HeatMapWidget::legend() const {
    if (std::ranges::none_of(map_.cells, [](const HeatMap::Cell& cell) { return cell.value.has_value(); }))
        return {};
    return {tr("lowest %1").arg(map_.format(least_)), tr("highest %1").arg(map_.format(most_))};
}

void HeatMapWidget::paintScale(QPainter& painter, QSize size) const {
    const auto [low, high] = legend();
    if (low.isEmpty())
        return;
    const int top = cellRect({static_cast<int>(map_.rows.size()), 0}, size).top() + 4;
    const int start = std::min(corner_.x(), size.width() - margin - legendWidth_);
    const int left = start + painter.fontMetrics().horizontalAdvance(low) + legendGap;
    for (int shade = 0; shade < shades; ++shade)
        painter.fillRect(left + (shade * shadeWidth), top + (line_ / 2) - 4, shadeWidth, 8,
                         heat(shareOf(most_) * shade / (shades - 1.0)));
    painter.setPen(colors().text);
    write(painter, {start, top, size.width(), line_}, Qt::AlignLeft, low);
    write(painter, {left + (shades * shadeWidth) + legendGap, top, size.width(), line_}, Qt::AlignLeft, high);
}

void HeatMapWidget::paintCell(QPainter& painter, const QRect& rect, const HeatMap::Cell& cell) const {
    const Colors& theme = colors();
    QColor fill = cell.faulty ? theme.tint(theme.error, 0.1F) : theme.window;
    QColor ink = cell.faulty ? theme.error : theme.faint;
    if (cell.value) {
        const double share = shareOf(*cell.value);
        fill = heat(share);
        ink = share > 0.7 ? Qt::white : Qt::black;
    }
    painter.save();
    painter.setOpacity(cell.stale ? 0.35 : 1);
    painter.fillRect(rect, fill);
    if (cell.current) {
        painter.setPen(QPen(theme.accent, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(rect);
    }
    painter.setPen(ink);
    const bool twoLines = !cell.detail.isEmpty() && rect.height() >= (2 * line_) - 4;
    const int shift = twoLines ? (line_ / 2) - 1 : 0;
    if (twoLines)
        write(painter, rect.translated(0, shift), Qt::AlignHCenter, cell.detail);
    write(painter, rect.translated(0, -shift), Qt::AlignHCenter, textOf(cell));
    painter.restore();
}

} // namespace loopscope::views
