#include "shell/user_settings.h"

#include <QEvent>
#include <QFileInfo>
#include <QTemporaryFile>

namespace loopscope::views {

UserSettings::UserSettings(std::unique_ptr<QSettings> settings) : settings_(std::move(settings)) {
    settings_->installEventFilter(this);
}

UserSettings::~UserSettings() {
    // Their destructor would write them, so they stay until the process ends.
    [[maybe_unused]] static QSettings* volatile unwritten = nullptr;
    if (lacksRoom())
        unwritten = settings_.release();
}

bool UserSettings::eventFilter(QObject* /*watched*/, QEvent* event) {
    return event->type() == QEvent::UpdateRequest && lacksRoom();
}

bool UserSettings::lacksRoom() const {
    // For the lock file, and for what has been added.
    constexpr qint64 spareBytes = 64 << 10;
    const QFileInfo old(settings_->fileName());
    if (!old.exists())
        return false;
    const QByteArray filling(old.size() + spareBytes, ' ');
    QTemporaryFile trial(old.filePath());
    return !trial.open() || trial.write(filling) != filling.size() || !trial.flush();
}

} // namespace loopscope::views
