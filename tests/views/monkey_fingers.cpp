#include "monkey_fingers.h"

#include "connections/connections_dialog.h"
#include "monkey_sandbox.h"
#include "monkey_trail.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QSlider>

namespace loopscope::test {
namespace {

QString nameOf(const QWidget& widget) {
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    const QString own = QStringList{QString(widget.metaObject()->className()).section("::", -1), widget.objectName(),
                                    button != nullptr ? button->text() : "", widget.accessibleName()}
                            .join(' ')
                            .simplified();
    return (own.contains(' ') && !own.contains("qt_")) || widget.isWindow()
               ? own
               : own + " in " + nameOf(*widget.parentWidget());
}

void note(const QString& what, const QWidget& widget) {
    Trail::note("    " + what + ": " + nameOf(widget));
}

/// The visible windows beside the main one, in an order that does not rest on their addresses.
QWidgetList windowsBeside(const QWidget& window) {
    QWidgetList found = window.findChildren<QWidget*>();
    found.removeIf([](const QWidget* each) {
        return !each->isWindow() || !each->isVisible() || each->windowType() == Qt::ToolTip ||
               each->inherits("QDockWidget");
    });
    return found;
}

bool isControl(const QWidget* widget) {
    return std::ranges::any_of(
        std::array{"QAbstractButton", "QComboBox", "QAbstractSpinBox", "QSlider", "QLineEdit", "QTabBar"},
        [widget](const char* kind) { return widget->inherits(kind); });
}

/// It takes the mouse itself: a viewport, or a widget that draws all that it shows.
bool isSurface(const QWidget* widget) {
    const auto* area = qobject_cast<QAbstractScrollArea*>(widget->parentWidget());
    return area != nullptr ? area->viewport() == widget
                           : widget->focusPolicy() != Qt::NoFocus && !widget->inherits("QAbstractScrollArea");
}

} // namespace

bool Fingers::isAllowed(const QAction& action) const {
    const bool replaces = action.menuRole() == QAction::QuitRole || action.objectName().startsWith("language ");
    return action.isEnabled() && action.isVisible() && !action.isSeparator() && (mayReplaceWindow || !replaces);
}

QPoint Fingers::pointIn(const QWidget& widget) {
    // Lists and texts fill their room from the top left.
    const QRect room = widget.visibleRegion().boundingRect();
    const int part = dice_.chance(50) ? 3 : 1;
    return room.topLeft() + QPoint(dice_.below(room.width() / (part > 1 ? 2 : 1)), dice_.below(room.height() / part));
}

bool Fingers::answer(QWidget& window) {
    if (QWidget* popup = QApplication::activePopupWidget()) {
        const auto* list = popup->inherits("QAbstractItemView") ? static_cast<QAbstractItemView*>(popup)
                                                                : popup->findChild<QAbstractItemView*>();
        if (auto* menu = qobject_cast<QMenu*>(popup)) {
            chooseFrom(*menu);
        } else if (list != nullptr && dice_.chance(80)) {
            note("pick", *popup);
            for (int row = dice_.below(6); row > 0; --row)
                hands_.press(dice_.chance(70) ? Qt::Key_Down : Qt::Key_Up);
            hands_.press(Qt::Key_Return);
        } else {
            note("escape", *popup);
            hands_.press(Qt::Key_Escape);
        }
        return true;
    }
    const QWidgetList beside = windowsBeside(window);
    QWidget* modal = QApplication::activeModalWidget();
    if (modal == nullptr && (beside.isEmpty() || dice_.chance(30)))
        return false;
    QWidget* front = modal != nullptr ? modal : dice_.oneOf(beside);
    hands_.focus(front);
    const auto* buttons = front->findChild<QDialogButtonBox*>();
    if (auto* files = qobject_cast<QFileDialog*>(front)) {
        answerFileDialog(*files);
    } else if (qobject_cast<views::ConnectionsDialog*>(front) != nullptr || dice_.chance(10)) {
        // Nearly all in that dialog would connect.
        note("close", *front);
        script_.then([front = QPointer(front)] { front && front->close(); });
    } else if (buttons != nullptr && buttons->isVisible() && (front->inherits("QMessageBox") || dice_.chance(25))) {
        QAbstractButton* discard = buttons->button(QDialogButtonBox::Discard);
        operate(discard != nullptr && dice_.chance(60) ? *discard : *dice_.oneOf(buttons->buttons()));
    } else {
        poke(*front);
    }
    return true;
}

void Fingers::chooseFrom(QMenu& menu) {
    QList<QAction*> entries = menu.actions();
    entries.removeIf([this](const QAction* each) { return !isAllowed(*each); });
    if (entries.isEmpty() || dice_.chance(4)) {
        note("escape", menu);
        return hands_.press(Qt::Key_Escape);
    }
    QAction* entry = dice_.oneOf(entries);
    Trail::note("    choose: " + entry->text());
    script_.then([menu = QPointer(&menu), entry = QPointer(entry)] {
        if (menu && entry && !entry->menu())
            menu->setActiveAction(entry);
    });
    if (entry->menu() == nullptr)
        return hands_.press(Qt::Key_Return);
    hands_.click(&menu, menu.actionGeometry(entry).center());
    script_.then([this, inner = QPointer(entry->menu())] {
        if (inner && inner == QApplication::activePopupWidget())
            chooseFrom(*inner);
    });
}

void Fingers::answerFileDialog(QFileDialog& dialog) {
    QStringList endings;
    for (const auto& match : QRegularExpression(R"(\*(\.\w+))").globalMatch(dialog.selectedNameFilter()))
        endings << match.captured(1);
    QStringList names{"saved" + endings.value(0), "存 2" + endings.value(0)};
    if (dialog.fileMode() == QFileDialog::Directory) {
        names = {"."};
    } else if (dialog.acceptMode() == QFileDialog::AcceptOpen) {
        names = QDir(sandbox_.pathOf({})).entryList(QDir::Files);
        QStringList fitting = names;
        fitting.removeIf([&](const QString& name) { return !endings.contains('.' + QFileInfo(name).suffix()); });
        names = fitting.isEmpty() || dice_.chance(15) ? names : fitting;
    }
    // It gets no other input, as it could delete or overwrite any file of the user's.
    const QString name = dice_.chance(15) ? QString() : dice_.oneOf(names);
    Trail::note("    answer the file dialog: " + name);
    script_.then([dialog = QPointer<QDialog>(&dialog), path = name.isEmpty() ? name : sandbox_.pathOf(name)] {
        if (!dialog)
            return;
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
        path.isEmpty() ? dialog->reject() : dialog->accept();
    });
}

void Fingers::poke(QWidget& scope) {
    const bool wantsControl = dice_.chance(55);
    QWidgetList widgets = scope.findChildren<QWidget*>();
    widgets.removeIf([&](const QWidget* each) {
        return !each->isEnabled() || each->visibleRegion().isEmpty() || holdsPath(each) ||
               isControl(each->parentWidget()) ||
               (wantsControl ? !isControl(each) : isControl(each) || !isSurface(each));
    });
    if (widgets.isEmpty())
        fumble(scope);
    else if (wantsControl)
        operate(*dice_.oneOf(widgets));
    else
        fumble(*dice_.oneOf(widgets));
}

void Fingers::operate(QWidget& widget) {
    if (widget.inherits("QAbstractSpinBox") || widget.inherits("QLineEdit")) {
        const bool isNumber = !widget.inherits("QLineEdit") || dice_.chance(30);
        const QString text = isNumber ? QString::number(dice_.oneOf({0, 1, 2, 3, 4, 7, 16, 33})) : word();
        note("enter " + text, widget);
        hands_.focus(&widget);
        if (isNumber || dice_.chance(80))
            hands_.press(QKeySequence::SelectAll);
        hands_.type(text);
        hands_.press(dice_.oneOf({Qt::Key_Return, Qt::Key_Tab, Qt::Key_Up}));
    } else if (widget.inherits("QSlider")) {
        note("slide", widget);
        hands_.drag(&widget, pointIn(widget), pointIn(widget));
    } else {
        note("click", widget);
        // A check box takes no clicks beside its text.
        const QPoint start(std::min(10, widget.width() / 2), widget.height() / 2);
        hands_.click(&widget, widget.inherits("QTabBar") ? pointIn(widget) : start);
    }
}

void Fingers::fumble(QWidget& widget) {
    const QPoint point = pointIn(widget);
    const auto gesture = [&](int weight, const char* name, const std::function<void()>& act) {
        return Dice::Choice{weight, [&widget, point, name, act] {
                                note(QString("%1 at %2, %3").arg(name).arg(point.x()).arg(point.y()), widget);
                                act();
                            }};
    };
    dice_.doOneOf({gesture(4, "click", [&] { hands_.click(&widget, point); }),
                   gesture(2, "right-click", [&] { hands_.click(&widget, point, Qt::RightButton); }),
                   gesture(2, "double-click", [&] { hands_.doubleClick(&widget, point); }),
                   gesture(3, "drag", [&] { hands_.drag(&widget, point, pointIn(widget)); }),
                   gesture(2, "hover", [&] { hands_.hover(&widget, point); }),
                   gesture(1, "wheel",
                           [&] {
                               hands_.wheel(&widget, point, dice_.oneOf({-3, -1, 1, 3}),
                                            dice_.chance(30) ? Qt::ControlModifier : Qt::NoModifier);
                           }),
                   gesture(4, "keys", [&] {
                       hands_.focus(&widget);
                       pressKeys(1 + dice_.below(5));
                   })});
}

void Fingers::pressKeys(int count) {
    static const QStringList keys =
        QString("Up Up Down Down Down Left Right Right Home End PgUp PgDown Return Return Space Esc Tab Del Backspace "
                "F2 Ctrl+Up Ctrl+Down Ctrl+J Ctrl+E Ctrl+I Ctrl+A Ctrl+C Shift+Left Shift+Right + - 0 1 2 B T")
            .split(' ');
    script_.then([this, count] {
        // A key may have opened a menu or a dialog that must not get the rest.
        const QWidget* modal = QApplication::activeModalWidget();
        if (count == 0 || qobject_cast<QMenu*>(QApplication::activePopupWidget()) != nullptr ||
            qobject_cast<const QFileDialog*>(modal) != nullptr ||
            qobject_cast<const views::ConnectionsDialog*>(modal) != nullptr)
            return;
        const QString key = dice_.oneOf(keys);
        Trail::note("    press " + key);
        hands_.press(QKeySequence(key));
        pressKeys(count - 1);
    });
}

void Fingers::useMenus(QWidget& window) {
    auto* bar = window.findChild<QMenuBar*>();
    hands_.focus(&window);
    hands_.click(bar, bar->actionGeometry(dice_.oneOf(bar->actions())).center());
    script_.then([this] {
        if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget()))
            chooseFrom(*menu);
    });
}

void Fingers::useShortcut(QWidget& window) {
    QList<QKeySequence> shortcuts;
    for (const QAction* action : window.findChildren<QAction*>())
        if (isAllowed(*action) && !action->shortcut().isEmpty())
            shortcuts << action->shortcut();
    const QKeySequence keys = dice_.oneOf(shortcuts);
    Trail::note("    press " + keys.toString());
    hands_.focus(&window);
    hands_.press(keys);
}

void Fingers::dismissAll(const QWidget& window) {
    script_.then([this, &window] {
        QWidget* front = QApplication::activePopupWidget();
        front = front != nullptr ? front : QApplication::activeModalWidget();
        front = front != nullptr ? front : windowsBeside(window).value(0);
        if (front == nullptr)
            return;
        // A dialog may take a while to stop its work.
        script_.pause(1);
        dismissAll(window);
        const auto* box = qobject_cast<QMessageBox*>(front);
        if (QAbstractButton* discard = box != nullptr ? box->button(QMessageBox::Discard) : nullptr)
            discard->click();
        else
            front->close();
    });
}

} // namespace loopscope::test
