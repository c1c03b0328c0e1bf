// What is on show: the step, the kind of code, the docks, the theme and the language.
#pragma once

#include <QMenu>

class QSettings;

namespace loopscope::views {

class Document;
class Selection;
class Workspace;

class ViewMenu : public QMenu {
    Q_OBJECT
public:
    ViewMenu(Document& document, Selection& selection, Workspace& workspace, QSettings& settings, QWidget* window);
};

} // namespace loopscope::views
