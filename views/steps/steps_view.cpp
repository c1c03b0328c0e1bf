#include "steps/steps_view.h"

#include "common/note.h"
#include "document/document.h"
#include "document/files.h"
#include "document/text.h"
#include "steps/step_form.h"
#include "steps/step_input.h"
#include "steps/step_list.h"
#include "steps/step_model.h"
#include "steps/step_numbers.h"
#include "steps/suggestion_popup.h"
#include "sweep/default_values.h"
#include "tune/space.h"

#include <QBoxLayout>
#include <QMenu>
#include <QToolButton>

namespace loopscope::views {

StepsView::StepsView(Document& document, Selection& selection)
    : View(document, selection), model_(new StepModel(document)), list_(new StepList(document, *model_)),
      input_(new StepInput(document)) {
    auto* usage = new Note;
    auto* unread = new Note;
    unread->setObjectName("unread");
    auto* rule = new QWidget;
    rule->setFixedHeight(1);
    rule->setBackgroundRole(QPalette::Mid);
    rule->setAutoFillBackground(true);
    addPart(list_, true);
    addPart(unread);
    addPart(usage);
    addPart(rule);
    addPart(makeInputRow());
    model_->setParent(list_);
    addCommands();

    connect(input_, &StepInput::usageChanged, usage, [usage](const QString& text) { usage->say(text); });
    // The banner says so too, but gives way when a later step fails for want of the missing one.
    connect(&document.files(), &Files::changed, unread, [this, unread] {
        const QStringList lines = document_.files().unreadSteps();
        const QString heading = lines.size() == 1 ? tr("Left out of the file's steps:")
                                                  : tr("%1 left out of the file's steps. The first:").arg(lines.size());
        unread->say(lines.isEmpty() ? QString() : heading + '\n' + lines.first(), &Colors::warning);
        unread->setToolTip(plainTip(lines.join('\n')));
    });
    connect(&document, &Document::edited, this, &StepsView::followDocument);
    connect(&document, &Document::shown, this, &StepsView::followDocument);
    // The selection and not the current row, which Qt also sets when the list merely gets the focus.
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (!rows.isEmpty())
            document_.view(rows.first().top());
        followDocument();
    });
}

QWidget* StepsView::makeInputRow() {
    auto* row = new QWidget;
    row->setBackgroundRole(QPalette::Base);
    row->setAutoFillBackground(true);
    auto* suggest = new QAction(icon("suggest"), tr("Su&ggest"), this);
    suggest->setShortcut(QKeySequence("F3"));
    suggest->setToolTip(tr("The most promising next steps, with reasons (F3)"));
    addAction(suggest);
    connect(suggest, &QAction::triggered, this, [this, popup = new SuggestionPopup(document_, row)] {
        emit wanted(true);
        popup->open();
    });
    auto* button = new QToolButton;
    button->setObjectName("suggestButton");
    button->setDefaultAction(suggest);
    button->setAccessibleName(tr("Suggest next steps"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setAutoRaise(true);
    auto* parts = new QHBoxLayout(row);
    parts->setContentsMargins({});
    parts->setSpacing(0);
    parts->addWidget(input_, 1);
    parts->addWidget(button);
    return row;
}

void StepsView::addCommands() {
    const auto row = [this] { return document_.draft().viewedRow; };
    addTool("pin", tr("Pin to Compare"), {}, [this] { document_.setPinned(true); });
    stepActions_ = {
        addTool("edit", tr("Edit Step…"), QKeySequence("Ctrl+E"),
                [=, this] { StepForm::change(document_, row(), this); }),
        addTool("up", tr("Move Step Up"), QKeySequence("Ctrl+Up"), [this] { moveBy(-1); }),
        addTool("down", tr("Move Step Down"), QKeySequence("Ctrl+Down"), [this] { moveBy(1); }),
        addTool("delete", tr("Delete Step"), QKeySequence::Delete, [=, this] { document_.replaceStep(row(), {}); }),
    };
    list_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(list_, &QWidget::customContextMenuRequested, this, [this, tools = actions()](QPoint point) {
        QMenu* menu = sweepMenu();
        QAction* first = menu->actions().value(0);
        menu->insertActions(first, tools);
        menu->insertSeparator(first);
        menu->popup(list_->viewport()->mapToGlobal(point));
    });

    sweep_ = new QAction(icon("measure"), tr("Sweep the Step’s &Number"), this);
    sweep_->setShortcut(QKeySequence("Shift+F6"));
    addAction(sweep_);
    connect(sweep_, &QAction::triggered, this, [this] {
        QMenu* menu = sweepMenu();
        if (menu->actions().size() > 1) {
            menu->popup(list_->viewport()->mapToGlobal(list_->visualRect(list_->currentIndex()).bottomLeft()));
            return;
        }
        for (QAction* only : menu->actions())
            only->trigger();
        menu->deleteLater();
    });

    // With a shortcut for the whole window, it also shows in the Transform menu.
    auto* type = new QAction(tr("T&ype a Step"), this);
    type->setShortcut(QKeySequence("Ctrl+L"));
    addAction(type);
    connect(type, &QAction::triggered, this, [this] {
        emit wanted(true);
        input_->activateWindow();
        input_->setFocus();
    });
}

QMenu* StepsView::sweepMenu() {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const Step* step = model_->stepAt(document_.draft().viewedRow);
    const std::vector<StepNumber> numbers = step != nullptr ? numbersOf(*step) : std::vector<StepNumber>();
    const auto offer = [&](const QString& text, const std::vector<StepNumber>& swept) {
        menu->addAction(icon("measure"), plainLabel(text), this,
                        [this, steps = withRanges(document_, *step, swept)] { askForSweep(document_, steps); });
    };
    for (const StepNumber& number : numbers)
        offer(tr("Sweep %1").arg(toQt(tune::nameOf(*step, number.argument, number.index))), {number});
    if (numbers.size() == 2)
        offer(tr("Sweep Both, as a Heat Map"), numbers);
    return menu;
}

void StepsView::moveBy(int rows) {
    const int to = document_.draft().viewedRow + rows;
    if (model_->stepAt(to) == nullptr)
        return;
    document_.moveStep(to - rows, to);
    document_.view(to);
    followDocument();
}

void StepsView::followDocument() {
    const QModelIndex viewed = model_->index(document_.draft().viewedRow);
    if (!list_->selectionModel()->isSelected(viewed))
        list_->selectionModel()->setCurrentIndex(viewed, QItemSelectionModel::ClearAndSelect);
    for (QAction* action : stepActions_)
        action->setEnabled(viewed.row() > 0);
    const Step* step = model_->stepAt(viewed.row());
    sweep_->setEnabled(step != nullptr && !numbersOf(*step).empty());
}

} // namespace loopscope::views
