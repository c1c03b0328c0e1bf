#include "monkey_hands.h"

#include <QApplication>
#include <QLineEdit>
#include <QTest>
#include <QWindow>

namespace loopscope::test {
namespace {

QWindow* windowOf(const QWidget* widget) {
    return widget != nullptr && widget->isVisible() ? widget->window()->windowHandle() : nullptr;
}

} // namespace

bool holdsPath(const QWidget* widget) {
    const auto* field = qobject_cast<const QLineEdit*>(widget);
    return field != nullptr && field->text().startsWith('/');
}

void Hands::mouse(int action, const Widget& widget, QPoint point, Qt::MouseButton button) {
    script_.then([=] {
        QWindow* window = windowOf(widget);
        const QPoint place = window != nullptr ? widget->mapTo(widget->window(), point) : QPoint();
        if (action == QTest::MouseRelease) {
            // The button has to come up somewhere, or Qt takes it for held.
            if (window == nullptr && QGuiApplication::mouseButtons().testFlag(button))
                window = QGuiApplication::topLevelWindows().value(0);
        } else if (window != nullptr && holdsPath(widget->window()->childAt(place))) {
            return;
        }
        if (window != nullptr)
            QTest::mouseEvent(static_cast<QTest::MouseAction>(action), window, button, {},
                              {std::clamp(place.x(), 1, std::max(1, window->width() - 1)),
                               std::clamp(place.y(), 0, std::max(0, window->height() - 1))});
    });
}

void Hands::click(const Widget& widget, QPoint point, Qt::MouseButton button) {
    mouse(QTest::MouseMove, widget, point, Qt::NoButton);
    mouse(QTest::MousePress, widget, point, button);
    mouse(QTest::MouseRelease, widget, point, button);
}

void Hands::doubleClick(const Widget& widget, QPoint point) {
    mouse(QTest::MouseDClick, widget, point, Qt::LeftButton);
}

void Hands::drag(const Widget& widget, QPoint from, QPoint to) {
    constexpr int stops = 4;
    mouse(QTest::MousePress, widget, from, Qt::LeftButton);
    for (int stop = 1; stop <= stops; ++stop)
        mouse(QTest::MouseMove, widget, from + (to - from) * stop / stops, Qt::NoButton);
    mouse(QTest::MouseRelease, widget, to, Qt::LeftButton);
}

void Hands::hover(const Widget& widget, QPoint point) {
    mouse(QTest::MouseMove, widget, point, Qt::NoButton);
    script_.then([=] {
        if (windowOf(widget) == nullptr)
            return;
        QHelpEvent help(QEvent::ToolTip, point, widget->mapToGlobal(point));
        QApplication::sendEvent(widget, &help);
    });
}

void Hands::wheel(const Widget& widget, QPoint point, int notches, Qt::KeyboardModifiers modifiers) {
    script_.then([=] {
        if (QWindow* window = windowOf(widget)) {
            QWheelEvent turn(widget->mapTo(widget->window(), point), widget->mapToGlobal(point), {},
                             {0, notches * QWheelEvent::DefaultDeltasPerStep}, {}, modifiers, Qt::NoScrollPhase, false);
            QApplication::sendEvent(window, &turn);
        }
    });
}

void Hands::focus(const Widget& widget) {
    script_.then([=, this] {
        if (windowOf(widget) == nullptr)
            return;
        focused_ = widget->window();
        // With no window manager, nothing else makes a window active.
        widget->activateWindow();
        if (!widget->isWindow())
            widget->setFocus();
    });
}

QWindow* Hands::keyWindow() const {
    if (QWidget* popup = QApplication::activePopupWidget())
        return windowOf(popup);
    return focused_ && !holdsPath(focused_->focusWidget()) ? windowOf(focused_) : nullptr;
}

void Hands::press(const QKeySequence& keys) {
    const QKeyCombination key = keys[0];
    for (const bool down : {true, false})
        script_.then([=, this] {
            const bool isSpace = key == QKeyCombination(Qt::Key_Space);
            if (QWindow* window = keyWindow())
                QTest::simulateEvent(window, down, key.key(), key.keyboardModifiers(), isSpace ? " " : "", false);
        });
}

void Hands::type(const QString& text) {
    for (const QChar letter : text)
        script_.then([=, this] {
            if (QWindow* window = keyWindow())
                QTest::simulateEvent(window, true, letter.toUpper().unicode(), {}, letter, false);
        });
}

} // namespace loopscope::test
