#include "device/figure_words.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope {

std::string durationText(double seconds) {
    const char* unit = "s";
    for (const char* smaller : {"ms", "µs", "ns"}) {
        if (seconds >= 0.9995)
            break;
        seconds *= 1000;
        unit = smaller;
    }
    return fmt::format("{:.{}f} {}", seconds, seconds >= 99.95 ? 0 : seconds >= 9.995 ? 1 : 2, unit);
}

std::string valuesText(const Values& values) {
    std::string text;
    for (const auto& [name, value] : values)
        text += fmt::format("{}{}={}", text.empty() ? "" : ", ", name, value);
    return text;
}

Message pacingText(const Pacing& pacing) {
    Message text;
    const auto add = [&](bool holds, const Message& part) {
        if (holds)
            text = text.empty() ? part : message("%1, %2", text, part);
    };
    add(pacing.coldCaches, message("cold caches"));
    add(pacing.coolDownSeconds > 0, message("after a rest of %1 s", fmt::format("{:g}", pacing.coolDownSeconds)));
    add(pacing.sustainSeconds > 0, message("sustained for %1 s", fmt::format("{:g}", pacing.sustainSeconds)));
    return text;
}

Message trendText(const Timing& timing, const Pacing& pacing) {
    if (!timing.trend || (!timing.drifts() && pacing.sustainSeconds <= 0))
        return {};
    const auto [burst, sustained, drifts] = *timing.trend;
    return drifts ? message("burst %1, sustained %2 (%3 % slower)", durationText(burst), durationText(sustained),
                            fmt::format("{:.0f}", 100 * (sustained / burst - 1)))
                  : message("burst %1, sustained %2 (no clear drift)", durationText(burst), durationText(sustained));
}

std::string fileWordOf(const Device& device) {
    std::string word = device.id;
    std::erase(word, ':');
    std::ranges::replace(word, '/', '-');
    return word;
}

} // namespace loopscope
