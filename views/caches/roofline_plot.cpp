#include "caches/roofline_plot.h"

#include "common/theme.h"
#include "document/text.h"

#include <QPainter>

#include <cmath>

namespace loopscope::views {
namespace {

constexpr double giga = 1e9;
constexpr int keyWidth = 190;

QString decadeText(int power) {
    return QString::number(std::pow(10, power), 'f', std::max(0, -power));
}

} // namespace

void RooflinePlot::setPlaceholder(const QString& text) {
    line_ = {};
    setOutline({.placeholder = text});
}

void RooflinePlot::setRoofline(Roofline line) {
    line_ = std::move(line);
    const Roofs& roofs = line_.roofs;
    std::vector<double> intensities;
    std::vector<double> rates{roofs.flopsPerSecond / giga * 1.3, roofs.flopsPerSecond / giga / 20};
    std::vector<QStringList> table{{"kind", "name", "flops_per_second", "bytes_per_second", "modelled_flops_per_byte"},
                                   {"roof", "arithmetic", QString::number(roofs.flopsPerSecond), "", ""}};
    for (const Roofs::Bandwidth& roof : roofs.bandwidths) {
        const double ridge = roofs.flopsPerSecond / roof.bytesPerSecond;
        intensities.insert(intensities.end(), {ridge / 4, ridge * 2});
        table.push_back({"roof", toQt(roof.name.text()), "", QString::number(roof.bytesPerSecond), ""});
    }
    for (const Roofline::Mark& mark : line_.marks) {
        const std::optional<double> intensity = mark.point.intensity(line_.bandwidth);
        if (intensity)
            intensities.insert(intensities.end(), {*intensity / 1.3, *intensity * 1.3});
        rates.insert(rates.end(), {mark.point.rate() / giga / 1.3, mark.point.rate() / giga});
        table.push_back(
            {"step", mark.label, QString::number(mark.point.rate()), "", intensity ? QString::number(*intensity) : ""});
    }
    const auto below = [](const std::vector<double>& values) {
        return static_cast<int>(std::floor(std::log10(std::ranges::min(values))));
    };
    const auto above = [](const std::vector<double>& values) {
        return static_cast<int>(std::ceil(std::log10(std::ranges::max(values))));
    };
    decades_ = {QPoint(below(intensities), below(rates)), QPoint(above(intensities), above(rates))};
    setOutline({.rows = 1,
                .columns = std::max(1, static_cast<int>(line_.marks.size())),
                .least = {320 + keyWidth, 200},
                .saved = {900, 520},
                .title = tr("Roofline"),
                .table = table});
}

QRectF RooflinePlot::areaIn(QSize size) const {
    return QRectF(QPointF(), size).adjusted(56, 26, -keyWidth, -42);
}

QPointF RooflinePlot::pointAt(double intensity, double rate, QSize size) const {
    const QRectF area = areaIn(size);
    return {area.left() +
                (area.width() * (std::log10(intensity) - decades_.left()) / (decades_.right() - decades_.left())),
            area.bottom() -
                (area.height() * (std::log10(rate / giga) - decades_.top()) / (decades_.bottom() - decades_.top()))};
}

QPointF RooflinePlot::pointOfMark(const Roofline::Mark& mark, QSize size) const {
    return pointAt(mark.point.intensity(line_.bandwidth).value_or(std::pow(10, decades_.right())), mark.point.rate(),
                   size);
}

QPoint RooflinePlot::middleOf(Spot spot, QSize size) const {
    return line_.marks.empty() ? QPoint() : pointOfMark(line_.marks[spot.column], size).toPoint();
}

std::optional<PlotCanvas::Spot> RooflinePlot::spotAt(QPoint point, QSize size) const {
    std::optional<Spot> nearest;
    double least = 14;
    for (int index = 0; const Roofline::Mark& mark : line_.marks) {
        if (const double distance = QLineF(point, pointOfMark(mark, size)).length(); distance <= least) {
            nearest = {0, index};
            least = distance;
        }
        ++index;
    }
    return nearest;
}

QString RooflinePlot::tipOf(Spot spot) const {
    if (line_.marks.empty())
        return {};
    const Roofline::Mark& mark = line_.marks[spot.column];
    QStringList lines{mark.label,
                      tr("%1 GFLOP/s, measured: %2")
                          .arg(numberText(mark.point.rate() / giga), textOf(boundText(mark.point, line_.roofs)))};
    for (std::size_t at = 0; at < line_.roofs.bandwidths.size(); ++at)
        lines << tr("Modelled traffic from %1: %2")
                     .arg(textOf(line_.roofs.bandwidths[at].name), bytesText(mark.point.traffic[at]));
    return lines.join('\n');
}

void RooflinePlot::paint(QPainter& painter, QSize size, std::optional<Spot> cursor) const {
    paintAxes(painter, size);
    painter.setRenderHint(QPainter::Antialiasing);
    paintRoofs(painter, size);
    paintMarks(painter, size);
    if (cursor && !line_.marks.empty()) {
        painter.setPen(QPen(colors().text, 1, Qt::DotLine));
        painter.drawEllipse(pointOfMark(line_.marks[cursor->column], size), 14, 14);
    }
}

void RooflinePlot::paintAxes(QPainter& painter, QSize size) const {
    const Colors& theme = colors();
    const QRectF area = areaIn(size);
    const auto rule = [&](QLineF line, const QRectF& label, int alignment, int power) {
        painter.setPen(theme.tint(theme.line, 0.6F));
        painter.drawLine(line);
        painter.setPen(theme.faint);
        painter.drawText(label, alignment, decadeText(power));
    };
    for (int power = decades_.left(); power <= decades_.right(); ++power) {
        const double x = pointAt(std::pow(10, power), 1, size).x();
        rule({x, area.top(), x, area.bottom()}, {x - 40, area.bottom() + 3, 80, 16}, Qt::AlignCenter, power);
    }
    for (int power = decades_.top(); power <= decades_.bottom(); ++power) {
        const double y = pointAt(1, giga * std::pow(10, power), size).y();
        rule({area.left(), y, area.right(), y}, {0, y - 8, area.left() - 6, 16}, Qt::AlignRight | Qt::AlignVCenter,
             power);
    }
    painter.drawText(QPointF(8, 16), line_.roofs.device.software ? tr("GFLOP/s, measured on a software device")
                                                                 : tr("GFLOP/s, measured"));
    painter.drawText(
        QRectF(0, area.bottom() + 20, area.right() + area.left(), 18), Qt::AlignCenter,
        tr("operations for each byte from %1, modelled").arg(textOf(line_.roofs.bandwidths[line_.bandwidth].name)));
}

void RooflinePlot::paintRoofs(QPainter& painter, QSize size) const {
    const Colors& theme = colors();
    const Roofs& roofs = line_.roofs;
    const double peak = roofs.flopsPerSecond;
    for (std::size_t at = 0; at < roofs.bandwidths.size(); ++at) {
        const auto& [name, rate] = roofs.bandwidths[at];
        const double first = std::max(std::pow(10, decades_.left()), giga * std::pow(10, decades_.top()) / rate);
        const QLineF slope(pointAt(first, first * rate, size), pointAt(peak / rate, peak, size));
        const bool isChosen = at == line_.bandwidth;
        painter.setPen(isChosen ? QPen(theme.text, 2) : QPen(theme.faint, 1, Qt::DashLine));
        painter.drawLine(slope);
        painter.drawLine(slope.p2(), {areaIn(size).right(), slope.y2()});
        painter.save();
        painter.translate(slope.p2());
        painter.rotate(-slope.angle());
        // The labels of neighbouring roofs go on different sides, and the lower ones further down their slopes.
        const bool isAbove = at % 2 == 0;
        const int back = isAbove ? 24 : 32 + painter.fontMetrics().horizontalAdvance("L3 8888 GB/s");
        painter.drawText(QRectF(-200 - back, isAbove ? -16 : 1, 200, 16), Qt::AlignRight,
                         tr("%1 %2 GB/s").arg(textOf(name), numberText(rate / giga)));
        painter.restore();
    }
    painter.setPen(theme.text);
    painter.drawText(QRectF(0, pointAt(1, peak, size).y() - 19, areaIn(size).right() - 4, 16), Qt::AlignRight,
                     tr("peak %1 GFLOP/s in %2").arg(numberText(peak / giga), toQt(std::string(cName(roofs.type)))));
}

void RooflinePlot::paintMarks(QPainter& painter, QSize size) const {
    const Colors& theme = colors();
    QPolygonF path;
    for (const Roofline::Mark& mark : line_.marks)
        path << pointOfMark(mark, size);
    painter.setPen(QPen(theme.accent, 1.5));
    painter.drawPolyline(path);
    const auto paintDisc = [&](QPointF middle, const Roofline::Mark& mark) {
        painter.setPen(QPen(theme.accent, 1.5));
        painter.setBrush(mark.current ? theme.accent : theme.base);
        painter.drawEllipse(middle, 8, 8);
        painter.setPen(mark.current ? theme.base : theme.text);
        painter.drawText(QRectF(middle - QPointF(10, 10), QSizeF(20, 20)), Qt::AlignCenter, QString::number(mark.row));
    };
    QPointF key(areaIn(size).right() + 30, areaIn(size).top());
    for (const Roofline::Mark& mark : line_.marks) {
        paintDisc(pointOfMark(mark, size), mark);
        paintDisc(key, mark);
        painter.setPen(theme.text);
        painter.drawText(QRectF(key + QPointF(14, -10), QSizeF(keyWidth, 20)), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(mark.label, Qt::ElideRight, keyWidth - 48));
        key.ry() += 20;
    }
    for (const Roofline::Mark& mark : line_.marks)
        if (mark.current)
            paintDisc(pointOfMark(mark, size), mark);
    painter.setBrush(Qt::NoBrush);
}

} // namespace loopscope::views
