// The monkey's mouse and keyboard. Input goes to windows and not to widgets, so Qt decides who gets it, with shortcuts,
// popups and modality. Each call adds moves to the script, which do nothing if their widget has gone by then.
#pragma once

#include "monkey_script.h"

#include <QPointer>
#include <QWidget>

namespace loopscope::test {

class Hands {
public:
    using Widget = QPointer<QWidget>;

    explicit Hands(Script& script) : script_(script) {}

    void click(const Widget& widget, QPoint point, Qt::MouseButton button = Qt::LeftButton);
    void doubleClick(const Widget& widget, QPoint point);
    void drag(const Widget& widget, QPoint from, QPoint to);
    /// With the tool tip.
    void hover(const Widget& widget, QPoint point);
    void wheel(const Widget& widget, QPoint point, int notches, Qt::KeyboardModifiers modifiers);

    /// Keys go to a popup, or else to the window that was last given the focus, while no dialog blocks it.
    void focus(const Widget& widget);
    void press(const QKeySequence& keys);
    void type(const QString& text);

private:
    void mouse(int action, const Widget& widget, QPoint point, Qt::MouseButton button);
    QWindow* keyWindow() const;

    Script& script_;
    Widget focused_;
};

/// A field with a path decides where files go, so it gets no input by chance.
bool holdsPath(const QWidget* widget);

} // namespace loopscope::test
