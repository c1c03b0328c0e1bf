#include "caches/space_plot.h"

#include "common/theme.h"
#include "document/text.h"

#include <QPainter>
#include <QPainterPath>

#include <cmath>
#include <numeric>

namespace loopscope::views {
namespace {

constexpr int left = 58;
constexpr int top = 40;
constexpr int legendWidth = 250;

using Iteration = IterationSpace::Iteration;

int indexIn(const std::vector<std::int64_t>& values, std::int64_t value) {
    return static_cast<int>(std::ranges::lower_bound(values, value) - values.begin());
}

QString vectorText(const std::vector<std::int64_t>& values) {
    QStringList parts;
    for (const std::int64_t value : values)
        parts << QString::number(value);
    return '(' + parts.join(", ") + ')';
}

/// It bends to one side, so that it hides neither the path nor an arrow that comes back. Gives its middle.
QPointF paintArrow(QPainter& painter, QLineF line, double clearance, const QPen& pen) {
    const QPointF side = QPointF(line.dy(), -line.dx()) * 0.16;
    const QPointF bend = line.center() + side;
    const auto towardsBend = [&](QPointF end) {
        return end + ((bend - end) * clearance / std::max(1.0, QLineF(end, bend).length()));
    };
    const QPointF tip = towardsBend(line.p2());
    QPainterPath path(towardsBend(line.p1()));
    path.quadTo(bend, tip);
    painter.strokePath(path, pen);
    const double angle = QLineF(line.p2(), bend).angle();
    const double length = 4.5 + (2 * pen.widthF());
    QPainterPath head(tip);
    for (const int turn : {-24, 24})
        head.lineTo(tip + QLineF::fromPolar(length, angle + turn).p2());
    painter.fillPath(head, pen.color());
    return path.pointAtPercent(0.5);
}

/// By kind, as an array's own colour could pass for the red of a violation.
QPen penOf(const IterationSpace::Dependence& dependence, bool violated) {
    const Colors& theme = colors();
    const std::array inks{theme.text, theme.good, theme.accent};
    return violated ? QPen(theme.error, 2.2, Qt::DashLine)
                    : QPen(inks.at(static_cast<std::size_t>(dependence.kind)), 1.2);
}

} // namespace

void SpacePlot::setPlaceholder(const QString& text) {
    space_.reset();
    dots_.clear();
    arrows_.clear();
    setOutline({.placeholder = text});
}

void SpacePlot::setSpace(std::shared_ptr<const IterationSpace> space, SpaceSlice slice, Layers layers) {
    space_ = std::move(space);
    slice_ = std::move(slice);
    layers_ = layers;
    std::set<int> statements;
    for (const Iteration& iteration : space_->iterations)
        if (slice_.holds(iteration))
            statements.insert(iteration.statement);
    const std::set<std::int64_t>& across = space_->depths[slice_.across].values;
    columns_.assign(across.begin(), across.end());
    if (slice_.down)
        rows_.assign(space_->depths[*slice_.down].values.begin(), space_->depths[*slice_.down].values.end());
    else
        rows_.assign(statements.begin(), statements.end());
    mostInSpot_ = slice_.down ? std::max(1, static_cast<int>(statements.size())) : 1;

    dots_.clear();
    std::vector<QStringList> table{{"order", "statement", "counters", "tile"}};
    for (std::size_t index = 0; index < space_->iterations.size(); ++index) {
        const Iteration& iteration = space_->iterations[index];
        table.push_back({QString::number(index + 1), toQt(statementName(iteration.statement)),
                         vectorText(iteration.counters), QString::number(iteration.tile)});
        if (!slice_.holds(iteration))
            continue;
        const auto [column, row] = slice_.placeOf(iteration);
        const auto place = slice_.down ? std::distance(statements.begin(), statements.find(iteration.statement)) : 0;
        dots_.emplace(index, Dot{{indexIn(rows_, row), indexIn(columns_, column)},
                                 static_cast<int>(dots_.size()) + 1,
                                 static_cast<int>(place)});
    }
    arrows_.clear();
    std::ranges::copy_if(space_->arrows, std::back_inserter(arrows_), [this](const IterationSpace::Arrow& each) {
        return dots_.contains(each.from) && dots_.contains(each.to);
    });
    std::ranges::stable_sort(arrows_, {}, &IterationSpace::Arrow::violated);
    const QSize grid(static_cast<int>(columns_.size()), static_cast<int>(rows_.size()));
    const QSize frame(left + legendWidth, top + 8);
    setOutline({.rows = dots_.empty() ? 0 : grid.height(),
                .columns = grid.width(),
                .least = frame + (grid * 14),
                .saved = (frame + (grid * 60)).expandedTo({0, 300}),
                .title = tr("Iteration space"),
                .placeholder = tr("No iteration lies in this plane."),
                .table = table});
}

Animation SpacePlot::animation() const {
    const auto copy = std::make_shared<SpacePlot>();
    copy->setSpace(space_, slice_, layers_);
    const QSize grid(static_cast<int>(columns_.size()), static_cast<int>(rows_.size()));
    return {.name = "iterations",
            .rangeLabel = tr("&Iterations run:"),
            .last = iterationsInPlane(),
            .least = QSize(left + legendWidth, top + 8) + (grid * 14),
            .paint = [copy](QPainter& painter, QSize size, int position) {
                copy->played_ = position;
                painter.setFont(smallFont());
                copy->paint(painter, size, {});
            }};
}

QRectF SpacePlot::rectOf(Spot spot, QSize size) const {
    const double pitch = std::min({96.0, (size.width() - left - legendWidth) / static_cast<double>(columns_.size()),
                                   (size.height() - top - 8) / static_cast<double>(rows_.size())});
    return {left + (spot.column * pitch), top + (spot.row * pitch), pitch, pitch};
}

double SpacePlot::radiusIn(QSize size) const {
    return std::clamp(rectOf({}, size).width() * 0.24 / std::sqrt(mostInSpot_), 2.0, 13.0);
}

/// The statements of one spot stand along its diagonal.
QPointF SpacePlot::middleOfDot(const Dot& dot, QSize size) const {
    const QRectF rect = rectOf(dot.spot, size);
    return rect.topLeft() + (QPointF(1, 1) * rect.width() * (dot.place + 1) / (mostInSpot_ + 1));
}

std::optional<PlotCanvas::Spot> SpacePlot::spotAt(QPoint point, QSize size) const {
    for (const auto& [index, dot] : dots_)
        if (rectOf(dot.spot, size).contains(point))
            return dot.spot;
    return std::nullopt;
}

QString SpacePlot::rowText(int row) const {
    return slice_.down ? QString::number(rows_[row]) : toQt(statementName(static_cast<int>(rows_[row])));
}

QString SpacePlot::tipOf(Spot spot) const {
    QStringList lines;
    for (const auto& [index, dot] : dots_) {
        if (dot.spot != spot)
            continue;
        const Iteration& own = space_->iterations[index];
        lines << tr("%1 at %2 runs as number %3 of %4.")
                     .arg(toQt(statementName(own.statement)), vectorText(own.counters))
                     .arg(index + 1)
                     .arg(space_->iterations.size());
        for (const IterationSpace::Arrow& arrow : space_->arrows) {
            if (arrow.to != index || lines.size() > 12)
                continue;
            const Iteration& source = space_->iterations[arrow.from];
            lines << (arrow.violated ? tr("✗ It may run before %1 at %2, which it needs. %3")
                                     : tr("It needs %1 at %2. %3"))
                         .arg(toQt(statementName(source.statement)), vectorText(source.counters),
                              textOf(space_->dependences[arrow.dependence].text()));
        }
    }
    return lines.join('\n');
}

void SpacePlot::paint(QPainter& painter, QSize size, std::optional<Spot> cursor) const {
    paintGround(painter, size);
    painter.setRenderHint(QPainter::Antialiasing);
    if (layers_.path) {
        QPolygonF path;
        for (const auto& [index, dot] : dots_)
            if (dot.rank <= played_)
                path << middleOfDot(dot, size);
        painter.setPen(QPen(colors().tint(colors().faint, 0.45F), 1));
        painter.drawPolyline(path);
    }
    paintDots(painter, size);
    if (layers_.arrows)
        paintArrows(painter, size, cursor);
    if (cursor) {
        painter.setPen(QPen(colors().text, 1, Qt::DotLine));
        painter.drawRect(rectOf(*cursor, size));
    }
    paintLegend(painter, size);
}

void SpacePlot::paintGround(QPainter& painter, QSize size) const {
    const Colors& theme = colors();
    std::map<std::pair<int, int>, int> tiles;
    for (const auto& [index, dot] : dots_)
        tiles[{dot.spot.row, dot.spot.column}] = space_->iterations[index].tile;
    std::map<int, qsizetype> shades;
    for (const auto& [place, tile] : tiles)
        shades.try_emplace(tile, shades.size());
    for (const auto& [place, tile] : shades.size() > 1 ? tiles : decltype(tiles)()) {
        const auto [row, column] = place;
        const QRectF rect = rectOf({row, column}, size);
        painter.fillRect(rect, theme.tint(theme.loops[shades[tile] % theme.loops.size()], 0.09F));
        painter.setPen(theme.faint);
        const auto edge = [&, own = tile](std::pair<int, int> beyond, QPointF from, QPointF to) {
            if (!tiles.contains(beyond) || tiles.at(beyond) != own)
                painter.drawLine(from, to);
        };
        edge({row - 1, column}, rect.topLeft(), rect.topRight());
        edge({row + 1, column}, rect.bottomLeft(), rect.bottomRight());
        edge({row, column - 1}, rect.topLeft(), rect.bottomLeft());
        edge({row, column + 1}, rect.topRight(), rect.bottomRight());
    }
    painter.setPen(theme.faint);
    const int every = static_cast<int>(std::ceil(22 / rectOf({}, size).width()));
    for (int column = 0; std::cmp_less(column, columns_.size()); column += every)
        painter.drawText(QRectF(rectOf({0, column}, size).center().x() - 30, top - 18, 60, 16), Qt::AlignCenter,
                         QString::number(columns_[column]));
    for (int row = 0; std::cmp_less(row, rows_.size()); row += every)
        painter.drawText(QRectF(0, rectOf({row, 0}, size).center().y() - 8, left - 6, 16),
                         Qt::AlignRight | Qt::AlignVCenter, rowText(row));
    painter.setPen(theme.text);
    painter.drawText(QPoint(left + 6, top - 24), toQt(space_->depths[slice_.across].name) + " →");
    if (slice_.down)
        painter.drawText(QPoint(6, top - 4), toQt(space_->depths[*slice_.down].name) + " ↓");
}

void SpacePlot::paintDots(QPainter& painter, QSize size) const {
    const Colors& theme = colors();
    const double radius = radiusIn(size);
    QFont digits = smallFont();
    digits.setPixelSize(static_cast<int>(std::clamp(radius * (dots_.size() > 99 ? 0.95 : 1.15), 1.0, 12.0)));
    painter.setFont(digits);
    for (const auto& [index, dot] : dots_) {
        const float lateness = static_cast<float>(dot.rank) / static_cast<float>(dots_.size());
        const QRectF disc(middleOfDot(dot, size) - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
        if (dot.rank > played_) {
            painter.setPen(theme.line);
            painter.setBrush(Qt::NoBrush);
            painter.drawEllipse(disc);
            continue;
        }
        painter.setPen(dot.rank == played_ ? QPen(theme.text, 2.5) : QPen(theme.accent));
        painter.setBrush(theme.tint(theme.accent, 0.04F + (lateness * (radius < 6 ? 0.96F : 0.5F))));
        painter.drawEllipse(disc);
        painter.setPen(theme.text);
        if (radius >= 6)
            painter.drawText(disc.adjusted(-4, 0, 4, 0), Qt::AlignCenter, QString::number(dot.rank));
    }
    painter.setBrush(Qt::NoBrush);
    painter.setFont(smallFont());
}

void SpacePlot::paintArrows(QPainter& painter, QSize size, std::optional<Spot> cursor) const {
    const Colors& theme = colors();
    const bool anyViolated = !arrows_.empty() && arrows_.back().violated;
    std::map<std::size_t, QPointF> labels;
    std::set<std::size_t> labelledEnds;
    for (const IterationSpace::Arrow& arrow : arrows_) {
        const Dot& from = dots_.at(arrow.from);
        const Dot& to = dots_.at(arrow.to);
        if (std::max(from.rank, to.rank) > played_)
            continue;
        const bool standsOut = cursor ? from.spot == cursor || to.spot == cursor : !anyViolated || arrow.violated;
        QPen pen = penOf(space_->dependences[arrow.dependence], arrow.violated);
        pen.setColor(theme.tint(pen.color(), standsOut ? 1 : 0.3F));
        const QPointF middle =
            paintArrow(painter, {middleOfDot(from, size), middleOfDot(to, size)}, radiusIn(size) + 1, pen);
        if (standsOut && labels.size() < 8 && !labels.contains(arrow.dependence) &&
            (cursor || labelledEnds.insert(arrow.from).second))
            labels[arrow.dependence] = middle;
    }
    for (const auto& [dependence, middle] : labels) {
        const QString text = vectorText(space_->dependences[dependence].distance);
        QRectF rect = painter.fontMetrics().boundingRect(text).adjusted(-2, 0, 2, 0);
        // Between close dots it would hide their numbers.
        const bool isCramped = rect.width() > rectOf({}, size).width() - (2 * radiusIn(size));
        rect.moveCenter(middle - QPointF(0, isCramped ? radiusIn(size) + 2 : 0));
        painter.fillRect(rect, theme.highlight);
        painter.setPen(theme.text);
        painter.drawText(rect, Qt::AlignCenter, text);
    }
}

void SpacePlot::paintLegend(QPainter& painter, QSize size) const {
    const Colors& theme = colors();
    const int line = painter.fontMetrics().height() + 4;
    QRectF rect(rectOf({0, static_cast<int>(columns_.size())}, size).left() + 18, top - line, 0, line);
    rect.setRight(size.width() - 4);
    const auto write = [&](const QString& text, const QColor& ink, int indent = 0) {
        painter.setPen(ink);
        painter.drawText(
            rect.adjusted(indent, 0, 0, 0), Qt::AlignVCenter,
            painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(rect.width()) - indent));
        rect.translate(0, line);
    };
    QStringList axes;
    for (const IterationSpace::Depth& depth : space_->depths)
        axes << toQt(depth.name);
    write(tr("Numbers and shades give the order."), theme.faint);
    write(space_->dependences.empty() ? tr("No iteration depends on another.")
                                      : tr("Distances in (%1)").arg(axes.join(", ")),
          theme.text);
    std::vector<std::size_t> order(space_->dependences.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [this](std::size_t each) { return space_->dependences[each].violated > 0; });
    for (std::size_t unlisted = order.size(); const std::size_t index : order) {
        if (rect.bottom() + (2 * line) > size.height()) {
            write(tr("… and %1 more").arg(unlisted), theme.faint);
            return;
        }
        --unlisted;
        const IterationSpace::Dependence& dependence = space_->dependences[index];
        const bool violated = dependence.violated > 0;
        const QPointF start(rect.left(), rect.center().y() + 1);
        paintArrow(painter, {start, start + QPointF(22, 0)}, 0, penOf(dependence, violated));
        write(textOf(dependence.text()), violated ? theme.error : theme.text, 28);
        if (violated)
            write(tr("✗ %1 of %2 are violated").arg(dependence.violated).arg(dependence.arrows), theme.error, 28);
        else if (std::ranges::count(arrows_, index, &IterationSpace::Arrow::dependence) == 0)
            write(tr("not in this plane"), theme.faint, 28);
    }
}

} // namespace loopscope::views
