// The part of Monkey that chooses an action. Those here know the window, and keep it busy with kernels that can be
// measured, which blind input alone would soon destroy.
#include "document/advisor.h"
#include "monkey.h"

#include "common/code_editor.h"
#include "common/view.h"
#include "document/files.h"
#include "document/text.h"
#include "monkey_processes.h"
#include "monkey_words.h"
#include "shell/options_dialog.h"
#include "shell/registry.h"
#include "shell/run_bar.h"
#include "shell/status_bar.h"
#include "shell/workspace.h"
#include "source/source_view.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QSpinBox>
#include <QTabBar>

#include <csignal>

namespace loopscope::test {

using namespace views;

namespace {

template <class Widget>
QList<Widget*> usableIn(const QWidget& scope) {
    QList<Widget*> found = scope.findChildren<Widget*>();
    found.removeIf([](const Widget* each) { return !each->isVisible() || !each->isEnabled(); });
    return found;
}

QStringList commandKeys() {
    QStringList keys;
    for (const ViewEntry& entry : viewEntries())
        if (!entry.command.isEmpty())
            keys << entry.keys;
    return keys;
}

void goTo(CodeEditor* editor, qsizetype position) {
    if (editor != nullptr)
        editor->SendScintilla(QsciScintilla::SCI_GOTOPOS, static_cast<unsigned long>(position));
}

/// Null while a presentation has it.
QPointer<CodeEditor> sourceEditorOf(const QWidget& window) {
    const auto* view = window.findChild<SourceView*>();
    return view != nullptr ? &view->editor() : nullptr;
}

void detail(const QString& text) {
    Trail::note("    " + text);
}

} // namespace

void Monkey::act() {
    const auto action = [this](int weight, const char* name, const std::function<void()>& take) {
        return Dice::Choice{weight, [this, name, take] {
                                ++tally_[name];
                                Trail::note(QString("%1 %2").arg(actions_).arg(name));
                                take();
                            }};
    };
    const bool isBlocked = QApplication::activePopupWidget() != nullptr || QApplication::activeModalWidget() != nullptr;
    if (dice_.chance(2))
        return action(1, "kill", [this] { kill(); }).act();
    if (isBlocked && dice_.chance(8))
        return action(1, "wait", [this] { wait(); }).act();
    if (fingers_.answer(window())) {
        ++tally_["answer"];
        return;
    }
    const bool isBroken = document().sourceFailure().has_value();
    // A change of conditions proves most where there are figures for it to outdate.
    const int ofChange = window().findChild<StatusBar*>()->summary().contains("±") ? 16 : 4;
    const auto press = [this](std::initializer_list<const char*> keys) { pressInWindow(dice_.oneOf(keys)); };
    dice_.doOneOf({
        action(60, "poke a view", [this] { pokeView(); }),
        action(12, "poke", [this] { fingers_.poke(window()); }),
        action(20, "menu", [this] { fingers_.useMenus(window()); }),
        action(12, "shortcut", [this] { fingers_.useShortcut(window()); }),
        action(20, "step", [this] { enterStep(); }),
        action(isBroken ? 60 : 8, "source", [this] { editSource(); }),
        action(10, "undo", [&] { press({"Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"}); }),
        action(6, "history", [&] { press({"Alt+Left", "Alt+Right", "Ctrl+P", "Alt+Return", "Alt+Shift+Return"}); }),
        action(3, "stop or go on", [&] { press({"Shift+F5", "F5"}); }),
        action(8, "size", [this] { changeSize(); }),
        action(ofChange, "options", [this] { changeOptions(); }),
        action(ofChange / 2, "device", [this] { tickDevice(); }),
        action(8, "page", [this] { startPage(); }),
        action(3, "outdate a page", [this] { outdatePage(); }),
        action(3, "file", [this] { openFile(); }),
        action(20, "wait", [this] { wait(); }),
        action(1, "kill and watch", [this] { killAndWatch(); }),
    });
}

void Monkey::pressInWindow(const QString& keys) {
    detail("press " + keys);
    hands_.focus(&window());
    hands_.press(QKeySequence(keys));
}

void Monkey::pokeView() {
    const QList<View*> views = usableIn<View>(window());
    if (views.isEmpty())
        return fingers_.poke(window());
    // Its dock has its tools.
    fingers_.poke(*dice_.oneOf(views)->parentWidget());
}

void Monkey::enterStep() {
    const QString step = anyStep(document().program(), dice_);
    pressInWindow("Ctrl+L");
    detail("type " + step);
    hands_.press(QKeySequence::SelectAll);
    hands_.type(step);
    hands_.press(Qt::Key_Return);
}

void Monkey::editSource() {
    const bool pastes = dice_.chance(document().sourceFailure() ? 70 : 25);
    if (!pastes && dice_.chance(60))
        return typeIntoStatement(dice_.oneOf({"2 * ", "1 + ", "3 - ", "     "}));
    const QPointer<CodeEditor> editor = sourceEditorOf(window());
    pressInWindow("Alt+3");
    hands_.focus(editor.get());
    if (pastes) {
        const QByteArray kernel = dice_.oneOf(smallKernels());
        detail("paste " + kernel.left(kernel.indexOf('(')));
        hands_.press(QKeySequence::SelectAll);
        script_.then([kernel] { QApplication::clipboard()->setText(kernel); });
        script_.then([editor] { editor ? editor->paste() : void(); });
    } else {
        const int position = dice_.below(std::ssize(document().draft().source));
        const QString stray = dice_.oneOf({"", "", "{", ";", "x", "1", "[", "\"", "é", "#"});
        detail(QString("put “%1” for the byte at %2").arg(stray).arg(position));
        script_.then([=] { goTo(editor, position); });
        hands_.press(Qt::Key_Delete);
        hands_.type(stray);
    }
}

void Monkey::typeIntoStatement(const QString& text) {
    const QPointer<CodeEditor> editor = sourceEditorOf(window());
    const qsizetype position = QByteArray::fromStdString(document().draft().source).lastIndexOf("= ") + 2;
    pressInWindow("Alt+3");
    detail("type " + text + "into the last statement");
    hands_.focus(editor.get());
    script_.then([=] { goTo(editor, position); });
    for (const QChar letter : text) {
        hands_.type(letter);
        // Slowly enough for the old figures to be dimmed meanwhile.
        script_.pause(dice_.oneOf({0, 120}));
    }
}

void Monkey::changeSize() {
    const QList<QSpinBox*> fields = usableIn<QSpinBox>(*window().findChild<RunBar*>());
    // All of them now and then, which makes an example small.
    const bool all = dice_.chance(40);
    for (QSpinBox* field : all || fields.isEmpty() ? fields : QList{dice_.oneOf(fields)}) {
        const QString value = QString::number(dice_.chance(10) ? dice_.below(3) : 4 + dice_.below(90));
        detail(field->objectName() + " = " + value);
        hands_.focus(field);
        hands_.press(QKeySequence::SelectAll);
        hands_.type(value);
        hands_.press(Qt::Key_Return);
    }
}

void Monkey::changeOptions() {
    if (dice_.chance(30)) {
        detail("cold caches");
        return script_.then([this] { window().findChild<QAction*>("coldCaches")->trigger(); });
    }
    pressInWindow("Ctrl+,");
    script_.then([this] {
        const auto* dialog = qobject_cast<OptionsDialog*>(QApplication::activeModalWidget());
        if (dialog == nullptr)
            return;
        const auto [name, value] = dice_.oneOf<std::pair<QString, QString>>({{"flags", "-O1 -fopenmp"},
                                                                             {"flags", "-O3 -fopenmp"},
                                                                             {"threads", "1"},
                                                                             {"threads", "2"},
                                                                             {"scalar a", "3"}});
        detail(name + " = " + value);
        if (auto* field = dialog->findChild<QWidget*>(name)) {
            hands_.focus(field);
            hands_.press(QKeySequence::SelectAll);
            hands_.type(value);
            hands_.press(Qt::Key_Return);
        }
    });
}

void Monkey::tickDevice() {
    if (const QList<QCheckBox*> boxes = usableIn<QCheckBox>(*window().findChild<RunBar*>()); !boxes.isEmpty()) {
        QCheckBox* box = dice_.oneOf(boxes);
        detail(box->objectName());
        hands_.click(box, {8, box->height() / 2});
    }
}

void Monkey::startPage() {
    if (dice_.chance(25))
        return script_.then([this] { window().findChild<Workspace*>()->pageTabs()->setCurrentIndex(0); });
    pressInWindow(dice_.oneOf(commandKeys()));
    if (dice_.chance(50))
        wait();
}

void Monkey::openAnyPage() {
    script_.then([this] { typeIntoStatement("2 * "); });
    script_.then([this] { pressInWindow(dice_.oneOf(commandKeys())); });
    script_.then([this] {
        for (QTabBar* tabs : usableIn<QTabBar>(*window().findChild<Workspace*>()))
            hands_.click(tabs, tabs->tabRect(dice_.below(std::min(2, tabs->count()))).center());
    });
}

void Monkey::outdatePage() {
    startAfresh();
    // Blind input never gets these two as far as a figure.
    const auto openRoofline = [this] { document().ask({"caches", "roofline"}); };
    const auto openMatrixUnit = [this] {
        document().advisor().propose("precision A bf16; precision B bf16; allow reassociate; dot k");
        document().ask({"matrix-unit"});
    };
    script_.then(
        [=, this] { dice_.doOneOf({{6, [this] { openAnyPage(); }}, {1, openRoofline}, {1, openMatrixUnit}}); });
    script_.pause(600);
    script_.then([this] {
        // A page has no other views beside it.
        const auto readingsOfPage = [this] {
            QMap<QString, int> readings = audit_.readings();
            readings.remove("StepsView");
            readings.remove("StatusBar");
            return readings;
        };
        script_.pause(15'000, [=, this, before = readingsOfPage()] {
            return readingsOfPage() != before || document().measurements().status().doing.isEmpty();
        });
    });
    const auto undoAndRedo = [this] {
        for (const char* keys : {"Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Z"}) {
            pressInWindow(keys);
            script_.pause(120);
        }
    };
    script_.then([=, this] {
        dice_.doOneOf(
            {{2, undoAndRedo}, {1, [this] { changeSize(); }}, {2, [this] { changeOptions(); }}, {1, [this] {
                                                                                                     enterStep();
                                                                                                 }}});
    });
    wait();
}

