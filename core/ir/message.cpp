#include "ir/message.h"

namespace loopscope {

std::string Message::text() const {
    return text([](const char* english) { return std::string(english); });
}

std::string Message::text(std::string (*translate)(const char*)) const {
    if (id == nullptr)
        return verbatim;
    // One pass, so that a "%2" inside an argument stays text.
    const std::string pattern = translate(id);
    std::string result;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const auto index = static_cast<std::size_t>(pattern[at + 1] - '1');
        if (pattern[at] == '%' && index < arguments.size()) {
            result += arguments[index].text(translate);
            ++at;
        } else {
            result += pattern[at];
        }
    }
    return result;
}

} // namespace loopscope
