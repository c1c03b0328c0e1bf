// Owns the window. Views take their words when they are built, so after a change of language it builds a new window,
// and carries the work over.
#pragma once

#include "shell/main_window.h"

#include <QLocale>

namespace loopscope::views {

class WindowKeeper : public QObject {
public:
    /// Shows a `MainWindow` with these arguments.
    explicit WindowKeeper(QSettings& settings, const QStringList& paths = {}, const ReadOptions& reading = {});

    MainWindow& window() const { return *window_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void show(std::unique_ptr<MainWindow> window);
    void followLanguage();

    QSettings& settings_;
    std::unique_ptr<MainWindow> window_;
    QLocale::Language language_ = QLocale::AnyLanguage; ///< That of the window.
};

} // namespace loopscope::views