void Monkey::openFile() {
    const QString own = document().files().path(Files::Part::Source);
    if (own.startsWith(sandbox_.pathOf({})) && dice_.chance(50)) {
        detail("change the source on disk");
        sandbox_.write(QDir(sandbox_.pathOf({})).relativeFilePath(own), dice_.oneOf(smallKernels()));
        return;
    }
    const QString name = dice_.oneOf(QDir(sandbox_.pathOf({})).entryList(QDir::Files));
    detail("drop " + name);
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(sandbox_.pathOf(name))});
    QDragEnterEvent enter({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window(), &enter);
    QDropEvent drop({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window(), &drop);
}

void Monkey::wait() {
    script_.pause(dice_.oneOf({30, 100, 300, 600, 1000, 2500}), [this] {
        return !document().activity().isBusy() && document().measurements().status().doing.isEmpty();
    });
}

void Monkey::kill() {
    const auto [whom, isVictim] = dice_.oneOf<std::pair<QString, std::function<bool(const Descendant&)>>>(
        {{"the servers", &Descendant::isServer},
         {"the servers", &Descendant::isServer},
         {"the workers", &Descendant::isWorker},
         {"the compilers", [](const Descendant& each) { return each.name == "cc1" || each.name == "gcc"; }},
         // But for a copy that has only just been made, and is yet to become something else.
         {"all of the runner's name", [](const Descendant& each) {
              return each.hasRunnersName() && (each.isServer() || each.group != getpgrp());
          }}});
    const int signal = dice_.oneOf({SIGKILL, SIGKILL, SIGTERM});
    script_.pause(500, [isVictim] { return std::ranges::any_of(descendants(), isVictim); });
    script_.then([=, this] {
        for (const Descendant& process : descendants())
            if (isVictim(process) && !process.hasEnded && ::kill(process.id, signal) == 0) {
                detail(QString("signal %1 to one of %2").arg(signal).arg(whom));
                ++tally_["processes killed"];
                recoveryDue_ = recoveryDue_.value_or(actions_ + dice_.below(40));
            }
    });
}

void Monkey::killAndWatch() {
    startAfresh();
    script_.pause(2000, [] { return std::ranges::any_of(descendants(), &Descendant::isWorker); });
    script_.then([this] {
        for (const Descendant& process : descendants())
            if (process.isServer() && !process.hasEnded && ::kill(process.id, SIGKILL) == 0)
                ++tally_["processes killed"];
    });
    // It has to get there by itself.
    awaitVerifiedTime();
}

} // namespace loopscope::test
