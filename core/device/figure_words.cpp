#include "device/figure_words.h"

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

} // namespace loopscope
