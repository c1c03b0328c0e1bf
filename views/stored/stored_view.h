// The measurements that the document's file holds, by device. They stay apart from all that is measured now.
#pragma once

#include "common/view.h"

namespace loopscope::views {

class FigureModel;
class FigureTableView;
class Note;

class StoredView : public View {
    Q_OBJECT
public:
    StoredView(Document& document, Selection& selection);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Note* caption_;
    FigureModel* model_;
    FigureTableView* table_;
};

} // namespace loopscope::views
