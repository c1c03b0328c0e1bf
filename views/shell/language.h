// The language of the interface. Once it is adopted, `QLocale().language()` tells which it is.
#pragma once

#include <QLocale>

class QMenu;
class QSettings;

namespace loopscope::views {

/// English or Chinese. `choice` is "en" or "zh_CN"; any other takes the first of `systemLanguages` that is one of
/// those.
QLocale::Language languageFor(const QString& choice, const QStringList& systemLanguages);

/// Translates all that is built from now on, Qt's own dialogs too. Without a font for Chinese it stays with English.
void adoptLanguage(const QSettings& settings);

/// Its entries keep the choice and adopt it. A `WindowKeeper` then builds the window anew.
void addLanguageMenu(QMenu& viewMenu, QSettings& settings);

} // namespace loopscope::views
