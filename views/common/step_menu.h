// The steps that could be tried on a loop. The menu opens at once; each step is then checked off the GUI thread, and
// one that is refused turns grey, with the reason beside it.
#pragma once

#include "document/draft.h"
#include "document/worker.h"

#include <QMenu>

namespace loopscope::views {

class Document;

class StepMenu : public QMenu {
    Q_OBJECT
public:
    /// Has no steps if the shown program lacks that loop. Unless it is a submenu, it deletes itself once closed.
    StepMenu(Document& document, const std::string& loop, QWidget* parent);

    bool isChecking() const { return checker_.isBusy(); }

private:
    void check(std::size_t index);

    Document& document_;
    VariantPtr variant_;
    std::vector<std::pair<Step, QAction*>> entries_;
    Worker checker_;
    bool closed_ = false;
};

} // namespace loopscope::views
