#include "presentation/magnifier.h"

#include <QBoxLayout>
#include <QEvent>
#include <QGraphicsProxyWidget>

namespace loopscope::views {

Magnifier::Magnifier() : holder_(new QWidget) {
    setScene(new QGraphicsScene(this));
    setFrameShape(NoFrame);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRenderHints(QPainter::TextAntialiasing | QPainter::SmoothPixmapTransform);
    // At a fractional scale, partial updates leave seams.
    setViewportUpdateMode(FullViewportUpdate);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    (new QVBoxLayout(holder_))->setContentsMargins({});
    scene()->addWidget(holder_);
    holder_->installEventFilter(this);
}

void Magnifier::hold(QWidget* widget) {
    holder_->layout()->addWidget(widget);
    widget->show();
    fit();
}

void Magnifier::setZoom(double zoom) {
    zoom_ = zoom;
    fit();
}

void Magnifier::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    fit();
}

bool Magnifier::eventFilter(QObject* watched, QEvent* event) {
    if (watched == holder_ && event->type() == QEvent::LayoutRequest)
        QMetaObject::invokeMethod(this, &Magnifier::fit, Qt::QueuedConnection);
    return QGraphicsView::eventFilter(watched, event);
}

void Magnifier::fit() {
    holder_->layout()->activate();
    const QSizeF room = viewport()->size().expandedTo({1, 1});
    const QSizeF least = holder_->minimumSizeHint().expandedTo({1, 1});
    const double zoom = std::min({zoom_, room.width() / least.width(), room.height() / least.height()});
    holder_->graphicsProxyWidget()->setMinimumSize(least);
    holder_->resize((room / zoom).toSize());
    setSceneRect(holder_->rect());
    setTransform(QTransform::fromScale(zoom, zoom));
}

} // namespace loopscope::views
