#include "shell/view_menu.h"

#include "common/theme.h"
#include "document/document.h"
#include "document/selection.h"
#include "shell/language.h"
#include "shell/workspace.h"

#include <QActionGroup>
#include <QSettings>

namespace loopscope::views {

ViewMenu::ViewMenu(Document& document, Selection& selection, Workspace& workspace, QSettings& settings, QWidget* window)
    : QMenu(tr("&View"), window) {
    addAction(tr("&Previous Step"), QKeySequence("Alt+Left"), this,
              [&document] { document.view(document.draft().viewedRow - 1); });
    addAction(tr("&Next Step"), QKeySequence("Alt+Right"), this,
              [&document] { document.view(document.draft().viewedRow + 1); });
    addAction(tr("Next &Kind of Code"), QKeySequence("Ctrl+T"), this, [&selection] {
        const std::vector<Target> targets = Target::all();
        selection.setTarget(targets[(selection.target().index() + 1) % targets.size()]);
    });
    addSeparator();
    addMenu(tr("&Go To"))->addActions(workspace.focusActions());
    addMenu(tr("&Show"))->addActions(workspace.toggleActions());
    addAction(tr("&Reset Layout"), &workspace, &Workspace::resetLayout);
    addSeparator();
    auto* themes = new QActionGroup(this);
    for (const bool dark : {false, true}) {
        QAction* action =
            themes->addAction(addAction(dark ? tr("&Dark Theme") : tr("&Light Theme"), this, [&settings, dark] {
                applyTheme(dark);
                settings.setValue("dark", dark);
            }));
        action->setCheckable(true);
        action->setChecked(dark == isDarkTheme());
    }
    addLanguageMenu(*this, settings);
}

} // namespace loopscope::views
