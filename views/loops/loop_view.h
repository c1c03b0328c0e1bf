// The loop tree. Drag a loop to reorder it, drop it on a sibling to fuse them, or open its menu of steps.
#pragma once

#include "common/view.h"

class QTreeView;

namespace loopscope::views {

class LoopModel;
class Note;

class LoopView : public View {
    Q_OBJECT
public:
    LoopView(Document& document, Selection& selection);

    QTreeView& tree() const { return *tree_; }
    LoopModel& model() const { return *model_; }

protected:
    void restyle() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addMoves();
    void followDevice();
    /// Says what the outlined marks are, or why there are no loops.
    void explain();
    void openMenu(const QPoint& point);
    void point(const QModelIndex& index);
    void followSelection();

    LoopModel* model_;
    QTreeView* tree_;
    Note* hint_;
};

} // namespace loopscope::views
