#include "document/history.h"

#include "transform/schedule.h"

#include <sstream>
#include <utility>

namespace loopscope::views {
namespace {

constexpr std::string_view offMark = "# off: ";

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

Result<History> parseHistory(const std::string& text, const std::string& file) {
    // As a whole first, so that an error has its true line.
    if (const auto whole = parseSchedule(text, file); !whole)
        return whole.failure();

    History history;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        const bool enabled = !line.starts_with(offMark);
        const std::string code = enabled ? line : line.substr(offMark.size());
        const auto steps = parseSchedule(code);
        if (!steps || steps->empty()) {
            history.footer += line + "\n";
            continue;
        }
        for (const Step& step : *steps)
            history.entries.push_back({.step = step, .enabled = enabled, .before = std::exchange(history.footer, {})});
        if (const std::size_t comment = code.find('#'); comment != std::string::npos)
            history.entries.back().after = code.substr(comment);
    }
    return history;
}

} // namespace loopscope::views
