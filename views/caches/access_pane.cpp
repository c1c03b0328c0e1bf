#include "caches/access_pane.h"

#include "common/theme.h"
#include "document/text.h"

#include <QPainter>

#include <cmath>

namespace loopscope::views {
namespace {

constexpr int gap = 14;

int lineHeight() {
    return QFontMetrics(smallFont()).height() + 3;
}

struct CellLook {
    QColor color;
    bool cached = false;
    std::optional<Outcome> last;
};

/// A hit and a miss differ in shape, so colour is not the only signal.
void paintCell(QPainter& painter, const QRect& rect, const CellLook& look) {
    const Colors& theme = colors();
    const bool isTiny = rect.width() < 7;
    const QRect inner = rect.width() > 3 ? rect.adjusted(0, 0, -1, -1) : rect;
    const bool missed = look.last && look.last != Outcome::Hit;
    if (look.cached)
        painter.fillRect(inner, theme.tint(look.color, 0.75F));
    else
        painter.fillRect(inner, isTiny && missed ? theme.tint(theme.error, 0.3F) : theme.tint(theme.line, 0.4F));
    if (!look.last || isTiny)
        return;
    const QPointF middle = QRectF(inner).center();
    const double arm = inner.width() * 0.22;
    const QColor ink = missed ? theme.error : theme.good;
    painter.setPen(QPen(look.cached ? ink : theme.tint(ink, 0.5F), std::max(1.0, arm / 2)));
    if (missed) {
        painter.drawLine(middle - QPointF(arm, arm), middle + QPointF(arm, arm));
        painter.drawLine(middle - QPointF(arm, -arm), middle + QPointF(arm, -arm));
    } else {
        painter.setBrush(painter.pen().color());
        painter.drawEllipse(middle, arm / 2, arm / 2);
        painter.setBrush(Qt::NoBrush);
    }
}

void paintCursor(QPainter& painter, const QRect& rect) {
    painter.setPen(QPen(colors().text, 2));
    painter.drawRect(rect.adjusted(-1, -1, 0, 0));
}

} // namespace

AccessPane::AccessPane(QString title, std::shared_ptr<const Kernel> kernel, std::shared_ptr<const Recording> recording)
    : title_(std::move(title)), kernel_(std::move(kernel)), recording_(std::move(recording)), playback_(*recording_) {
    std::map<std::size_t, std::set<std::int64_t>> used;
    for (const Recording::Event& event : recording_->events)
        used[event.memory].insert(event.cell);
    for (const auto& [memory, cells] : used)
        grids_.push_back(gridOf(memory, cells));
}

/// Rows and columns that are never used are left out. Planes lie side by side, and a long vector wraps.
AccessPane::Grid AccessPane::gridOf(std::size_t memory, const std::set<std::int64_t>& used) const {
    const std::vector<std::int64_t>& shape = recording_->memories[memory].shape;
    const std::int64_t width = shape.size() == 1 && used.size() > 48 ? 32 : shape.back();
    const std::int64_t height = shape.size() > 2 ? shape[shape.size() - 2] : std::numeric_limits<std::int64_t>::max();
    const auto partsOf = [&](std::int64_t cell) {
        return std::array{cell % width, cell / width % height, cell / width / height};
    };
    std::array<std::map<std::int64_t, int>, 3> places;
    for (const std::int64_t cell : used)
        for (std::size_t axis = 0; axis < places.size(); ++axis)
            places.at(axis)[partsOf(cell).at(axis)] = 0;
    for (auto& axis : places)
        for (int next = 0; auto& [index, place] : axis)
            place = next++;
    const QSize plane(static_cast<int>(places[0].size()) + 1, static_cast<int>(places[1].size()) + 1);
    const auto across =
        static_cast<int>(std::ceil(std::sqrt(static_cast<double>(places[2].size()) * plane.height() / plane.width())));
    Grid grid{memory};
    for (const std::int64_t cell : used) {
        const auto [column, row, layer] = partsOf(cell);
        const int sheet = places[2][layer];
        const QPoint place((sheet % across * plane.width()) + places[0][column],
                           (sheet / across * plane.height()) + places[1][row]);
        grid.cells.emplace_back(cell, place);
        grid.size = grid.size.expandedTo({place.x() + 1, place.y() + 1});
    }
    return grid;
}

QStringList AccessPane::lines() const {
    const MissCounts total = playback_.total();
    QStringList lines{title_, tr("%1 misses, %2 hits, in %3 of %4 accesses")
                                  .arg(total.misses(), 0, 'f', 0)
                                  .arg(total.accesses - total.misses(), 0, 'f', 0)
                                  .arg(playback_.position())
                                  .arg(recording_->events.size())};
    if (playback_.position() > 0) {
        const Recording::Event& event = recording_->events[playback_.position() - 1];
        lines << (event.writes ? tr("write %1: %2") : tr("read %1: %2"))
                     .arg(toQt(recording_->cellText(event.memory, event.cell)), textOf(outcomeText(event.outcome)));
    }
    return lines;
}

QString AccessPane::captionOf(const Grid& grid) const {
    const Memory& memory = recording_->memories[grid.memory];
    return toQt(memoryName(memory.array, memory.isBuffer));
}

std::vector<QRect> AccessPane::rectsIn(const QRect& area, int pitch) const {
    const QFontMetrics metrics(smallFont());
    std::vector<QRect> rects;
    QPoint next = area.topLeft() + QPoint(0, (4 * lineHeight()) + 6);
    int bottom = next.y();
    for (const Grid& grid : grids_) {
        const int width = std::max(grid.size.width() * pitch,
                                   metrics.horizontalAdvance(captionOf(grid) + tr(": %1 misses").arg(9999)));
        if (next.x() > area.left() && next.x() + width > area.right())
            next = {area.left(), bottom + lineHeight() + 8};
        rects.emplace_back(next, grid.size * pitch);
        bottom = std::max(bottom, rects.back().bottom());
        next.rx() += width + gap;
    }
    return rects;
}

int AccessPane::pitchIn(const QRect& area) const {
    int pitch = 30;
    while (pitch > 1 &&
           !std::ranges::all_of(rectsIn(area, pitch), [&](const QRect& rect) { return area.contains(rect); }))
        --pitch;
    return pitch;
}

void AccessPane::paint(QPainter& painter, const QRect& area, int pitch) const {
    const Colors& theme = colors();
    QFont font = smallFont();
    for (int line = 0; const QString& text : lines()) {
        font.setBold(line == 0);
        painter.setFont(font);
        painter.setPen(line == 2 ? theme.faint : theme.text);
        painter.drawText(QRect(area.left(), area.top() + (line++ * lineHeight()), area.width(), lineHeight()),
                         Qt::AlignVCenter, painter.fontMetrics().elidedText(text, Qt::ElideRight, area.width()));
    }
    const Recording::Event* last = playback_.position() > 0 ? &recording_->events[playback_.position() - 1] : nullptr;
    std::optional<QRect> cursor;
    for (std::size_t at = 0; const QRect& rect : rectsIn(area, pitch)) {
        const Grid& grid = grids_[at++];
        painter.setPen(theme.text);
        painter.drawText(rect.topLeft() - QPoint(0, 5),
                         captionOf(grid) + tr(": %1 misses").arg(playback_.counts(grid.memory).misses(), 0, 'f', 0));
        const QColor color = theme.ofArray(*kernel_, recording_->memories[grid.memory].array);
        for (const auto& [cell, place] : grid.cells) {
            const QRect square(rect.topLeft() + (place * pitch), QSize(pitch, pitch));
            paintCell(painter, square,
                      {color, playback_.holds(recording_->lineOf(grid.memory, cell)),
                       playback_.lastOutcome(grid.memory, cell)});
            if (last != nullptr && last->memory == grid.memory && last->cell == cell)
                cursor = square;
        }
    }
    if (cursor)
        paintCursor(painter, *cursor);
}

QString AccessPane::tipAt(QPoint point, const QRect& area, int pitch) const {
    for (std::size_t at = 0; const QRect& rect : rectsIn(area, pitch)) {
        const Grid& grid = grids_[at++];
        for (const auto& [cell, place] : grid.cells) {
            if (!QRect(rect.topLeft() + (place * pitch), QSize(pitch, pitch)).contains(point))
                continue;
            const std::int64_t line = recording_->lineOf(grid.memory, cell);
            const std::optional<Outcome> outcome = playback_.lastOutcome(grid.memory, cell);
            return QStringList{
                toQt(recording_->cellText(grid.memory, cell)),
                (playback_.holds(line) ? tr("Line %1, cached in set %2") : tr("Line %1 of set %2, not cached"))
                    .arg(line)
                    .arg(line % setsOf(recording_->cache)),
                outcome ? tr("Last access: %1").arg(textOf(outcomeText(*outcome))) : tr("Not used yet")}
                .join('\n');
        }
    }
    return {};
}

void AccessPane::paintLegend(QPainter& painter, const QRect& area) {
    const QColor color = colors().arrays.value(1);
    const std::vector<std::pair<QString, CellLook>> keys{{tr("in the cache, in the array's colour"), {color, true}},
                                                         {tr("last access hit"), {color, false, Outcome::Hit}},
                                                         {tr("last access missed"), {color, false, Outcome::Cold}},
                                                         {tr("this access"), {color}}};
    painter.setFont(smallFont());
    QRect square(area.left(), area.center().y() - 6, 14, 14);
    for (const auto& [text, look] : keys) {
        paintCell(painter, square, look);
        if (&text == &keys.back().first)
            paintCursor(painter, square);
        painter.setPen(colors().faint);
        painter.drawText(QRect(square.right() + 6, area.top(), area.width(), area.height()), Qt::AlignVCenter, text);
        square.translate(painter.fontMetrics().horizontalAdvance(text) + 36, 0);
    }
}

} // namespace loopscope::views
