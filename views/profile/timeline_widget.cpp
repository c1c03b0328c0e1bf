#include "profile/timeline_widget.h"

#include "common/chart.h"
#include "common/plot_canvas.h"
#include "common/theme.h"
#include "document/text.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace loopscope::views {
namespace {

/// The scroll bar's steps along the whole run, which also bound the zoom.
constexpr double scrollSteps = 1e9;
constexpr double shortest = 20e-9;

const char* kindName(Timeline::Event::Kind kind) {
    switch (kind) {
    case Timeline::Event::Kind::Upload: return QT_TRANSLATE_NOOP("Lanes", "upload");
    case Timeline::Event::Kind::Conversion: return QT_TRANSLATE_NOOP("Lanes", "conversion");
    case Timeline::Event::Kind::Download: return QT_TRANSLATE_NOOP("Lanes", "download");
    case Timeline::Event::Kind::Kernel: break;
    }
    return QT_TRANSLATE_NOOP("Lanes", "kernel");
}

} // namespace

TimelineWidget::TimelineWidget() {
    setFrameShape(NoFrame);
    setMinimumSize(150, 90);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Timeline"));
    verticalScrollBar()->setSingleStep(16);
    connect(horizontalScrollBar(), &QScrollBar::actionTriggered, this, [this] {
        stretch_.start = horizontalScrollBar()->sliderPosition() / scrollSteps * length_;
        viewport()->update();
    });
}

LanePainter TimelineWidget::layout() const {
    return {lanes_, stretch_, viewport()->size(), verticalScrollBar()->value()};
}

void TimelineWidget::setLanes(std::vector<Lane> lanes, const QString& caption) {
    double length = shortest;
    for (const Lane& lane : lanes)
        for (const Timeline::Event& event : lane.events)
            length = std::max(length, event.start + event.seconds);
    const auto shape = [](const Lane& lane) { return std::pair(lane.label, lane.events.size()); };
    const bool same = length == length_ && std::ranges::equal(lanes, lanes_, {}, shape, shape);
    lanes_ = std::move(lanes);
    caption_ = caption;
    length_ = length;
    if (!same) {
        cursor_.reset();
        selected_ = -1;
        stretch_ = {0, length_};
        setAccessibleDescription(lanes_.empty() ? placeholder_ : caption);
    }
    setStretch(stretch_);
}

void TimelineWidget::setPlaceholder(const QString& text) {
    placeholder_ = text;
    viewport()->update();
}

void TimelineWidget::setStretch(Stretch stretch) {
    stretch_.seconds = std::clamp(stretch.seconds, std::max(shortest, length_ * 100 / scrollSteps), length_);
    stretch_.start = std::clamp(stretch.start, 0.0, length_ - stretch_.seconds);
    const auto steps = [this](double seconds) { return qRound(seconds / length_ * scrollSteps); };
    horizontalScrollBar()->setRange(0, steps(length_ - stretch_.seconds));
    horizontalScrollBar()->setPageStep(steps(stretch_.seconds));
    horizontalScrollBar()->setSingleStep(steps(stretch_.seconds / 10));
    horizontalScrollBar()->setValue(steps(stretch_.start));
    verticalScrollBar()->setRange(0, layout().overflow());
    verticalScrollBar()->setPageStep(layout().area().height());
    viewport()->update();
}

void TimelineWidget::zoomAround(double time, double factor) {
    const double share = (time - stretch_.start) / stretch_.seconds;
    setStretch({stretch_.start, stretch_.seconds / factor});
    setStretch({time - (share * stretch_.seconds), stretch_.seconds});
}

void TimelineWidget::zoom(double factor) {
    double time = stretch_.start + (stretch_.seconds / 2);
    if (cursor_) {
        const double middle = eventOf(*cursor_).start + (eventOf(*cursor_).seconds / 2);
        if (std::abs(middle - time) <= stretch_.seconds / 2)
            time = middle;
    }
    zoomAround(time, factor);
}

void TimelineWidget::showAll() {
    setStretch({0, length_});
}

void TimelineWidget::zoomToCursor() {
    if (cursor_)
        setStretch({eventOf(*cursor_).start - eventOf(*cursor_).seconds, 3 * eventOf(*cursor_).seconds});
}

void TimelineWidget::select(const std::string& dispatch) {
    if (selected_ >= 0 && lanes_[selected_].dispatch == dispatch)
        return;
    const auto found = std::ranges::find(lanes_, dispatch, &Lane::dispatch);
    selected_ = dispatch.empty() || found == lanes_.end() ? -1 : static_cast<int>(found - lanes_.begin());
    cursor_.reset();
    if (selected_ >= 0)
        moveCursor({selected_, 0});
    viewport()->update();
}

void TimelineWidget::moveCursor(EventPlace place) {
    cursor_ = place;
    selected_ = place.lane;
    const Timeline::Event& event = eventOf(place);
    if (event.start > stretch_.start + stretch_.seconds || event.start + event.seconds < stretch_.start)
        setStretch({event.start - (stretch_.seconds / 4), stretch_.seconds});
    const QRect lane = layout().laneRect(place.lane);
    const QRect area = layout().area();
    verticalScrollBar()->setValue(verticalScrollBar()->value() + std::min(0, lane.top() - area.top()) +
                                  std::max(0, lane.bottom() - area.bottom()));
    setAccessibleDescription(tipOf(place));
    viewport()->update();
}

