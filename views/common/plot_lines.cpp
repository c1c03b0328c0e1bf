#include "common/plot_lines.h"

#include "common/theme.h"

#include <QPainter>

#include <cmath>
#include <numbers>

namespace loopscope::views {
namespace {

constexpr int margin = 10;
constexpr int keyWidth = 16;

Axis axisOf(const LinePlot::Panel& panel) {
    Chart chart{.unit = panel.unit, .columns = {{.rules = panel.rules}}};
    std::vector<Chart::Rule>& values = chart.columns[0].rules;
    for (const LinePlot::Mark& mark : panel.marks)
        if (mark.value.value_or(0) > 0)
            values.push_back({.value = *mark.value * (1 + mark.spread)});
    if (!values.empty()) {
        const auto [least, most] = std::ranges::minmax(values, {}, &Chart::Rule::value);
        chart.logarithmic = most.value > 40 * least.value;
    }
    return {chart, 0};
}

/// A regular polygon; with `notch` below 1, a star.
QPolygonF shapeAt(QPointF middle, int corners, double radius, double notch = 0) {
    QPolygonF shape;
    for (int half = 0; half < 2 * corners; half += notch > 0 ? 1 : 2) {
        const double angle = std::numbers::pi * half / corners;
        shape << middle + (QPointF(std::sin(angle), -std::cos(angle)) * radius * (half % 2 == 0 ? 1 : notch));
    }
    return shape;
}

/// Lines differ in their marks too, so colour is not the only signal.
void paintSymbol(QPainter& painter, QPointF at, const LinePlot::Line& line, int index) {
    painter.setPen(QPen(line.color, 1.5));
    painter.setBrush(line.hollow ? colors().base : line.color);
    if (index % 4 == 0)
        painter.drawEllipse(at, 3.5, 3.5);
    else if (index % 4 == 3)
        painter.drawRect(QRectF(at - QPointF(3, 3), QSizeF(6, 6)));
    else
        painter.drawPolygon(shapeAt(at, 2 + (index % 4), 4.5));
    painter.setBrush(Qt::NoBrush);
}

} // namespace

void LinePlotWidget::setPlot(LinePlot plot) {
    plot_ = std::move(plot);
    const QFontMetrics metrics(smallFont());
    line_ = metrics.height() + 2;
    left_ = 50;
    axes_.clear();
    for (const LinePlot::Panel& panel : plot_.panels)
        for (const double tick : axes_.emplace_back(axisOf(panel)).ticks())
            left_ = std::max(left_, metrics.horizontalAdvance(panel.format(tick)) + margin + 8);
    const auto places = static_cast<int>(plot_.places.size());
    const auto lines = static_cast<int>(plot_.lines.size());
    const auto panels = static_cast<int>(plot_.panels.size());
    setOutline({.rows = lines,
                .columns = places,
                .least = {left_ + (8 * places) + margin, line_ * ((7 * panels) + 2 + (lines / 2))},
                .saved = {860, 60 + (240 * panels)},
                .title = plot_.title,
                .placeholder = plot_.placeholder,
                .table = plot_.table});
}

std::vector<QRect> LinePlotWidget::legendRects(QSize size) const {
    std::vector<QRect> rects;
    QPoint next(margin, 4);
    for (const LinePlot::Line& line : plot_.lines) {
        const int width = keyWidth + QFontMetrics(smallFont()).horizontalAdvance(line.label) + 16;
        if (next.x() > margin && next.x() + width > size.width())
            next = {margin, next.y() + line_};
        rects.emplace_back(next, QSize(width, line_));
        next.rx() += width;
    }
    return rects;
}

QRectF LinePlotWidget::panelRect(std::size_t panel, QSize size) const {
    const int top = legendRects(size).back().bottom() + 4;
    const double pitch = (size.height() - top - line_ - 2.0) / static_cast<double>(plot_.panels.size());
    return {static_cast<double>(left_), top + (pitch * static_cast<double>(panel)) + line_ + 8,
            static_cast<double>(size.width() - left_ - margin), pitch - (2 * line_) - 12};
}

QRectF LinePlotWidget::placeRect(std::size_t panel, int place, QSize size) const {
    const QRectF area = panelRect(panel, size);
    const double width = area.width() / static_cast<double>(plot_.places.size());
    return {area.left() + (place * width), area.top(), width, area.height()};
}

double LinePlotWidget::yOf(std::size_t panel, double value, QSize size) const {
    const QRectF area = panelRect(panel, size);
    return area.bottom() - (axes_[panel].place(value) * area.height());
}

QPointF LinePlotWidget::pointIn(std::size_t panel, Spot spot, QSize size) const {
    const QRectF place = placeRect(panel, spot.column, size);
    if (const auto& value = plot_.panels[panel].marks[indexOf(spot)].value)
        return {place.center().x(), yOf(panel, *value, size)};
    // Marks without a value stand along the foot, those of several lines side by side.
    const auto lines = static_cast<double>(plot_.lines.size());
    return {place.center().x() + ((spot.row - ((lines - 1) / 2)) * std::min(12.0, place.width() / lines)),
            place.bottom() - 9};
}

std::optional<PlotCanvas::Spot> LinePlotWidget::spotAt(QPoint point, QSize size) const {
    for (std::size_t panel = 0; panel < plot_.panels.size(); ++panel)
        for (int place = 0; place < plot_.places.size(); ++place) {
            if (!placeRect(panel, place, size).adjusted(0, -8, 0, line_).contains(point))
                continue;
            const auto distance = [&](int line) { return QLineF(point, pointIn(panel, {line, place}, size)).length(); };
            int nearest = 0;
            for (int line = 1; std::cmp_less(line, plot_.lines.size()); ++line)
                nearest = distance(line) < distance(nearest) ? line : nearest;
            return Spot{nearest, place};
        }
    return std::nullopt;
}

void LinePlotWidget::paint(QPainter& painter, QSize size, std::optional<Spot> cursor) const {
    const auto lines = static_cast<int>(plot_.lines.size());
    for (std::size_t panel = 0; panel < plot_.panels.size(); ++panel) {
        painter.setRenderHint(QPainter::Antialiasing, false);
        paintPlaces(painter, panel, size);
        paintFrame(painter, panel, size);
        painter.setRenderHint(QPainter::Antialiasing);
        for (int line = 0; line < lines; ++line)
            paintLine(painter, panel, line, size);
        for (int line = 0; line < lines; ++line)
            for (int place = 0; place < plot_.places.size(); ++place)
                paintMark(painter, panel, {line, place}, size);
        if (cursor) {
            painter.setPen(QPen(colors().text, 1, Qt::DotLine));
            painter.drawEllipse(pointIn(panel, *cursor, size), 11, 11);
        }
    }
    for (int line = 0; const QRect& key : legendRects(size)) {
        paintSymbol(painter, QPointF(key.left() + 5, key.center().y() + 1), plot_.lines[line], line);
        painter.setPen(colors().text);
        painter.drawText(key.adjusted(keyWidth, 0, 0, 0), Qt::AlignVCenter, plot_.lines[line++].label);
    }
    painter.setPen(colors().faint);
    painter.drawText(QRect(left_, size.height() - line_ - 4, size.width() - left_ - margin, line_), Qt::AlignCenter,
                     plot_.placeTitle);
}

void LinePlotWidget::paintPlaces(QPainter& painter, std::size_t panel, QSize size) const {
    double free = 0;
    for (int place = 0; place < plot_.places.size(); ++place) {
        const QRectF rect = placeRect(panel, place, size);
        if (place == plot_.currentPlace)
            painter.fillRect(rect, colors().tint(colors().selection, 0.5F));
        if (const auto boundary = plot_.boundaries.find(place); boundary != plot_.boundaries.end()) {
            painter.setPen(QPen(colors().warning, 1, Qt::DashLine));
            painter.drawLine(rect.topLeft(), rect.bottomLeft());
            if (panel == 0)
                painter.drawText(rect.topLeft() + QPointF(3, line_ - 4), boundary->second);
        }
        const double width = painter.fontMetrics().horizontalAdvance(plot_.places[place]) + 6;
        const QRectF label(rect.center().x() - (width / 2), rect.bottom() + 3, width, line_);
        if (label.left() < free)
            continue;
        free = label.right();
        painter.setPen(colors().faint);
        painter.drawLine(QLineF(rect.center().x(), rect.bottom(), rect.center().x(), rect.bottom() + 3));
        painter.setPen(colors().text);
        painter.drawText(label, Qt::AlignCenter, plot_.places[place]);
    }
}

void LinePlotWidget::paintFrame(QPainter& painter, std::size_t panel, QSize size) const {
    const Colors& theme = colors();
    const LinePlot::Panel& shown = plot_.panels[panel];
    const QRectF area = panelRect(panel, size);
    const auto across = [&](double y) { painter.drawLine(QLineF(area.left(), y, area.right(), y)); };
    for (const double tick : axes_[panel].ticks()) {
        const double y = yOf(panel, tick, size);
        painter.setPen(theme.tint(theme.line, 0.6F));
        across(y);
        painter.setPen(theme.faint);
        painter.drawText(QRectF(0, y - (line_ / 2.0), area.left() - 6, line_), Qt::AlignRight | Qt::AlignVCenter,
                         tick == 0 ? "0" : shown.format(tick));
    }
    painter.setPen(theme.faint);
    across(area.bottom());
    for (const Chart::Rule& rule : shown.rules) {
        const double y = yOf(panel, rule.value, size);
        painter.setPen(QPen(rule.color, 1, Qt::DashLine));
        across(y);
        painter.drawText(QRectF(area.left() + 4, y + (y - area.top() < line_ ? 0 : -line_), area.width(), line_),
                         Qt::AlignVCenter, rule.label);
    }
    QFont bold = smallFont();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(theme.text);
    painter.drawText(QRectF(margin, area.top() - line_ - 8, area.right(), line_), Qt::AlignVCenter, shown.title);
    painter.setFont(smallFont());
}

void LinePlotWidget::paintLine(QPainter& painter, std::size_t panel, int line, QSize size) const {
    const auto& marks = plot_.panels[panel].marks;
    for (int place = 1; place < plot_.places.size(); ++place) {
        const LinePlot::Mark& from = marks[indexOf({line, place - 1})];
        const LinePlot::Mark& to = marks[indexOf({line, place})];
        painter.setPen(QPen(plot_.lines[line].color, 1.5, from.faulty || to.faulty ? Qt::DotLine : Qt::SolidLine));
        if (from.value && to.value)
            painter.drawLine(pointIn(panel, {line, place - 1}, size), pointIn(panel, {line, place}, size));
    }
}

void LinePlotWidget::paintMark(QPainter& painter, std::size_t panel, Spot spot, QSize size) const {
    const Colors& theme = colors();
    const LinePlot::Mark& mark = plot_.panels[panel].marks[indexOf(spot)];
    const LinePlot::Line& line = plot_.lines[spot.row];
    const QPointF at = pointIn(panel, spot, size);
    const auto stroke = [&](QPointF middle, QPointF half) { painter.drawLine(middle - half, middle + half); };
    double top = at.y() - 7;
    if (mark.value && mark.spread > 0) {
        const QPointF low(at.x(), yOf(panel, *mark.value * (1 - mark.spread), size));
        const QPointF high(at.x(), yOf(panel, *mark.value * (1 + mark.spread), size));
        painter.setPen(QPen(line.color, 1));
        painter.drawLine(low, high);
        stroke(low, {5, 0});
        stroke(high, {5, 0});
        top = std::min(top, high.y());
    }
    if (mark.faulty) {
        painter.setPen(QPen(theme.error, 2));
        stroke(at, {4, 4});
        stroke(at, {4, -4});
    } else if (mark.starred && mark.value) {
        painter.setPen(QPen(theme.base, 1));
        painter.setBrush(theme.good);
        painter.drawPolygon(shapeAt(at, 5, 10, 0.45));
        painter.setBrush(Qt::NoBrush);
        top -= 3;
    } else if (mark.value) {
        paintSymbol(painter, at, line, spot.row);
    } else if (!mark.note.isEmpty()) {
        painter.setPen(QPen(theme.faint, 2));
        stroke(at, {4, 0});
    }
    // With several lines, the words would run into each other; the tool tips have them.
    const QRectF place = placeRect(panel, spot.column, size);
    if (plot_.lines.size() > 1 || painter.fontMetrics().horizontalAdvance(mark.note) > place.width())
        return;
    painter.setPen(mark.faulty ? theme.error : (mark.starred ? theme.good : theme.faint));
    painter.drawText(QRectF(place.left(), top - line_, place.width(), line_), Qt::AlignCenter, mark.note);
}

} // namespace loopscope::views
