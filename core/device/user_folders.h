// The folders that the XDG base directory specification gives a user's programs.
#pragma once

#include <cstdlib>
#include <string>

namespace loopscope::device {

/// loopscope/NAME in the folder that `variable` names, or else in `usual` under the home. Empty if there is neither.
inline std::string userFolder(const char* variable, const std::string& usual, const std::string& name) {
    if (const char* chosen = std::getenv(variable); chosen != nullptr && *chosen == '/')
        return chosen + ("/loopscope/" + name);
    const char* home = std::getenv("HOME");
    return home == nullptr || *home == '\0' ? "" : home + ("/" + usual + "/loopscope/" + name);
}

} // namespace loopscope::device
