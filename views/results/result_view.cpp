#include "results/result_view.h"

#include "device/compute_api.h"
#include "document/document.h"
#include "document/text.h"

#include <QTabBar>

namespace loopscope::views {

ResultView::ResultView(Document& document, Selection& selection) : ListingView(document, selection) {
    auto* tabs = new QTabBar;
    tabs->setAccessibleName(tr("Kind of code"));
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    tabs->setUsesScrollButtons(false);
    for (const Target& target : Target::all()) {
        if (target.form != Target::Form::Source)
            tabs->addTab(target == Target::outline() ? tr("Loops") : tr("Assembly"));
        else
            tabs->addTab(target == Target::c() ? tr("C") : toQt(apiOf(target.kind).language));
    }
    addTool(tabs, true);
    connect(tabs, &QTabBar::currentChanged, this, [this](int tab) { selection_.setTarget(Target::all().at(tab)); });
    connect(&selection, &Selection::targetChanged, this, [this, tabs] {
        tabs->setCurrentIndex(selection_.target().index());
        emit wanted(true);
    });
    connect(&document, &Document::shown, this, [this] {
        const int row = document_.shownRow();
        present(document_.shownVariant(), row > 0 ? document_.replay().stages[row - 1].variant : nullptr);
    });
}

} // namespace loopscope::views
