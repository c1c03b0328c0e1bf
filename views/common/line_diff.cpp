#include "common/line_diff.h"

#include <algorithm>
#include <map>
#include <sstream>

namespace loopscope::views {
namespace {

std::vector<std::string> trimmedLines(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);)
        lines.push_back(line.erase(0, line.find_first_not_of(" \t")));
    return lines;
}

} // namespace

// After Hunt and Szymanski: the cost follows the number of matching pairs, not the product of the lengths.
std::vector<int> changedLines(const std::string& before, const std::string& after) {
    std::map<std::string, std::vector<int>> places;
    int count = 0;
    for (const std::string& line : trimmedLines(before))
        places[line].push_back(count++);

    struct Match {
        int line;
        int previous;
    };
    std::vector<Match> matches;
    // For each length of a common subsequence: the earliest place where one ends, and its last match.
    std::vector<int> ends;
    std::vector<int> lastMatch;
    const std::vector<std::string> lines = trimmedLines(after);
    for (int line = 0; line < static_cast<int>(lines.size()); ++line) {
        const std::vector<int>& candidates = places[lines[line]];
        for (auto place = candidates.rbegin(); place != candidates.rend(); ++place) {
            const std::size_t length = std::ranges::lower_bound(ends, *place) - ends.begin();
            if (length < ends.size() && ends[length] == *place)
                continue;
            ends.resize(std::max(ends.size(), length + 1));
            lastMatch.resize(ends.size());
            ends[length] = *place;
            lastMatch[length] = static_cast<int>(matches.size());
            matches.push_back({line, length == 0 ? -1 : lastMatch[length - 1]});
        }
    }

    std::vector<bool> kept(lines.size());
    for (int match = lastMatch.empty() ? -1 : lastMatch.back(); match >= 0; match = matches[match].previous)
        kept[matches[match].line] = true;
    std::vector<int> changed;
    for (int line = 0; line < static_cast<int>(lines.size()); ++line)
        if (!kept[line] && !lines[line].empty())
            changed.push_back(line);
    return changed;
}

} // namespace loopscope::views
