// The machines that the user has connected: how each is reached, and where that is kept. There is no secret in it.
// Only the user's own settings hold machines; no document, lesson or profile can name one into being.
#pragma once

#include "ir/result.h"

namespace loopscope {

struct RemoteMachine {
    enum class Link { Ssh, Adb };

    std::string name; ///< What the ids of its devices start with.
    Link link = Link::Ssh;
    std::string address; ///< A host as ssh takes it, or a serial number as adb does.

    // The rest is optional.
    std::string compiler;              ///< A cross-compiler on this machine, which then builds the CPU kernels.
    std::string ndk;                   ///< The folder of an Android NDK, which builds the runner and the CPU kernels.
    std::string runner;                ///< A runner on this machine, to be copied there.
    std::string runnerThere;           ///< A runner that is installed there. Nothing is copied.
    std::vector<std::string> launcher; ///< The command that the runner is started under, such as `taskset f0`.
    /// After this long without a word from the other side, the link counts as lost.
    double silenceSeconds = 20;

    bool operator==(const RemoteMachine&) const = default;
};

/// "ssh" or "adb"
std::string wordOf(RemoteMachine::Link link);
std::optional<RemoteMachine::Link> linkNamed(const std::string& word);

/// A valid name that is made from the address: "xeon" for "me@xeon.example.org".
std::string usualNameFor(const RemoteMachine& machine);

/// Splits at blanks, but not within quotes. Nothing else has a meaning, and nothing is expanded.
Result<std::vector<std::string>> wordsOf(const std::string& command);
/// What `wordsOf` reads back, and what a POSIX shell takes for just these words.
std::string shellText(const std::vector<std::string>& words);

/// Without blanks around its texts, with its name in lower case, and with whole paths for its files on this machine.
/// Fails with Kind::Input if a field cannot be right.
Result<RemoteMachine> tidied(RemoteMachine machine);

/// loopscope/machines in the XDG configuration folder. Empty if there is no home.
std::string machineFolder();
/// Sorted.
std::vector<std::string> machineNames();
Result<RemoteMachine> loadMachine(const std::string& name);
/// In the place of any with that name. These two throw their failures.
void saveMachine(const RemoteMachine& machine);
void removeMachine(const std::string& name);

} // namespace loopscope
