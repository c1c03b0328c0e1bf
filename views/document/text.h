// How the engine's messages and figures are worded in the window.
#pragma once

#include "ir/result.h"

#include <QStringList>

namespace loopscope::views {

inline QString toQt(const std::string& text) {
    return QString::fromStdString(text);
}

QStringList toQt(const std::vector<std::string>& texts);
std::vector<std::string> fromQt(const QStringList& texts);

/// In the user's language. Every engine message passes through here.
QString textOf(const Message& message);
/// Likewise, for the engine's own writers.
std::string utf8Of(const Message& message);
/// The catalog's text for a message's id.
std::string engineWords(const char* id);
QStringList textsOf(const std::vector<Message>& messages);
/// With its file and line, if it has them.
QString textOf(const Failure& failure);

/// "1.5 KiB"
QString bytesText(double bytes);
/// "12.7 ms"
QString secondsText(double seconds);
/// With three digits, or all those before the point.
QString numberText(double value);

/// The first two lines, and how many more there are.
QString abridged(const QStringList& lines);

/// A tool tip that shows `text` as it is, even if that looks like HTML.
QString plainTip(const QString& text);
/// A menu entry or button label that shows `text` as it is, even if that holds an ampersand.
QString plainLabel(QString text);

} // namespace loopscope::views
