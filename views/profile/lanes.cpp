#include "profile/lanes.h"

#include "common/theme.h"
#include "document/text.h"

#include <QCoreApplication>
#include <QPainter>

#include <cmath>

namespace loopscope::views {
namespace {

constexpr int margin = 8;

struct Words {
    Q_DECLARE_TR_FUNCTIONS(Lanes)
};

/// The first that ends at that time or later. A queue runs in order, so the ends rise as the starts do.
int firstFrom(const Lane& lane, double time) {
    const auto end = [](const Timeline::Event& event) { return event.start + event.seconds; };
    return static_cast<int>(std::ranges::lower_bound(lane.events, time, {}, end) - lane.events.begin());
}

/// With as many digits as tell it from its neighbours.
QString tickText(double time, double step, double last) {
    const int thousands = std::clamp(static_cast<int>(std::ceil(-std::log10(last) / 3)), 0, 3);
    const double scale = std::pow(1000, thousands);
    const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step * scale) - 1e-9)));
    const QStringList forms{Words::tr("%1 s"), Words::tr("%1 ms"), Words::tr("%1 µs"), Words::tr("%1 ns")};
    return time == 0 ? "0" : forms[thousands].arg(time * scale, 0, 'f', decimals);
}

} // namespace

std::vector<Lane> lanesOf(const Timeline& timeline, const std::map<std::string, QColor>& dispatchColors) {
    std::vector<Timeline::Event> events = timeline.events;
    std::ranges::stable_sort(events, {}, &Timeline::Event::start);
    std::vector<Lane> lanes{{.label = Words::tr("upload"), .color = colors().faint}};
    Lane downloads{.label = Words::tr("download"), .color = colors().faint};
    std::map<std::string, std::size_t> places;
    for (const Timeline::Event& event : events) {
        if (event.kind == Timeline::Event::Kind::Upload) {
            lanes.front().events.push_back(event);
        } else if (event.kind == Timeline::Event::Kind::Download) {
            downloads.events.push_back(event);
        } else {
            const auto [place, isNew] = places.emplace(event.name, lanes.size());
            const auto color = dispatchColors.find(event.name);
            if (isNew)
                lanes.push_back(
                    {toQt(event.name), event.name, color != dispatchColors.end() ? color->second : colors().accent});
            lanes[place->second].events.push_back(event);
        }
    }
    lanes.push_back(downloads);
    std::erase_if(lanes, [](const Lane& lane) { return lane.events.empty(); });
    return lanes;
}

LanePainter::LanePainter(const std::vector<Lane>& lanes, Stretch stretch, QSize size, int scrolled)
    : lanes_(lanes), stretch_(stretch), size_(size), scrolled_(scrolled), metrics_(smallFont()),
      line_(metrics_.height() + 2) {
    int labelWidth = 0;
    for (const Lane& lane : lanes)
        labelWidth = std::max(labelWidth, metrics_.horizontalAdvance(lane.label) + 2);
    const int left = std::min(labelWidth, 170) + (2 * margin);
    const int top = (2 * line_) + 6;
    area_ = QRect(left, top, std::max(10, size.width() - left - margin), std::max(line_, size.height() - top - 2));
    laneHeight_ = std::clamp(area_.height() / std::max(1, static_cast<int>(lanes.size())), line_ - 2, line_ + 12);
}

int LanePainter::overflow() const {
    return std::max(0, (laneHeight_ * static_cast<int>(lanes_.size())) - area_.height());
}

QRect LanePainter::laneRect(int lane) const {
    return {0, area_.top() + (lane * laneHeight_) - scrolled_, size_.width(), laneHeight_};
}

int LanePainter::xOf(double time) const {
    return area_.left() + qRound(std::clamp((time - stretch_.start) / stretch_.seconds, -0.1, 1.1) * area_.width());
}

double LanePainter::timeAt(double x) const {
    return stretch_.start + ((x - area_.left()) / area_.width() * stretch_.seconds);
}

QRect LanePainter::eventRect(EventPlace place) const {
    const Timeline::Event& event = lanes_[place.lane].events[place.index];
    const int left = xOf(event.start);
    return {left, laneRect(place.lane).top() + 2, std::max(1, xOf(event.start + event.seconds) - left),
            laneHeight_ - 4};
}

int LanePainter::laneAt(QPoint point) const {
    const int lane = (point.y() - area_.top() + scrolled_) / laneHeight_;
    return point.y() >= area_.top() && lane < std::ssize(lanes_) ? lane : -1;
}

