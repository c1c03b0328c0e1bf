#include "common/step_menu.h"

#include "common/theme.h"
#include "document/advisor.h"
#include "document/document.h"
#include "document/text.h"
#include "transform/schedule.h"

#include <QScreen>
#include <QThread>
#include <QTimer>

namespace loopscope::views {
namespace {

/// A menu cannot wrap its lines, and taller ones would move entries from under the pointer, so it grows sideways.
void markRefused(QAction& action, const QString& message) {
    auto* menu = qobject_cast<QMenu*>(action.parent());
    const QRect screen = menu->screen()->availableGeometry();
    // The entry names the step already, and its grey says that it is refused.
    // A translation has these two pieces as its refusals have them.
    const QString reason =
        QString(message).remove(StepMenu::tr("\"%1\" ").arg(action.text())).remove(StepMenu::tr("is refused: "));
    const QString start = action.text() + "  —  ";
    constexpr int iconAndShortcutWidth = 180;
    const int room = screen.width() - iconAndShortcutWidth - menu->fontMetrics().horizontalAdvance(start);
    action.setEnabled(false);
    action.setToolTip(plainTip(message));
    // A reason ends with what stands in the way, so on a narrow screen it is the middle that goes.
    action.setText(start + plainLabel(menu->fontMetrics().elidedText(reason, Qt::ElideMiddle, room)));
    if (menu->isVisible() && menu->geometry().right() > screen.right())
        menu->move(std::max(screen.left(), screen.right() + 1 - menu->width()), menu->y());
}

} // namespace

StepMenu::StepMenu(Document& document, const std::string& loop, QWidget* parent)
    : QMenu(parent), document_(document), variant_(document.shownVariant()) {
    setToolTipsVisible(true);
    setAccessibleName(tr("Steps for loop %1").arg(toQt(loop)));
    if (qobject_cast<QMenu*>(parent) == nullptr)
        connect(this, &QMenu::aboutToHide, this, [this] {
            closed_ = true;
            // The chosen entry acts after this, and may run a dialog's event loop, in which the menu must not go. Nor
            // during a check, as deleting the worker would wait for it.
            auto* retry = new QTimer(this);
            connect(retry, &QTimer::timeout, this, [this, depth = thread()->loopLevel()] {
                if (!isChecking() && thread()->loopLevel() <= depth)
                    deleteLater();
            });
            retry->start(50);
        });
    if (variant_ == nullptr || document.sourceFailure() || !findLoop(variant_->program.body, loop))
        return;
    const std::vector<Step> steps = stepsFor(variant_->program, loop);
    std::map<const StepDescription*, QMenu*> groups;
    for (const Step& step : steps) {
        // A step that is offered for every array would swamp the others.
        QMenu*& menu = groups[step.description];
        const QIcon sign = stepIcon(step.description->name);
        if (menu == nullptr) {
            const bool many = std::ranges::count(steps, step.description, &Step::description) > 2;
            menu = many ? addMenu(sign, toQt(step.description->name)) : this;
            menu->setToolTipsVisible(true);
        }
        QAction* action =
            menu->addAction(sign, toQt(step.text()), this, [this, step] { document_.advisor().propose({step}); });
        action->setToolTip(plainTip(textOf(step.description->help)));
        entries_.emplace_back(step, action);
    }
    connect(this, &QMenu::aboutToShow, this, [this] { check(0); }, Qt::SingleShotConnection);
}

void StepMenu::check(std::size_t index) {
    if (closed_ || index == entries_.size())
        return;
    checker_.run([&programs = document_.programs(), variant = variant_,
                  step = entries_[index].first](const std::stop_token&) { return programs.after(variant, step); },
                 [this, index](const Result<VariantPtr>& outcome) {
                     if (!outcome)
                         markRefused(*entries_[index].second, textOf(outcome.failure().message));
                     check(index + 1);
                 });
}

} // namespace loopscope::views
