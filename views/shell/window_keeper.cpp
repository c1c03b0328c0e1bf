#include "shell/window_keeper.h"

#include "document/files.h"
#include "document/measurements.h"
#include "document/saved_form.h"
#include "lessons/lesson_session.h"
#include "shell/workspace.h"

#include <QEvent>
#include <QUndoStack>

#include <map>

namespace loopscope::views {
namespace {

/// Restoring an example as work with no file would make it look unsaved. False if `from` is no untouched example.
bool reopenExample(const Document& from, Document& to) {
    const Files& files = from.files();
    if (files.isModified() || files.isDocument() || !files.path(Files::Part::Source).isEmpty())
        return false;
    const QString kernel = files.name().section('.', 0, 0);
    QStringList names{kernel, kernel + ".dot"};
    for (const Files::Example& example : Files::examples())
        if (example.name.startsWith(kernel + '.'))
            names << example.name;
    for (const QString& name : names) {
        to.files().openExample(name);
        if (to.draft().source == from.draft().source && to.draft().history.text() == from.draft().history.text()) {
            to.reset(draftOf(files.contents()));
            return true;
        }
    }
    return false;
}

/// A new window ticks the usual devices as it finds them, so the user's ticks have to come after that.
void carryTicks(const Measurements& from, Measurements& to) {
    std::map<std::string, bool> ticks;
    for (const Device& device : from.devices())
        ticks[device.id] = from.isChosen(device);
    const auto tickFound = [ticks, &to]() mutable {
        for (const Device& device : std::vector(to.devices()))
            if (const auto tick = ticks.extract(device.id))
                to.choose(device, tick.mapped());
    };
    QObject::connect(&to, &Measurements::devicesChanged, &to, tickFound, Qt::QueuedConnection);
}

void carryWork(const Document& from, Document& to) {
    if (!reopenExample(from, to))
        to.files().restore(from.files().contents(), from.files().origin());
    to.undoStack().clear();
    to.view(from.draft().viewedRow);
    carryTicks(from.measurements(), to.measurements());
}

} // namespace

WindowKeeper::WindowKeeper(QSettings& settings, const QStringList& paths, const ReadOptions& reading)
    : settings_(settings) {
    show(std::make_unique<MainWindow>(settings, paths, reading));
}

bool WindowKeeper::eventFilter(QObject* /*watched*/, QEvent* event) {
    // Later, as the window cannot be deleted while it takes an event.
    if (event->type() == QEvent::LanguageChange)
        QMetaObject::invokeMethod(this, &WindowKeeper::followLanguage, Qt::QueuedConnection);
    return false;
}

void WindowKeeper::show(std::unique_ptr<MainWindow> window) {
    // Before the old one goes, since the program ends with its last window.
    window->show();
    window->installEventFilter(this);
    window_ = std::move(window);
    language_ = QLocale().language();
}

void WindowKeeper::followLanguage() {
    if (language_ == QLocale().language())
        return;
    auto fresh = std::make_unique<MainWindow>(settings_);
    fresh->restoreGeometry(window_->saveGeometry());
    fresh->findChild<Workspace*>()->restoreLayout(window_->findChild<Workspace*>()->savedLayout());
    carryWork(window_->document(), fresh->document());
    fresh->lessonSession().takeOver(window_->lessonSession());
    show(std::move(fresh));
}

} // namespace loopscope::views