std::optional<EventPlace> LanePainter::eventAt(QPoint point) const {
    const int lane = laneAt(point);
    if (lane < 0 || point.x() < area_.left())
        return {};
    const std::vector<Timeline::Event>& events = lanes_[lane].events;
    const double time = timeAt(point.x());
    const int next = firstFrom(lanes_[lane], time);
    constexpr int slack = 4;
    double nearest = timeAt(point.x() + slack) - time;
    std::optional<EventPlace> found;
    for (int index = std::max(0, next - 1); index <= next && index < std::ssize(events); ++index) {
        const double distance =
            std::max(events[index].start - time, time - events[index].start - events[index].seconds);
        if (distance <= nearest) {
            nearest = distance;
            found = {lane, index};
        }
    }
    return found;
}

void LanePainter::paint(QPainter& painter, const QString& caption, int selectedLane,
                        std::optional<EventPlace> cursor) const {
    const Colors& theme = colors();
    painter.fillRect(QRect({}, size_), theme.base);
    painter.setFont(smallFont());
    painter.setPen(theme.text);
    const QRect title(margin, 3, size_.width() - (2 * margin), line_);
    painter.drawText(title, Qt::AlignVCenter, metrics_.elidedText(caption, Qt::ElideRight, title.width()));
    const QRect body(0, area_.top(), size_.width(), area_.height());
    if (selectedLane >= 0)
        painter.fillRect(laneRect(selectedLane) & body, theme.tint(theme.selection, 0.6F));
    paintAxis(painter);
    for (int lane = 0; lane < std::ssize(lanes_); ++lane) {
        if (!laneRect(lane).intersects(body))
            continue;
        const QRect label(margin, laneRect(lane).top(), area_.left() - (2 * margin), laneHeight_);
        painter.setClipRect(body);
        painter.setPen(lanes_[lane].dispatch.empty() ? theme.faint : theme.text);
        painter.drawText(label, Qt::AlignVCenter | Qt::AlignRight,
                         metrics_.elidedText(lanes_[lane].label, Qt::ElideMiddle, label.width()));
        paintEvents(painter, lane);
    }
    if (cursor) {
        painter.setClipRect(area_.adjusted(-2, 0, 2, 0));
        painter.setPen(theme.text);
        painter.drawRect(eventRect(*cursor).adjusted(-2, -2, 1, 1));
    }
    painter.setClipping(false);
}

void LanePainter::paintAxis(QPainter& painter) const {
    const Colors& theme = colors();
    const double least = stretch_.seconds * 90 / area_.width();
    const double decade = std::pow(10, std::floor(std::log10(least)));
    const double step = decade * (least <= 2 * decade ? 2 : (least <= 5 * decade ? 5 : 10));
    const double last = stretch_.start + stretch_.seconds;
    const int bottom = std::min(area_.bottom(), laneRect(static_cast<int>(lanes_.size())).top());
    for (auto tick = std::llround(std::ceil(stretch_.start / step)); static_cast<double>(tick) * step <= last; ++tick) {
        const double time = static_cast<double>(tick) * step;
        const int x = xOf(time);
        painter.setPen(theme.tint(theme.line, 0.7F));
        painter.drawLine(x, area_.top() - 3, x, bottom);
        const QString text = tickText(time, step, last);
        const int width = metrics_.horizontalAdvance(text) + 2;
        painter.setPen(theme.faint);
        painter.drawText(
            QRect(std::min(x - (width / 2), size_.width() - width - 2), area_.top() - line_ - 2, width, line_),
            Qt::AlignCenter, text);
    }
}

void LanePainter::paintEvents(QPainter& painter, int lane) const {
    const Colors& theme = colors();
    const Lane& data = lanes_[lane];
    int painted = area_.left() - 1;
    for (int index = firstFrom(data, stretch_.start);
         index < std::ssize(data.events) && data.events[index].start <= stretch_.start + stretch_.seconds; ++index) {
        const QRect rect = eventRect({lane, index}) & area_.adjusted(0, 0, 1, 0);
        if (rect.isEmpty() || rect.right() <= painted)
            continue;
        painted = rect.right();
        painter.fillRect(rect, data.color);
        if (rect.width() < 4)
            continue;
        painter.fillRect(rect.adjusted(1, 1, -1, -1), theme.tint(data.color, 0.45F));
        if (rect.width() < 20)
            continue;
        const Timeline::Event& event = data.events[index];
        const QString text = data.dispatch.empty() ? toQt(event.name) : secondsText(event.seconds);
        painter.setPen(theme.text);
        if (metrics_.horizontalAdvance(text) + 4 <= rect.width())
            painter.drawText(rect.adjusted(0, -2, 0, 2), Qt::AlignCenter, text);
    }
}

} // namespace loopscope::views
