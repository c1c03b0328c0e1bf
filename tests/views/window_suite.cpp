#include "window_suite.h"

#include "common/step_menu.h"
#include "loops/loop_model.h"
#include "loops/loop_view.h"
#include "results/result_view.h"
#include "source/source_view.h"
#include "steps/step_input.h"
#include "steps/step_model.h"

#include <QAbstractItemModelTester>
#include <QCompleter>
#include <QFileDialog>
#include <QSaveFile>
#include <QTimer>
#include <QTreeView>

namespace loopscope::test {

void WindowSuite::init() {
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    folder = std::make_unique<QTemporaryDir>();
    // Qt's file dialog keeps settings of its own.
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder->path());
    settings = std::make_unique<QSettings>(folder->filePath("settings.ini"), QSettings::IniFormat);
    launch();
}

void WindowSuite::cleanup() {
    window.reset();
    settings.reset();
    qDeleteAll(findChildren<QTimer*>());
}

void WindowSuite::launch(const QStringList& paths) {
    window.reset();
    window = std::make_unique<MainWindow>(*settings, paths);
    new QAbstractItemModelTester(&find<LoopModel>(), &find<LoopModel>());
    new QAbstractItemModelTester(&find<StepModel>(), &find<StepModel>());
    window->setWindowState(Qt::WindowNoState);
    window->resize(1440, 900);
    window->show();
    QVERIFY(QTest::qWaitForWindowActive(window.get()));
    settle();
}

void WindowSuite::openKernel(const QByteArray& source, const QByteArray& steps) {
    QFile::remove(folder->filePath("kernel.sched"));
    if (!steps.isEmpty())
        write("kernel.sched", steps);
    QVERIFY(document().files().openSource(write("kernel.c", source)));
    settle();
}

void WindowSuite::openMatmul(const QByteArray& steps) {
    QFile file("tests/cases/kernels/matmul.c");
    QVERIFY(file.open(QIODevice::ReadOnly));
    openKernel(file.readAll(), steps);
}

void WindowSuite::settle() {
    EVENTUALLY(!document().activity().isBusy());
    QApplication::processEvents();
    EVENTUALLY(!document().activity().isBusy());
    if (!measuring)
        document().measurements().stop();
}

CodeEditor& WindowSuite::source() const {
    return find<SourceView>().editor();
}

CodeEditor& WindowSuite::result() const {
    return find<ResultView>().editor();
}

QString WindowSuite::steps() const {
    return QString::fromStdString(document().draft().history.text()).trimmed().replace("\n", "; ");
}

QString WindowSuite::loops() const {
    const QTreeView& tree = find<LoopView>().tree();
    QStringList names;
    for (QModelIndex row = tree.model()->index(0, 0); row.isValid(); row = tree.indexBelow(row))
        names << QString::fromStdString(LoopModel::loopOf(row));
    return names.join(' ').simplified();
}

void WindowSuite::press(const QString& keys) {
    // With no window manager, nothing gives the focus back after a dialog.
    if (QApplication::activeModalWidget() == nullptr && QApplication::activePopupWidget() == nullptr) {
        window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(window.get()));
    }
    QWidget* focused = QApplication::focusWidget();
    QTest::keySequence(focused != nullptr ? focused : window.get(), QKeySequence(keys));
    settle();
}

void WindowSuite::typeStep(const QString& text) {
    press("Ctrl+L");
    auto& input = find<StepInput>();
    QVERIFY(input.hasFocus());
    QTest::keyClicks(&input, text);
    QWidget* popup = input.suggestions().popup();
    QTest::keyClick(popup->isVisible() ? popup : &input, Qt::Key_Return);
    settle();
}

void WindowSuite::choose(const QString& text) {
    const QList<QAction*> actions = window->findChildren<QAction*>();
    const auto found = std::ranges::find_if(actions, [&](QAction* each) { return each->text().remove('&') == text; });
    QVERIFY2(found != actions.end() && (*found)->isEnabled(), qPrintable(text));
    (*found)->trigger();
    settle();
}

void WindowSuite::moveMouse(QWidget* widget, QPoint point, Qt::MouseButtons buttons) {
    QMouseEvent move(QEvent::MouseMove, point, widget->mapToGlobal(point), Qt::NoButton, buttons, {});
    QApplication::sendEvent(widget, &move);
}

void WindowSuite::drag(QAbstractItemView& view, const QModelIndex& from, const QModelIndex& to) {
    const auto grip = [&](const QModelIndex& row) {
        return QPoint(view.visualRect(row).left() + 40, view.visualRect(row).top() + 10);
    };
    const QPoint target = grip(to);
    QTest::mousePress(view.viewport(), Qt::LeftButton, {}, grip(from));
    moveMouse(view.viewport(), target, Qt::LeftButton);
    QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, target);
}

QMenu* WindowSuite::contextMenu(QWidget* widget, QPoint point) {
    QContextMenuEvent click(QContextMenuEvent::Mouse, point, widget->mapToGlobal(point));
    QApplication::sendEvent(widget, &click);
    auto* menu = qobject_cast<StepMenu*>(QApplication::activePopupWidget());
    return menu != nullptr && QTest::qWaitFor([menu] { return !menu->isChecking(); }, patience) ? menu : nullptr;
}

void WindowSuite::onNextDialog(const std::function<void(QWidget*)>& act) {
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [timer, act] {
        if (QWidget* dialog = QApplication::activeModalWidget()) {
            timer->stop();
            act(dialog);
        }
    });
    timer->start(10);
}

void WindowSuite::answerWithFile(const QString& name) {
    onNextDialog([path = folder->filePath(name)](QWidget* dialog) {
        auto* field = dialog->findChild<QLineEdit*>("fileNameEdit");
        field->setText(path);
        QTest::keyClick(field, Qt::Key_Return);
    });
}

QString WindowSuite::write(const QString& name, const QByteArray& contents) const {
    QSaveFile file(folder->filePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) < 0 || !file.commit())
        qFatal("Cannot write %s", qPrintable(name));
    return file.fileName();
}

QByteArray WindowSuite::read(const QString& name) const {
    QFile file(folder->filePath(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace loopscope::test
