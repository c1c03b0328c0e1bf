// Dragging one row of an item view onto another. Qt's own drag and drop moves data between models; here a drop is a
// command, and the view says during the drag what it would do.
#pragma once

#include <QPersistentModelIndex>
#include <QPoint>

class QAbstractItemView;

namespace loopscope::views {

class RowDrag : public QObject {
    Q_OBJECT
public:
    /// Rows with Qt::ItemIsDragEnabled can be dragged. Escape gives up.
    explicit RowDrag(QAbstractItemView* view);

    /// The row under a drag, if there is one.
    QModelIndex target() const { return target_; }

signals:
    /// Both are invalid once the drag has ended.
    void moved(const QModelIndex& from, const QModelIndex& to);
    void dropped(const QModelIndex& from, const QModelIndex& to);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void end();

    QAbstractItemView* view_;
    QPersistentModelIndex source_;
    QPersistentModelIndex target_;
    QPoint pressed_;
    bool dragging_ = false;
};

} // namespace loopscope::views
