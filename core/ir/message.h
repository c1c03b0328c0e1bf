// What the engine says to people. A message is data, so that the window can translate it: its id is the English
// text with %1, %2, … where the arguments go.
#pragma once

#include <concepts>
#include <string>
#include <vector>

namespace loopscope {

/// A string literal, so that every id can be found in the sources.
struct MessageId {
    consteval MessageId(const char* literal) : text(literal) {}
    const char* text;
};

struct Message {
    /// Null for a verbatim piece, such as a name or a number, which is never translated.
    const char* id = nullptr;
    std::string verbatim;
    std::vector<Message> arguments;

    bool empty() const { return id == nullptr && verbatim.empty(); }
    /// The English text.
    std::string text() const;
    /// The text with each id, those of the arguments too, passed through `translate`.
    std::string text(std::string (*translate)(const char* id)) const;
};

inline Message verbatim(Message piece) {
    return piece;
}
inline Message verbatim(std::string text) {
    return {.verbatim = std::move(text)};
}
Message verbatim(std::integral auto number) {
    return verbatim(std::to_string(number));
}

/// `message("There is no loop %1.", name)`. Arguments are strings, integers or other messages.
template <class... Arguments>
Message message(MessageId id, const Arguments&... arguments) {
    return {.id = id.text, .arguments = {verbatim(arguments)...}};
}

} // namespace loopscope
