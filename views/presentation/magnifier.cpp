#include "presentation/magnifier.h"

#include "common/code_editor.h"
#include "common/theme.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QGraphicsProxyWidget>
#include <QScrollArea>
#include <QScrollBar>

namespace loopscope::views {
namespace {

bool isCutOff(CodeEditor* editor) {
    if (editor->lines() * editor->textHeight(0) > editor->viewport()->height())
        return true;
    // Its own scroll bar learns the width of a line only on painting it.
    int room = editor->viewport()->width();
    for (int margin = 0; margin < editor->margins(); ++margin)
        room -= editor->marginWidth(margin);
    const QFontMetrics metrics(codeFont());
    return std::ranges::any_of(editor->text().split('\n'),
                               [&](const QString& line) { return metrics.horizontalAdvance(line + "  ") > room; });
}

bool isCutOff(QScrollArea* area) {
    return area->verticalScrollBar()->maximum() > 0 || area->horizontalScrollBar()->maximum() > 0;
}

template <class... Parts>
bool cutsOff(const QWidget& whole) {
    const auto isCut = [](auto* part) { return part->isVisible() && isCutOff(part); };
    return (std::ranges::any_of(whole.findChildren<Parts*>(), isCut) || ...);
}

} // namespace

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
    for (const CodeEditor* editor : widget->findChildren<CodeEditor*>())
        connect(editor, &CodeEditor::textChanged, this, &Magnifier::fitSoon, Qt::UniqueConnection);
    for (const QScrollArea* area : widget->findChildren<QScrollArea*>())
        connect(area->verticalScrollBar(), &QScrollBar::rangeChanged, this, &Magnifier::fitSoon, Qt::UniqueConnection);
    fit();
}

void Magnifier::setZoom(const Zoom& zoom) {
    zoom_ = zoom;
    fit();
}

void Magnifier::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    fit();
}

bool Magnifier::eventFilter(QObject* watched, QEvent* event) {
    if (watched == holder_ && event->type() == QEvent::LayoutRequest)
        fitSoon();
    return QGraphicsView::eventFilter(watched, event);
}

void Magnifier::fitSoon() {
    if (!std::exchange(isDue_, true))
        QMetaObject::invokeMethod(this, &Magnifier::fit, Qt::QueuedConnection);
}

void Magnifier::fit() {
    constexpr double shrinking = 0.95;
    isDue_ = true;
    double zoom = zoom_.usual;
    scaleTo(zoom);
    while (zoom > zoom_.least && cutsOff<CodeEditor, QScrollArea>(*holder_)) {
        zoom = std::max(zoom_.least, zoom * shrinking);
        scaleTo(zoom);
    }
    scaleTo(zoom * zoom_.chosen);
    isDue_ = false;
}

void Magnifier::scaleTo(double wanted) {
    holder_->layout()->activate();
    const QSizeF room = viewport()->size().expandedTo({1, 1});
    const QSizeF least = holder_->minimumSizeHint().expandedTo({1, 1});
    const double zoom = std::min({wanted, room.width() / least.width(), room.height() / least.height()});
    holder_->graphicsProxyWidget()->setMinimumSize(least);
    holder_->resize((room / zoom).toSize());
    setSceneRect(holder_->rect());
    setTransform(QTransform::fromScale(zoom, zoom));
    // Now, or the layouts that this upsets would ask for another fit, without end.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
}

} // namespace loopscope::views
