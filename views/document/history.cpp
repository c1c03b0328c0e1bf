#include "document/history.h"

#include "transform/schedule.h"

#include <QRegularExpression>

#include <sstream>
#include <utility>

namespace loopscope::views {
namespace {

constexpr std::string_view offMark = "# off: ";
constexpr std::string_view unreadMark = "# not a step: ";

/// Takes the steps of a line one by one, so that a fault in one costs no other.
void addLine(ParsedHistory& parsed, const QString& line, int number, bool enabled) {
    // The parser also takes the full-width forms.
    static const QRegularExpression commentSign("[#\uFF03]");
    static const QRegularExpression separator("[;\uFF1B]");
    const qsizetype commentStart = line.indexOf(commentSign);
    const std::string comment = commentStart < 0 ? "" : line.mid(commentStart).toStdString();
    History& history = parsed.history;
    for (const QString& part : line.left(commentStart).split(separator)) {
        const auto steps = parseSchedule(part.toStdString());
        if (steps) {
            for (const Step& step : *steps)
                history.entries.push_back(
                    {.step = step, .enabled = enabled, .before = std::exchange(history.footer, {})});
            continue;
        }
        parsed.unread.push_back(steps.failure());
        parsed.unread.back().location = Location{.line = number};
        history.footer += std::string(unreadMark) + part.trimmed().toStdString() + "\n";
    }
    if (history.footer.empty())
        history.entries.back().after = comment;
    else if (!comment.empty())
        history.footer.insert(history.footer.size() - 1, "  " + comment);
}

} // namespace

std::string History::text() const {
    std::string result;
    for (const Entry& entry : entries) {
        result += entry.before;
        if (!entry.enabled)
            result += offMark;
        result += entry.step.text() + (entry.after.empty() ? "" : "  " + entry.after) + "\n";
    }
    return result + footer;
}

ParsedHistory parseHistory(const std::string& text) {
    ParsedHistory parsed;
    std::istringstream lines(text);
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        const bool enabled = !line.starts_with(offMark);
        const std::string code = enabled ? line : line.substr(offMark.size());
        const auto steps = parseSchedule(code);
        if (steps ? steps->empty() : !enabled)
            parsed.history.footer += line + "\n";
        else
            addLine(parsed, QString::fromStdString(code), number, enabled);
    }
    return parsed;
}

} // namespace loopscope::views