void TimelineWidget::walk(int lanes, int events) {
    EventPlace place;
    if (cursor_) {
        place.lane = std::clamp(cursor_->lane + lanes, 0, static_cast<int>(lanes_.size()) - 1);
        const std::vector<Timeline::Event>& all = lanes_[place.lane].events;
        // In another lane, the first event from the same time on.
        const auto next = std::ranges::lower_bound(all, eventOf(*cursor_).start, {}, &Timeline::Event::start);
        const int index = place.lane == cursor_->lane ? cursor_->index + events : static_cast<int>(next - all.begin());
        place.index = std::clamp(index, 0, static_cast<int>(all.size()) - 1);
    }
    moveCursor(place);
    emit picked(lanes_[place.lane].dispatch);
}

QString TimelineWidget::tipOf(EventPlace place) const {
    const Timeline::Event& event = eventOf(place);
    const Lane& lane = lanes_[place.lane];
    QString text = tr("%1 (%2): %3, from %4")
                       .arg(toQt(event.name), QCoreApplication::translate("Lanes", kindName(event.kind)),
                            secondsText(event.seconds), secondsText(event.start));
    if (!lane.dispatch.empty() && lane.events.size() > 1)
        text += tr(", call %1").arg(place.index + 1);
    return text;
}

QString TimelineWidget::tipAt(QPoint point) const {
    if (lanes_.empty())
        return {};
    if (const std::optional<EventPlace> place = layout().eventAt(point))
        return tipOf(*place);
    return tr("Wheel, + or −: zoom\nDrag, Shift+Left or Shift+Right: pan\nArrows: from event to event\n"
              "Double click or Enter: zoom to the event\n0: show all");
}

QByteArray TimelineWidget::exported(const QString& suffix) const {
    if (suffix == "csv") {
        std::vector<QStringList> table{{"kind", "name", "start_seconds", "seconds"}};
        for (const Lane& lane : lanes_)
            for (const Timeline::Event& event : lane.events)
                table.push_back({kindName(event.kind), toQt(event.name), QString::number(event.start, 'g', 12),
                                 QString::number(event.seconds, 'g', 12)});
        return toCsv(table);
    }
    const QSize size(std::max(900, viewport()->width()), 50 + (26 * static_cast<int>(lanes_.size())));
    return pictureFile(suffix, size, caption_,
                       [&](QPainter& painter) { LanePainter(lanes_, stretch_, size).paint(painter, caption_); });
}

void TimelineWidget::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    if (lanes_.empty()) {
        painter.setPen(colors().faint);
        painter.drawText(viewport()->rect().adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
        return;
    }
    // The keys have no tool tip, so the cursor's event is spelled out.
    layout().paint(painter, cursor_ && hasFocus() ? tipOf(*cursor_) : caption_, selected_, cursor_);
}

void TimelineWidget::resizeEvent(QResizeEvent* /*event*/) {
    setStretch(stretch_);
}

void TimelineWidget::wheelEvent(QWheelEvent* event) {
    const QPointF notches = QPointF(event->angleDelta()) / 120;
    if (event->position().x() < layout().area().left())
        QAbstractScrollArea::wheelEvent(event);
    else if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(notches.x()) > std::abs(notches.y()))
        setStretch({stretch_.start - ((notches.x() + notches.y()) * stretch_.seconds / 10), stretch_.seconds});
    else
        zoomAround(layout().timeAt(event->position().x()), std::pow(1.4, notches.y()));
}

void TimelineWidget::mousePressEvent(QMouseEvent* event) {
    grabbed_ = layout().timeAt(event->position().x());
    const int lane = layout().laneAt(event->pos());
    if (event->button() != Qt::LeftButton || lane < 0)
        return;
    selected_ = lane;
    cursor_ = layout().eventAt(event->pos());
    viewport()->update();
    emit picked(lanes_[lane].dispatch);
}

void TimelineWidget::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton)
        setStretch({stretch_.start + grabbed_ - layout().timeAt(event->position().x()), stretch_.seconds});
}

void TimelineWidget::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    if (cursor_)
        zoomToCursor();
    else
        showAll();
    grabbed_ = layout().timeAt(event->position().x());
}

void TimelineWidget::keyPressEvent(QKeyEvent* event) {
    if (lanes_.empty()) {
        event->ignore();
        return;
    }
    const int key = event->key();
    const int right = key == Qt::Key_Right ? 1 : -1;
    switch (key) {
    case Qt::Key_Left:
    case Qt::Key_Right:
        if (event->modifiers().testFlag(Qt::ShiftModifier))
            setStretch({stretch_.start + (right * stretch_.seconds / 4), stretch_.seconds});
        else
            walk(0, right);
        break;
    case Qt::Key_Up: walk(-1, 0); break;
    case Qt::Key_Down: walk(1, 0); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoom(2); break;
    case Qt::Key_Minus: zoom(0.5); break;
    case Qt::Key_0: showAll(); break;
    case Qt::Key_Return:
    case Qt::Key_Enter: zoomToCursor(); break;
    default: QAbstractScrollArea::keyPressEvent(event);
    }
}

bool TimelineWidget::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainTip(tipAt(help->pos())), viewport());
    return true;
}

} // namespace loopscope::views
