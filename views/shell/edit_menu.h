// Undo and redo for the document, and the clipboard's commands for whichever widget has the focus.
#pragma once

#include <QMenu>

class QMenuBar;
class QToolBar;

namespace loopscope::views {

class Document;

class EditMenu : public QMenu {
    Q_OBJECT
public:
    /// Undo and redo also go on `toolBar`.
    EditMenu(Document& document, QToolBar& toolBar, QMenuBar* bar);
};

} // namespace loopscope::views
