#include "shell/transform_menu.h"

#include "common/theme.h"
#include "document/document.h"
#include "document/selection.h"
#include "document/text.h"
#include "ir/opencl_origin.h"
#include "steps/step_form.h"

#include <QActionGroup>
#include <QToolBar>
#include <QToolButton>

namespace loopscope::views {
namespace {

constexpr std::size_t classicSteps = 5;

} // namespace

TransformMenu::TransformMenu(Document& document, Selection& selection, const QList<QAction*>& commands,
                             QToolBar& toolBar, QWidget* window)
    : QMenu(tr("&Transform"), window) {
    auto* more = new QMenu(this);
    auto* steps = new QActionGroup(this);
    steps->setExclusive(false);
    for (std::size_t index = 0; const StepDescription* step : stepDescriptions()) {
        QAction* action = steps->addAction(stepIcon(step->name), textOf(step->title) + "…");
        action->setObjectName("step " + toQt(step->name));
        action->setIconText(textOf(step->title));
        action->setToolTip(plainTip(toQt(step->usage()) + '\n' + textOf(step->help)));
        connect(action, &QAction::triggered, this,
                [&document, &selection, step, window] { StepForm::add(document, *step, selection.loop(), window); });
        if (index == classicSteps)
            addSeparator();
        addAction(action);
        if (index++ >= classicSteps) {
            more->addAction(action);
            continue;
        }
        action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(index)));
        toolBar.addAction(action);
    }
    auto* moreButton = new QToolButton;
    moreButton->setText(tr("More"));
    moreButton->setAccessibleName(tr("More steps"));
    moreButton->setMenu(more);
    moreButton->setPopupMode(QToolButton::InstantPopup);
    toolBar.addWidget(moreButton);
    for (QMenu* each : std::initializer_list<QMenu*>{this, more})
        each->setToolTipsVisible(true);
    connect(&document, &Document::shown, steps, [&document, steps, moreButton] {
        steps->setEnabled(document.program() != nullptr && !document.sourceFailure() &&
                          !isUnlifted(*document.kernel()));
        moreButton->setEnabled(steps->isEnabled());
    });

    addSeparator();
    addActions(commands);
    addAction(views::icon("pin"), tr("&Pin to Compare"), QKeySequence("Ctrl+P"), this,
              [&document] { document.setPinned(true); });
    QAction* unpin =
        addAction(tr("&Unpin"), QKeySequence("Ctrl+Shift+P"), this, [&document] { document.setPinned(false); });
    connect(&document, &Document::edited, unpin,
            [&document, unpin] { unpin->setEnabled(document.draft().pin.has_value()); });
}

} // namespace loopscope::views
