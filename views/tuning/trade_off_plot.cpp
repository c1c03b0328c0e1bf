#include "tuning/trade_off_plot.h"

#include "common/theme.h"
#include "document/text.h"

#include <QPainter>

#include <cmath>
#include <numbers>

namespace loopscope::views {
namespace {

/// A rule further than this from the points would crowd them, so it is only named at the edge.
constexpr double furthestRule = 4;

QRectF areaIn(QSize size) {
    return QRectF(QPointF(), size).adjusted(62, 28, -22, -60);
}

QPolygonF starAt(QPointF middle) {
    QPolygonF star;
    for (int corner = 0; corner < 10; ++corner) {
        const double angle = corner * std::numbers::pi / 5;
        star << middle + ((corner % 2 == 0 ? 9.0 : 4.0) * QPointF(std::sin(angle), -std::cos(angle)));
    }
    return star;
}

} // namespace

double TradeOffPlot::Scale::place(double value) const {
    return std::log(value / least) / std::log(most / least);
}

TradeOffPlot::Scale TradeOffPlot::scaleFor(const std::vector<double>& values, double base) {
    const auto [least, most] = std::ranges::minmax(values);
    const double margin = std::max({1.1, std::pow(most / least, 0.07), std::sqrt(2 * least / most)});
    Scale scale{least / margin, most * margin};
    // Ever finer, until there are enough.
    using Multiples = std::vector<std::vector<double>>;
    for (const std::vector<double>& multiples : base == 2 ? Multiples{{1}, {1, 1.5}, {1, 1.25, 1.5, 1.75}}
                                                          : Multiples{{1}, {1, 2, 5}, {1, 1.5, 2, 3, 4, 5, 7}}) {
        scale.ticks.clear();
        for (auto power = static_cast<int>(std::floor(std::log(scale.least) / std::log(base)));
             std::pow(base, power) <= scale.most; ++power)
            for (const double multiple : multiples)
                if (const double tick = multiple * std::pow(base, power); tick >= scale.least && tick <= scale.most)
                    scale.ticks.push_back(tick);
        if (scale.ticks.size() >= 3)
            break;
    }
    return scale;
}

void TradeOffPlot::setFigure(TradeOff figure) {
    figure_ = std::move(figure);
    const auto scaleOf = [this](double TradeOff::Point::* value, const std::optional<TradeOff::Rule>& rule,
                                double base) {
        std::vector<double> values(figure_.points.size());
        std::ranges::transform(figure_.points, values.begin(), value);
        if (rule && rule->value <= furthestRule * std::ranges::max(values))
            values.push_back(rule->value);
        return scaleFor(values, base);
    };
    if (!figure_.points.empty()) {
        bytes_ = scaleOf(&TradeOff::Point::bytes, figure_.sizeLimit, 2);
        seconds_ = scaleOf(&TradeOff::Point::seconds, figure_.originalTime, 10);
    }
    setOutline({.rows = 1,
                .columns = static_cast<int>(figure_.points.size()),
                .least = {340, 190},
                .saved = {800, 520},
                .title = tr("Time against code size"),
                .placeholder = figure_.placeholder,
                .table = figure_.table});
}

QPointF TradeOffPlot::pointAt(double bytes, double seconds, QSize size) const {
    const QRectF area = areaIn(size);
    return area.bottomLeft() + QPointF(area.width() * bytes_.place(bytes), -area.height() * seconds_.place(seconds));
}

QPoint TradeOffPlot::middleOf(Spot spot, QSize size) const {
    const TradeOff::Point& point = figure_.points[spot.column];
    return pointAt(point.bytes, point.seconds, size).toPoint();
}

std::optional<PlotCanvas::Spot> TradeOffPlot::spotAt(QPoint point, QSize size) const {
    std::optional<Spot> nearest;
    double least = 14;
    for (int index = 0; index < std::ssize(figure_.points); ++index) {
        // Of two in one place, the one on the front is drawn on top.
        const double distance =
            QLineF(point, middleOf({0, index}, size)).length() - (figure_.points[index].onFront ? 0.5 : 0);
        if (distance < least) {
            nearest = {0, index};
            least = distance;
        }
    }
    return nearest;
}

void TradeOffPlot::paint(QPainter& painter, QSize size, std::optional<Spot> cursor) const {
    paintAxes(painter, size);
    paintRules(painter, size);
    painter.setRenderHint(QPainter::Antialiasing);
    paintFront(painter, size);
    std::vector<TradeOff::Point> layered = figure_.points;
    std::ranges::stable_sort(layered, {},
                             [](const TradeOff::Point& each) { return std::pair(each.best, each.onFront); });
    for (const TradeOff::Point& point : layered)
        paintPoint(painter, point, pointAt(point.bytes, point.seconds, size));
    paintKey(painter, size);
    if (cursor) {
        painter.setPen(QPen(colors().text, 1, Qt::DotLine));
        painter.drawEllipse(middleOf(*cursor, size), 14, 14);
    }
}

void TradeOffPlot::paintAxes(QPainter& painter, QSize size) const {
    const Colors& theme = colors();
    const QRectF area = areaIn(size);
    const auto rule = [&](QLineF line, const QRectF& label, int alignment, const QString& text) {
        painter.setPen(theme.tint(theme.line, 0.6F));
        painter.drawLine(line);
        painter.setPen(theme.faint);
        painter.drawText(label, alignment, text);
    };
    double free = 0;
    for (const double tick : bytes_.ticks) {
        const double x = pointAt(tick, 1, size).x();
        const double half = (painter.fontMetrics().horizontalAdvance(bytesText(tick)) / 2.0) + 4;
        const bool hasRoom = x - half >= free;
        free = hasRoom ? x + half : free;
        rule({x, area.top(), x, area.bottom()}, {x - 40, area.bottom() + 3, 80, 16}, Qt::AlignCenter,
             hasRoom ? bytesText(tick) : QString());
    }
    for (const double tick : seconds_.ticks) {
        const double y = pointAt(1, tick, size).y();
        rule({area.left(), y, area.right(), y}, {0, y - 8, area.left() - 6, 16}, Qt::AlignRight | Qt::AlignVCenter,
             secondsText(tick));
    }
    painter.drawText(QPointF(8, 17), figure_.timeTitle);
    painter.drawText(QRectF(area.left(), area.bottom() + 19, area.width(), 18), Qt::AlignCenter, figure_.sizeTitle);
    painter.setPen(theme.line);
    painter.drawRect(area);
}

void TradeOffPlot::paintRules(QPainter& painter, QSize size) const {
    const Colors& theme = colors();
    const QRectF area = areaIn(size);
    if (const auto& limit = figure_.sizeLimit) {
        const bool within = limit->value <= bytes_.most;
        const double x = within ? pointAt(limit->value, 1, size).x() : area.right();
        painter.fillRect(QRectF(QPointF(x, area.top()), area.bottomRight()), theme.tint(theme.error, 0.07F));
        painter.setPen(QPen(theme.error, 1, Qt::DashLine));
        if (within)
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
        const bool atLeft = x > area.center().x();
        painter.drawText(QRectF(atLeft ? x - 204 : x + 4, area.bottom() - 18, 200, 16),
                         atLeft ? Qt::AlignRight : Qt::AlignLeft, within ? limit->label : limit->label + " →");
    }
    if (const auto& original = figure_.originalTime) {
        const bool within = original->value <= seconds_.most;
        const double y = within ? pointAt(1, original->value, size).y() : area.top();
        painter.setPen(QPen(theme.warning, 1, Qt::DashLine));
        if (within)
            painter.drawLine(QLineF(area.left(), y, area.right(), y));
        painter.drawText(QRectF(area.left(), y + 2, area.width() - 4, 16), Qt::AlignRight,
                         within ? original->label : "↑ " + original->label);
    }
}

void TradeOffPlot::paintFront(QPainter& painter, QSize size) const {
    QPolygonF stairs;
    for (const TradeOff::Point& point : figure_.points) {
        if (!point.onFront)
            continue;
        const QPointF next = pointAt(point.bytes, point.seconds, size);
        if (!stairs.isEmpty())
            stairs << QPointF(next.x(), stairs.last().y());
        stairs << next;
    }
    painter.setPen(QPen(colors().accent, 1.5));
    painter.drawPolyline(stairs);
}

void TradeOffPlot::paintPoint(QPainter& painter, const TradeOff::Point& point, QPointF middle) const {
    const Colors& theme = colors();
    const QColor ink = point.best ? theme.good : point.onFront ? theme.accent : theme.faint;
    painter.setPen(QPen(point.tooLarge ? theme.error : ink, 1.3));
    painter.setBrush(figure_.hollow ? theme.base : ink);
    if (point.tooLarge) {
        painter.drawLine(middle + QPointF(-3, -3), middle + QPointF(3, 3));
        painter.drawLine(middle + QPointF(-3, 3), middle + QPointF(3, -3));
    } else if (point.best) {
        painter.drawPolygon(starAt(middle));
    } else if (point.onFront) {
        painter.drawRect(QRectF(middle - QPointF(3.5, 3.5), QSizeF(7, 7)));
    } else {
        painter.drawEllipse(middle, 2.5, 2.5);
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(theme.text, 1.5));
    if (point.current)
        painter.drawEllipse(middle, 10.5, 10.5);
}

void TradeOffPlot::paintKey(QPainter& painter, QSize size) const {
    QPointF place(22, size.height() - 13);
    using Point = TradeOff::Point;
    for (const auto& [kind, label] : {std::pair(&Point::best, tr("best")),
                                      {&Point::onFront, tr("Pareto front")},
                                      {&Point::current, tr("shown")},
                                      {&Point::tooLarge, tr("too large")}}) {
        if (std::ranges::none_of(figure_.points, kind))
            continue;
        Point sample;
        sample.*kind = true;
        paintPoint(painter, sample, place);
        painter.setPen(colors().faint);
        painter.drawText(QRectF(place + QPointF(14, -8), QSizeF(200, 16)), Qt::AlignVCenter, label);
        place.rx() += painter.fontMetrics().horizontalAdvance(label) + 36;
    }
}

} // namespace loopscope::views
