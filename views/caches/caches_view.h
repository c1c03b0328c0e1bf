// The page that explains times by the caches. Each of its tabs is a view of its own.
#pragma once

#include "common/view.h"

class QLineEdit;
class QStackedWidget;
class QTabBar;

namespace loopscope::views {

class Note;

class CachesView : public View {
    Q_OBJECT
public:
    CachesView(Document& document, Selection& selection);

    /// The argument's first word names a tab: misses, why, accesses, iterations or roofline. The rest is for that view.
    void start(const ViewRequest& request) override;

protected:
    void showEvent(QShowEvent* /*event*/) override { follow(); }
    void hideEvent(QHideEvent* /*event*/) override { follow(); }

private:
    struct Tab {
        QString id;
        View* view = nullptr;
        bool needsEveryStage = false;
    };
    void add(const QString& title, const Tab& tab);
    void follow();
    void takeCaches();

    std::vector<Tab> tabs_;
    QTabBar* bar_;
    QStackedWidget* stack_;
    QWidget* cachesRow_;
    QLineEdit* caches_;
    Note* complaint_;
};

} // namespace loopscope::views
