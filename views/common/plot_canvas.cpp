#include "common/plot_canvas.h"

#include "common/chart.h"
#include "common/theme.h"
#include "document/text.h"

#include <QBuffer>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QSvgGenerator>
#include <QToolTip>

namespace loopscope::views {

PlotCanvas::PlotCanvas() {
    setFrameShape(NoFrame);
    setMinimumSize(150, 90);
    setFocusPolicy(Qt::StrongFocus);
    viewport()->setMouseTracking(true);
    horizontalScrollBar()->setSingleStep(16);
    verticalScrollBar()->setSingleStep(16);
}

void PlotCanvas::setOutline(Outline outline) {
    outline_ = std::move(outline);
    if (cursor_ && (cursor_->row >= outline_.rows || cursor_->column >= outline_.columns))
        cursor_.reset();
    setAccessibleName(outline_.title);
    moveCursor(cursor_);
    fitScrollBars();
}

QByteArray PlotCanvas::exported(const QString& suffix) const {
    if (suffix == "csv")
        return toCsv(outline_.table);
    const QSize size = outline_.saved.expandedTo(outline_.least).expandedTo({400, 120});
    return pictureFile(suffix, size, outline_.title, [&](QPainter& painter) { paintSheet(painter, size, {}); });
}

QStringList PlotCanvas::fileFilters() {
    return {tr("PNG picture (*.png)"), tr("SVG picture (*.svg)"), tr("CSV table (*.csv)")};
}

QPoint PlotCanvas::scrolled() const {
    return {horizontalScrollBar()->value(), verticalScrollBar()->value()};
}

QPoint PlotCanvas::pointOf(Spot spot) const {
    return middleOf(spot, sheet()) - scrolled();
}

std::optional<PlotCanvas::Spot> PlotCanvas::spotUnder(QPoint point) const {
    return isEmpty() ? std::nullopt : spotAt(point + scrolled(), sheet());
}

QString PlotCanvas::tipAt(QPoint point) const {
    const std::optional<Spot> spot = spotUnder(point);
    return spot ? tipOf(*spot) : QString();
}

void PlotCanvas::paintSheet(QPainter& painter, QSize size, std::optional<Spot> cursor) const {
    const QRect all({}, size);
    painter.fillRect(all, colors().base);
    painter.setFont(smallFont());
    painter.setPen(colors().faint);
    if (isEmpty())
        painter.drawText(all.adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap, outline_.placeholder);
    else
        paint(painter, size, cursor);
}

void PlotCanvas::fitScrollBars() {
    const QSize hidden = sheet() - viewport()->size();
    horizontalScrollBar()->setRange(0, hidden.width());
    horizontalScrollBar()->setPageStep(viewport()->width());
    verticalScrollBar()->setRange(0, hidden.height());
    verticalScrollBar()->setPageStep(viewport()->height());
}

void PlotCanvas::moveCursor(std::optional<Spot> spot) {
    cursor_ = spot;
    setAccessibleDescription(spot ? tipOf(*spot) : (isEmpty() ? outline_.placeholder : QString()));
    viewport()->update();
}

void PlotCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.translate(-scrolled());
    paintSheet(painter, sheet(), cursor_);
}

void PlotCanvas::resizeEvent(QResizeEvent* /*event*/) {
    fitScrollBars();
}

void PlotCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (const std::optional<Spot> spot = spotUnder(event->pos()); spot != cursor_)
        moveCursor(spot);
}

void PlotCanvas::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<Spot> spot = spotUnder(event->pos()); spot && event->button() == Qt::LeftButton) {
        moveCursor(spot);
        emit activated(spot->row, spot->column);
    }
}

void PlotCanvas::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const int down = static_cast<int>(key == Qt::Key_Down) - static_cast<int>(key == Qt::Key_Up);
    const int right = static_cast<int>(key == Qt::Key_Right) - static_cast<int>(key == Qt::Key_Left);
    if (cursor_ && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        emit activated(cursor_->row, cursor_->column);
    } else if (!isEmpty() && (down != 0 || right != 0)) {
        const Spot next = cursor_ ? Spot{std::clamp(cursor_->row + down, 0, outline_.rows - 1),
                                         std::clamp(cursor_->column + right, 0, outline_.columns - 1)}
                                  : Spot();
        moveCursor(next);
        if (const QPoint point = pointOf(next); !viewport()->rect().contains(point)) {
            const QPoint wanted = scrolled() + point - viewport()->rect().center();
            horizontalScrollBar()->setValue(wanted.x());
            verticalScrollBar()->setValue(wanted.y());
        }
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

bool PlotCanvas::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave && !hasFocus())
        moveCursor({});
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainTip(tipAt(help->pos()).trimmed()), viewport());
    return true;
}

QByteArray pictureFile(const QString& suffix, QSize size, const QString& title,
                       const std::function<void(QPainter&)>& paint) {
    const auto paintOn = [&](QPaintDevice& device) {
        QPainter painter(&device);
        paint(painter);
    };
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPixmap picture(size * 2);
    if (suffix == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(picture.logicalDpiY());
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        svg.setTitle(title.toHtmlEscaped());
        paintOn(svg);
    } else {
        picture.setDevicePixelRatio(2);
        paintOn(picture);
        picture.save(&buffer, "PNG");
    }
    return buffer.data();
}

} // namespace loopscope::views
