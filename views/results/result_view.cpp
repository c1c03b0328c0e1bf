#include "results/result_view.h"

#include "document/document.h"

#include <QTabBar>

namespace loopscope::views {

ResultView::ResultView(Document& document, Selection& selection) : ListingView(document, selection) {
    auto* tabs = new QTabBar;
    tabs->setAccessibleName(tr("Kind of code"));
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    tabs->setUsesScrollButtons(false);
    // In the order of Target.
    for (const QString& name : {tr("Loops"), tr("C"), tr("OpenCL"), tr("GLSL"), tr("Assembly")})
        tabs->addTab(name);
    addTool(tabs, true);
    connect(tabs, &QTabBar::currentChanged, this, [this](int tab) { selection_.setTarget(static_cast<Target>(tab)); });
    connect(&selection, &Selection::targetChanged, this, [this, tabs] {
        tabs->setCurrentIndex(static_cast<int>(selection_.target()));
        emit wanted(true);
    });
    connect(&document, &Document::shown, this, [this] {
        const int row = document_.shownRow();
        present(document_.shownVariant(), row > 0 ? document_.replay().stages[row - 1].variant : nullptr);
    });
}

} // namespace loopscope::views
