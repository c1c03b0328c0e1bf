#include "caches/caches_view.h"

#include "caches/accesses_view.h"
#include "caches/iterations_view.h"
#include "caches/misses_view.h"
#include "caches/roofline_view.h"
#include "caches/why_view.h"
#include "common/note.h"
#include "document/cache_study.h"
#include "document/document.h"
#include "document/text.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QStackedWidget>
#include <QTabBar>

namespace loopscope::views {

CachesView::CachesView(Document& document, Selection& selection)
    : View(document, selection), bar_(new QTabBar), stack_(new QStackedWidget), cachesRow_(new QWidget),
      caches_(new QLineEdit), complaint_(new Note) {
    bar_->setObjectName("cacheTabs");
    bar_->setAccessibleName(tr("Views of the caches"));
    bar_->setDrawBase(false);
    bar_->setExpanding(false);
    addTool(bar_, true);
    caches_->setObjectName("typedCaches");
    caches_->setClearButtonEnabled(true);
    caches_->setToolTip(
        tr("Other caches than those in force, as size:ways:line for each level. Leave it empty for this "
           "machine's, or the chosen profile's."));
    complaint_->setObjectName("cachesComplaint");
    auto* label = new QLabel(tr("Caches (size:ways:line)"));
    label->setBuddy(caches_);
    auto* row = new QHBoxLayout(cachesRow_);
    row->setContentsMargins(8, 4, 8, 4);
    row->addWidget(label);
    row->addWidget(caches_, 1);
    addPart(cachesRow_);
    addPart(complaint_);
    addPart(stack_, true);
    add(tr("Misses"), {"misses", new MissesView(document, selection), true});
    add(tr("Why"), {"why", new WhyView(document, selection), true});
    add(tr("Accesses"), {"accesses", new AccessesView(document, selection)});
    add(tr("Iterations"), {"iterations", new IterationsView(document, selection)});
    add(tr("Roofline"), {"roofline", new RooflineView(document, selection), true});

    connect(bar_, &QTabBar::currentChanged, this, [this] {
        // Arrow keys on the bar go on through the tabs.
        const bool keepsFocus = bar_->hasFocus();
        follow();
        if (!keepsFocus)
            stack_->setFocus();
    });
    connect(caches_, &QLineEdit::editingFinished, this, &CachesView::takeCaches);
    connect(caches_, &QLineEdit::textChanged, this, [this](const QString& text) {
        if (text.isEmpty())
            takeCaches();
    });
    connect(&document.cacheStudy(), &CacheStudy::cachesChanged, this, &CachesView::follow);
    follow();
}

void CachesView::add(const QString& title, const Tab& tab) {
    tabs_.push_back(tab);
    bar_->addTab(title);
    stack_->addWidget(tab.view);
    addTool(tab.view->tools());
    tab.view->setAccessibleName(title);
    tab.view->focusProxy()->setAccessibleName(title);
}

void CachesView::follow() {
    const Tab& current = tabs_[bar_->currentIndex()];
    stack_->setCurrentWidget(current.view);
    stack_->setFocusProxy(current.view);
    for (const Tab& tab : tabs_)
        tab.view->tools()->setVisible(&tab == &current);
    CacheStudy& study = document_.cacheStudy();
    cachesRow_->setVisible(current.needsEveryStage);
    caches_->setPlaceholderText(study.caches().empty() ? tr("None are known. Type them, as in 32K:8:64,1M:16:64")
                                : study.matchesMachine()
                                    ? (study.machine().empty()
                                           ? tr("This machine's: %1")
                                           : tr("Those of %2: %1").replace("%2", toQt(study.machine())))
                                          .arg(toQt(cachesText(study.caches())))
                                    : tr("The profile's: %1").arg(toQt(cachesText(study.caches()))));
    study.setThorough(isVisible() && current.needsEveryStage);
}

void CachesView::takeCaches() {
    const QString text = caches_->text().trimmed();
    const Result<CacheHierarchy> typed = text.isEmpty() ? CacheHierarchy() : parseCaches(text.toStdString());
    complaint_->say(typed ? ""
                          : tr("%1 The figures are still those of the caches before.").arg(textOf(typed.failure())),
                    &Colors::error);
    if (typed)
        document_.cacheStudy().setTypedCaches(*typed);
}

void CachesView::start(const ViewRequest& request) {
    const auto tab = std::ranges::find(tabs_, request.argument.section(' ', 0, 0), &Tab::id);
    if (tab == tabs_.end())
        return;
    bar_->setCurrentIndex(static_cast<int>(tab - tabs_.begin()));
    tab->view->start({request.view, request.argument.section(' ', 1), request.device});
}

} // namespace loopscope::views
