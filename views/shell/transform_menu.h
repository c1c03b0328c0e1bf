// An entry for each registered step, and for pinning a variant.
#pragma once

#include <QMenu>

class QToolBar;

namespace loopscope::views {

class Document;
class Selection;

class TransformMenu : public QMenu {
    Q_OBJECT
public:
    /// `commands` are the views' own ways to transform. The steps also go on `toolBar`.
    TransformMenu(Document& document, Selection& selection, const QList<QAction*>& commands, QToolBar& toolBar,
                  QWidget* window);
};

} // namespace loopscope::views
