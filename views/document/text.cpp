#include "document/text.h"

#include "document/code_spans.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <cmath>

namespace loopscope::views {
namespace {

struct Units {
    Q_DECLARE_TR_FUNCTIONS(Units)
};

} // namespace

QStringList toQt(const std::vector<std::string>& texts) {
    QStringList list;
    for (const std::string& text : texts)
        list << toQt(text);
    return list;
}

std::vector<std::string> fromQt(const QStringList& texts) {
    std::vector<std::string> list;
    for (const QString& text : texts)
        list.push_back(text.toStdString());
    return list;
}

std::string engineWords(const char* id) {
    return QCoreApplication::translate("Engine", id).toStdString();
}

std::string utf8Of(const Message& message) {
    return message.text(engineWords);
}

QString textOf(const Message& message) {
    return toQt(utf8Of(message));
}

QStringList textsOf(const std::vector<Message>& messages) {
    QStringList texts;
    for (const Message& each : messages)
        texts << textOf(each);
    return texts;
}

QString textOf(const Failure& failure) {
    if (!failure.location || failure.location->file.empty() || failure.location->line == 0)
        return textOf(failure.message);
    return QString("%1:%2:%3: %4")
        .arg(QFileInfo(toQt(failure.location->file)).fileName(), QString::number(failure.location->line),
             QString::number(failure.location->column), textOf(failure.message));
}

QString numberText(double value) {
    return std::abs(value) >= 100 ? QString::number(value, 'f', 0) : QString::number(value, 'g', 3);
}

QString bytesText(double bytes) {
    constexpr double kibi = 1024;
    if (bytes < kibi)
        return Units::tr("%1 B").arg(numberText(bytes));
    if (bytes < kibi * kibi)
        return Units::tr("%1 KiB").arg(numberText(bytes / kibi));
    if (bytes < kibi * kibi * kibi)
        return Units::tr("%1 MiB").arg(numberText(bytes / kibi / kibi));
    return Units::tr("%1 GiB").arg(numberText(bytes / kibi / kibi / kibi));
}

QString secondsText(double seconds) {
    // The limits are where three digits would round up to 1000.
    if (seconds >= 0.9995 || seconds == 0)
        return Units::tr("%1 s").arg(numberText(seconds));
    if (seconds >= 0.9995e-3)
        return Units::tr("%1 ms").arg(numberText(seconds * 1e3));
    if (seconds >= 0.9995e-6)
        return Units::tr("%1 µs").arg(numberText(seconds * 1e6));
    return Units::tr("%1 ns").arg(numberText(seconds * 1e9));
}

QString abridged(const QStringList& lines) {
    constexpr qsizetype kept = 2;
    QStringList shown = lines.mid(0, kept);
    if (lines.size() > kept)
        shown << QCoreApplication::translate("Text", "And %1 more.").arg(lines.size() - kept);
    return shown.join('\n');
}

QString plainTip(const QString& text) {
    if (text.isEmpty())
        return {};
    constexpr qsizetype longLine = 80;
    const QStringList lines = text.split('\n');
    const bool wraps = std::ranges::any_of(lines, [](const QString& line) { return line.size() > longLine; });
    return QString("<p style='white-space:%1'>%2</p>").arg(wraps ? "pre-wrap" : "pre", htmlWithCodeSpans(text));
}

QString plainLabel(QString text) {
    return text.replace('&', "&&");
}

} // namespace loopscope::views
