#include "shell/edit_menu.h"

#include "common/theme.h"
#include "document/document.h"

#include <QApplication>
#include <QMenuBar>
#include <QToolBar>
#include <QUndoStack>

namespace loopscope::views {

EditMenu::EditMenu(Document& document, QToolBar& toolBar, QMenuBar* bar) : QMenu(tr("&Edit"), bar) {
    QAction* undo = document.undoStack().createUndoAction(this, tr("&Undo"));
    QAction* redo = document.undoStack().createRedoAction(this, tr("&Redo"));
    undo->setIcon(views::icon("undo"));
    redo->setIcon(views::icon("redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    addActions({undo, redo});
    for (QAction* action : {undo, redo})
        action->setPriority(QAction::LowPriority); // Only its icon.
    toolBar.addActions({undo, redo});
    toolBar.addSeparator();
    addSeparator();

    const auto forward = [&](const QString& text, QKeySequence::StandardKey keys, const char* slot) {
        const auto receiver = [slot]() -> QWidget* {
            QWidget* focused = QApplication::focusWidget();
            return focused != nullptr && focused->metaObject()->indexOfMethod(QByteArray(slot) + "()") >= 0 ? focused
                                                                                                            : nullptr;
        };
        QAction* action = addAction(text, keys, this, [=] {
            if (QWidget* widget = receiver())
                QMetaObject::invokeMethod(widget, slot);
        });
        connect(qApp, &QApplication::focusChanged, action, [=, this](QWidget*, QWidget* now) {
            if (now != nullptr && now != parentWidget() && qobject_cast<QMenu*>(now) == nullptr)
                action->setEnabled(receiver() != nullptr);
        });
    };
    forward(tr("Cu&t"), QKeySequence::Cut, "cut");
    forward(tr("&Copy"), QKeySequence::Copy, "copy");
    forward(tr("&Paste"), QKeySequence::Paste, "paste");
    forward(tr("Select &All"), QKeySequence::SelectAll, "selectAll");
}

} // namespace loopscope::views
