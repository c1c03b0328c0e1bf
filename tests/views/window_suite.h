// The base of suites that drive the real window, with the real engine, as a user would. Each test gets a new window on
// the first example, with settings and a folder of its own, and with the item models under Qt's tester.
#pragma once

#include "common/code_editor.h"
#include "document/files.h"
#include "document/measurements.h"
#include "shell/banner.h"
#include "shell/main_window.h"
#include "support/suite.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

class QAbstractItemView;
class QMenu;

namespace loopscope::test {

using namespace views;

/// In milliseconds: long enough for a busy machine and the sanitizers.
constexpr int patience = 120'000;

#define EVENTUALLY(condition)                                                                                          \
    QVERIFY2(QTest::qWaitFor([&] { return bool(condition); }, loopscope::test::patience), #condition)

class WindowSuite : public QObject {
    Q_OBJECT

private slots:
    void init();
    void cleanup();

protected:
    /// Replaces the window by a new one with the same settings.
    void launch(const QStringList& paths = {});
    /// Opens a new file with this source, and steps beside it if there are any.
    void openKernel(const QByteArray& source, const QByteArray& steps = {});
    void openMatmul(const QByteArray& steps = {});
    /// Until the window has been redrawn after the last edit. Measuring is stopped unless `measuring` is set.
    void settle();

    Document& document() const { return window->document(); }
    template <class Widget>
    Widget& find(const QString& name = {}) const {
        auto* found = window->findChild<Widget*>(name);
        if (found == nullptr)
            qFatal("The window has no such widget: %s", qPrintable(name));
        return *found;
    }
    CodeEditor& source() const;
    CodeEditor& result() const;
    /// The history as it would be saved, with "; " for line ends.
    QString steps() const;
    /// The loops in the tree, from top to bottom.
    QString loops() const;

    /// Presses keys as if on the keyboard, so that shortcuts work.
    void press(const QString& keys);
    void typeStep(const QString& text);
    /// Triggers the action of the menus or views with that text, without its ampersand.
    void choose(const QString& text);
    static void moveMouse(QWidget* widget, QPoint point, Qt::MouseButtons buttons = {});
    static void drag(QAbstractItemView& view, const QModelIndex& from, const QModelIndex& to);
    /// Right-clicks, and gives the menu once its steps have been checked.
    static QMenu* contextMenu(QWidget* widget, QPoint point);
    /// Has `act` deal with the next modal dialog.
    void onNextDialog(const std::function<void(QWidget*)>& act);
    /// Answers the next file dialog with this file of the test's folder.
    void answerWithFile(const QString& name);

    QString write(const QString& name, const QByteArray& contents) const;
    QByteArray read(const QString& name) const;

    bool measuring = false;
    std::unique_ptr<QTemporaryDir> folder;
    std::unique_ptr<QSettings> settings;
    std::unique_ptr<MainWindow> window;
};

} // namespace loopscope::test
