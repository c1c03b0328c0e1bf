// The window's settings, kept whole on a full disk.
#pragma once

#include <QSettings>

#include <memory>

namespace loopscope::views {

/// Qt 6.4 overlooks a failed flush, and puts the short file in the old one's place. So these are written only where a
/// trial has found room; changes that found none get another chance at the end.
class UserSettings : public QObject {
public:
    explicit UserSettings(std::unique_ptr<QSettings> settings = std::make_unique<QSettings>());
    UserSettings(const UserSettings&) = delete;
    UserSettings& operator=(const UserSettings&) = delete;
    ~UserSettings() override;

    QSettings& operator*() const { return *settings_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool lacksRoom() const;

    std::unique_ptr<QSettings> settings_;
};

} // namespace loopscope::views
