#include "common/chart_painter.h"

#include "cache/figures.h"
#include "common/theme.h"
#include "document/text.h"

#include <QPainter>

namespace loopscope::views {
namespace {

constexpr int margin = 8;
constexpr int columnGap = 12;
constexpr int noteInset = 4;

QFont bold(QFont font) {
    font.setBold(true);
    return font;
}

QFont labelFont(const Chart::Row& row) {
    QFont font = row.color.isValid() ? codeFont() : smallFont();
    font.setPointSizeF(smallFont().pointSizeF());
    font.setBold(row.color.isValid());
    return font;
}

/// Drawn as lines, since a pattern brush does not survive in SVG.
void hatch(QPainter& painter, const QRectF& rect, const QColor& color) {
    painter.setPen(color);
    const double height = rect.height();
    for (int offset = -static_cast<int>(height); offset < rect.width(); offset += 5) {
        const double from = std::max(0, -offset);
        const double to = std::min(height, rect.width() - offset);
        painter.drawLine(QPointF(rect.left() + offset + from, rect.bottom() - from),
                         QPointF(rect.left() + offset + to, rect.bottom() - to));
    }
}

QString tickText(double tick, Chart::Unit unit) {
    if (unit == Chart::Unit::Count && tick >= 1e4)
        return toQt(countText(tick)).remove(".00").replace(".0 ", " ");
    if (tick == 0 || unit == Chart::Unit::Count)
        return numberText(tick);
    return unit == Chart::Unit::Bytes ? bytesText(tick) : secondsText(tick);
}

} // namespace

void paintBarPart(QPainter& painter, const QRectF& rect, const QColor& color, Chart::Kind kind) {
    const Colors& theme = colors();
    painter.fillRect(rect, theme.tint(color, kind == Chart::Kind::Software ? 0.1F : 0.36F));
    if (kind == Chart::Kind::Software) {
        painter.setPen(theme.tint(color, 0.55F));
        painter.drawRect(rect.adjusted(0.5, 0.5, -0.5, -0.5));
    } else if (kind == Chart::Kind::Modelled) {
        hatch(painter, rect, theme.tint(color, 0.62F));
    }
}

ChartPainter::ChartPainter(const Chart& chart, QSize size, int scrolled)
    : chart_(chart), size_(size), scrolled_(scrolled), font_(smallFont()), metrics_(font_),
      line_(metrics_.height() + 2) {
    if (isEmpty())
        return;
    for (std::size_t column = 0; column < chart.columns.size(); ++column)
        axes_.emplace_back(chart, column);
    indent_ = std::ranges::max(chart.rows, {}, &Chart::Row::depth).depth > 4 ? 3 : 7;
    for (const Chart::Row& row : chart.rows)
        labelWidth_ = std::max(labelWidth_,
                               (row.depth * indent_) + QFontMetrics(labelFont(row)).horizontalAdvance(row.label) + 2);
    labelWidth_ = std::min(labelWidth_, std::max(size.width() * 27 / 100, std::min(90, size.width() / 3)));
    // Several columns have no room to spare.
    if (chart.columns.size() == 1)
        for (const Chart::Row& row : chart.rows)
            if (!row.bars[0].verdict.isEmpty())
                gutter_ = std::max(gutter_, metrics_.horizontalAdvance(row.bars[0].verdict) + 12);

    // The labels of rules have a line of their own under the heading.
    int lines = 2;
    for (std::size_t column = 0; column < chart.columns.size(); ++column)
        lines =
            std::max(lines, static_cast<int>(headingOf(column).size()) + (chart.columns[column].rules.empty() ? 0 : 1));
    const int top = 8 + (lines * (line_ - 2));
    body_ = QRect(0, top, size.width(), std::max(line_, size.height() - top - (2 * line_) - 4));
    // A chart with a page to itself spreads out; in a dock its rows stay close.
    const int highestRow = std::clamp(size.height() / 12, line_ + 14, 4 * line_);
    rowHeight_ = std::clamp(body_.height() / static_cast<int>(chart.rows.size()), line_, highestRow);
}

QStringList ChartPainter::headingOf(std::size_t column) const {
    constexpr qsizetype mostLines = 3;
    const int width = columnRect(column).width() + (margin / 2);
    QStringList lines;
    for (const QString& word : chart_.columns[column].title.split(' ')) {
        if (!lines.isEmpty() && metrics_.horizontalAdvance(lines.last() + ' ' + word) <= width)
            lines.last() += ' ' + word;
        else
            lines << word;
    }
    // Its last word may be "(software)", which must not be cut off.
    while (lines.size() > mostLines) {
        const QString surplus = lines.takeAt(mostLines - 1);
        lines[mostLines - 2] += ' ' + surplus;
    }
    for (QString& line : lines)
        line = metrics_.elidedText(line, Qt::ElideRight, width);
    return lines;
}

int ChartPainter::overflow() const {
    return std::max(0, (rowHeight_ * static_cast<int>(chart_.rows.size())) - body_.height());
}

QRect ChartPainter::rowRect(int row) const {
    return {0, body_.top() + (row * rowHeight_) - scrolled_, size_.width(), rowHeight_};
}

QRect ChartPainter::columnRect(std::size_t column) const {
    const int left = labelWidth_ + (2 * margin);
    const int pitch = (size_.width() - left - margin + columnGap) / static_cast<int>(chart_.columns.size());
    const int height = std::min(body_.height(), rowHeight_ * static_cast<int>(chart_.rows.size()));
    return {left + (pitch * static_cast<int>(column)), body_.top(), pitch - columnGap, height};
}

int ChartPainter::xOf(std::size_t column, double value) const {
    const QRect area = columnRect(column);
    return area.left() + qRound(axes_[column].place(value) * (area.width() - gutter_));
}

int ChartPainter::rowAt(QPoint point) const {
    if (!body_.contains(point))
        return -1;
    const int row = (point.y() - body_.top() + scrolled_) / rowHeight_;
    return row < static_cast<int>(chart_.rows.size()) ? row : -1;
}

QString ChartPainter::tipAt(QPoint point) const {
    const int row = rowAt(point);
    for (std::size_t column = 0; column < axes_.size(); ++column) {
        if (point.x() > columnRect(column).right() + columnGap)
            continue;
        if (row >= 0)
            return chart_.rows[row].label + '\n' + chart_.rows[row].bars[column].tip;
        QStringList lines{chart_.columns[column].tip};
        for (const Chart::Rule& rule : chart_.columns[column].rules)
            lines << rule.tip;
        return lines.join('\n');
    }
    return {};
}

void ChartPainter::paint(QPainter& painter, const std::set<int>& highlighted) const {
    const Colors& theme = colors();
    const QRect all({}, size_);
    painter.fillRect(all, theme.base);
    painter.setFont(font_);
    if (isEmpty()) {
        painter.setPen(theme.faint);
        painter.drawText(all.adjusted(margin, 0, -margin, 0), Qt::AlignCenter | Qt::TextWordWrap, chart_.placeholder);
        return;
    }
    const auto eachRow = [&](const auto& paintRow) {
        painter.save();
        painter.setClipRect(body_);
        for (int row = 0; row < static_cast<int>(chart_.rows.size()); ++row)
            if (rowRect(row).intersects(body_))
                paintRow(row);
        painter.restore();
    };
    paintHeadings(painter);
    eachRow([&](int row) {
        if (highlighted.contains(chart_.rows[row].key))
            painter.fillRect(rowRect(row), theme.highlight);
        else if (chart_.rows[row].current)
            painter.fillRect(rowRect(row), theme.tint(theme.selection, 0.6F));
        if (chart_.rows[row].current)
            painter.fillRect(rowRect(row).adjusted(0, 0, 3 - size_.width(), 0), theme.accent);
        paintLabel(painter, row);
    });
    for (std::size_t column = 0; column < chart_.columns.size(); ++column) {
        paintAxis(painter, column);
        eachRow([&](int row) { paintBar(painter, row, column); });
        paintRules(painter, column);
        eachRow([&](int row) { paintNotes(painter, row, column); });
    }
}

void ChartPainter::paintHeadings(QPainter& painter) const {
    const Colors& theme = colors();
    const auto write = [&](const QRect& rect, Qt::Alignment alignment, const QString& text) {
        painter.drawText(rect, alignment | Qt::AlignVCenter, metrics_.elidedText(text, Qt::ElideRight, rect.width()));
    };
    painter.setPen(theme.text);
    for (std::size_t column = 0; column < chart_.columns.size(); ++column) {
        const QRect area = columnRect(column);
        for (int y = 3; const QString& line : headingOf(column)) {
            painter.drawText(QRect(area.left(), y, area.width() + columnGap, line_), Qt::AlignVCenter, line);
            y += line_ - 2;
        }
    }
    int right = size_.width() - margin;
    const int limit = columnRect(0).left() + metrics_.horizontalAdvance(chart_.columns[0].title) + margin;
    int needed = 0;
    for (const auto& [name, color] : chart_.legend)
        needed += metrics_.horizontalAdvance(name) + 12;
    for (int x = std::max(limit, right - needed); const auto& [name, color] : chart_.legend) {
        const QRect key(x, 3, metrics_.horizontalAdvance(name) + 9, line_);
        if (key.right() > right)
            break;
        painter.fillRect(key, theme.tint(color, 0.45F));
        write(key, Qt::AlignHCenter, name);
        x += key.width() + 3;
    }
    painter.setPen(theme.faint);
    write({margin, columnRect(0).bottom() + line_ + 4, size_.width() - (2 * margin), line_}, Qt::AlignHCenter,
          chart_.axisTitle);
}

void ChartPainter::paintAxis(QPainter& painter, std::size_t column) const {
    const Colors& theme = colors();
    const QRect area = columnRect(column);
    const int base = area.bottom() + 1;
    painter.setPen(theme.line);
    painter.drawLine(area.left(), base, area.right() + 1, base);
    painter.drawLine(area.left(), area.top(), area.left(), base);
    int free = area.left() - columnGap;
    for (const double tick : axes_[column].ticks()) {
        const int x = xOf(column, tick);
        const QString text = tickText(tick, chart_.unit);
        const int width = metrics_.horizontalAdvance(text);
        const int left = std::min(std::max(x - (width / 2), area.left() - 1), area.right() - width);
        const bool labelled = left >= free;
        painter.setPen(labelled ? theme.faint : theme.line);
        painter.drawLine(x, base, x, base + 3);
        if (labelled) {
            painter.drawText(QRect(left, base + 3, width + 2, line_), Qt::AlignVCenter, text);
            free = left + width + 8;
        }
    }
}

void ChartPainter::paintRules(QPainter& painter, std::size_t column) const {
    const Colors& theme = colors();
    const QRect area = columnRect(column);
    for (const Chart::Rule& rule : chart_.columns[column].rules) {
        const int x = xOf(column, rule.value);
        const int width = metrics_.horizontalAdvance(rule.label);
        const int left = std::max(std::min(x - (width / 2), area.right() + (margin / 2) - width), margin);
        painter.setPen(QPen(rule.color.isValid() ? rule.color : theme.tint(theme.text, 0.33F), 1, Qt::DashLine));
        for (int row = 0; row < static_cast<int>(chart_.rows.size()); ++row) {
            const QRect part = rowRect(row) & area;
            // At full strength it would cross out the digits.
            const int noteEnd =
                area.left() + noteInset + metrics_.horizontalAdvance(fittingNote(row, column).value_or(""));
            painter.setOpacity(x < noteEnd ? 0.4 : 1);
            if (!part.isEmpty())
                painter.drawLine(x, part.top(), x, part.bottom());
        }
        painter.setOpacity(1);
        painter.setPen(rule.color.isValid() ? rule.color : theme.faint);
        painter.drawText(QRect(left, area.top() - line_, width + 2, line_), Qt::AlignVCenter, rule.label);
    }
}

void ChartPainter::paintLabel(QPainter& painter, int row) const {
    const Chart::Row& data = chart_.rows[row];
    const int indent = data.depth * indent_;
    const QRect rect(margin + indent, rowRect(row).top(), labelWidth_ - indent, rowHeight_);
    painter.setFont(labelFont(data));
    painter.setPen(data.color.isValid() ? data.color : colors().text);
    painter.drawText(rect, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(data.label, Qt::ElideRight, rect.width()));
}

void ChartPainter::paintBar(QPainter& painter, int row, std::size_t column) const {
    const Chart::Bar& bar = chart_.rows[row].bars[column];
    const double total = bar.value();
    if (total <= 0)
        return;
    const int inset = std::max(1, std::min(rowHeight_ / 6, (rowHeight_ - line_ - 4) / 2));
    const QRect rect = rowRect(row).adjusted(0, inset, 0, -inset);
    double x = xOf(column, 0);
    const double length = std::max(2.0, xOf(column, total) - x);
    painter.setOpacity(bar.stale ? 0.35 : 1);
    for (const Chart::Part& part : bar.parts) {
        const double width = length * part.value / total;
        paintBarPart(painter, QRectF(x, rect.top(), width, rect.height()), part.color, chart_.columns[column].kind);
        x += width;
    }
    if (bar.spread > 0) {
        const int from = xOf(column, total * (1 - bar.spread));
        const int to = xOf(column, total * (1 + bar.spread));
        painter.fillRect(QRect(from - 1, rect.bottom() - 1, to - from + 2, 2), bar.parts[0].color);
    }
}

std::optional<QString> ChartPainter::fittingNote(int row, std::size_t column) const {
    const Chart::Bar& bar = chart_.rows[row].bars[column];
    const int verdictWidth = bar.verdict.isEmpty() ? 0 : QFontMetrics(bold(font_)).horizontalAdvance(bar.verdict) + 4;
    const int room = columnRect(column).width() - noteInset - verdictWidth;
    const auto fitting =
        std::ranges::find_if(bar.notes, [&](const QString& note) { return metrics_.horizontalAdvance(note) <= room; });
    return fitting != bar.notes.end() ? std::optional(*fitting) : std::nullopt;
}

void ChartPainter::paintNotes(QPainter& painter, int row, std::size_t column) const {
    const Chart::Bar& bar = chart_.rows[row].bars[column];
    const QRect area = columnRect(column);
    const QRect rect(area.left() + noteInset, rowRect(row).top(), area.width() - noteInset, rowHeight_);
    painter.setOpacity(bar.stale ? 0.4 : 1);
    painter.setPen(bar.faulty ? colors().error : colors().text);
    const std::optional<QString> fitting = fittingNote(row, column);
    painter.setFont(font_);
    painter.drawText(
        rect, Qt::AlignVCenter,
        fitting ? *fitting : metrics_.elidedText(bar.notes.value(bar.notes.size() - 1), Qt::ElideRight, rect.width()));
    painter.setFont(bold(font_));
    if (fitting)
        painter.drawText(rect, Qt::AlignVCenter | Qt::AlignRight, bar.verdict);
}

} // namespace loopscope::views
