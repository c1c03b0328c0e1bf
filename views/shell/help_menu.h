// The manual, the steps and the program's version.
#pragma once

#include <QMenu>

namespace loopscope::views {

class Document;

class HelpMenu : public QMenu {
    Q_OBJECT
public:
    HelpMenu(Document& document, QWidget* window);
};

} // namespace loopscope::views
