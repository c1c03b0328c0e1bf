#include "common/row_drag.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QMouseEvent>

namespace loopscope::views {

RowDrag::RowDrag(QAbstractItemView* view) : QObject(view), view_(view) {
    view->installEventFilter(this);
    view->viewport()->installEventFilter(this);
}

bool RowDrag::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress && dragging_ && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        end();
        return true;
    }
    const bool ofMouse = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseMove ||
                         event->type() == QEvent::MouseButtonRelease;
    if (!ofMouse || watched != view_->viewport())
        return false;

    const auto& mouse = *static_cast<QMouseEvent*>(event);
    const QModelIndex under = view_->indexAt(mouse.pos()).siblingAtColumn(0);
    if (event->type() == QEvent::MouseButtonPress) {
        end();
        if (mouse.button() == Qt::LeftButton && under.flags().testFlag(Qt::ItemIsDragEnabled))
            source_ = under;
        pressed_ = mouse.pos();
        return false;
    }
    if (event->type() == QEvent::MouseButtonRelease) {
        const QModelIndex from = source_;
        const bool dragged = dragging_;
        end();
        if (dragged && from.isValid() && under.isValid() && under != from)
            emit dropped(from, under);
        return dragged;
    }
    if (!source_.isValid() || !mouse.buttons().testFlag(Qt::LeftButton))
        return false;
    dragging_ = dragging_ || (mouse.pos() - pressed_).manhattanLength() >= QApplication::startDragDistance();
    if (dragging_) {
        target_ = under == source_ ? QModelIndex() : under;
        view_->viewport()->setCursor(Qt::ClosedHandCursor);
        view_->viewport()->update();
        emit moved(source_, target_);
    }
    return true;
}

void RowDrag::end() {
    source_ = target_ = QModelIndex();
    if (!std::exchange(dragging_, false))
        return;
    view_->viewport()->unsetCursor();
    view_->viewport()->update();
    emit moved({}, {});
}

} // namespace loopscope::views
