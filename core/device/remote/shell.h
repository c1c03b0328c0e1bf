// One session of the user's ssh or adb, from the login until the runner speaks.
//
// The command that ssh or adb gets is always the same: it names the platform, reads one line and runs that in `sh`.
// So the user's paths pass through no login shell, and are quoted once. That line copies the runner, if it is not
// there yet, over the same streams, and then becomes it.
#pragma once

#include "device/child.h"
#include "device/remote/runner_files.h"

namespace loopscope::device {

/// A remote runner leaves after this long without a request.
inline constexpr int runnerIdleSeconds = 900;

/// LOOPSCOPE_SSH or LOOPSCOPE_ADB if that is set, or else the usual program.
std::string programOf(RemoteMachine::Link link);

/// The serial numbers of the phones that adb sees, each with its model or state. None if adb is missing.
std::vector<std::pair<std::string, std::string>> attachedPhones(const std::stop_token& stop);

class RemoteShell {
public:
    /// Logs in. Like the call below, it throws its failures.
    RemoteShell(RemoteMachine machine, std::stop_token stop);

    const Platform& platform() const { return platform_; }
    /// What the login printed among the output.
    const std::string& banner() const { return banner_; }

    struct Started {
        std::unique_ptr<Child> child; ///< The runner's first frame waits on its stream.
        std::string path;             ///< Of the runner there.
        std::size_t copiedBytes = 0;
    };
    Started startRunner() &&;

private:
    /// What follows the next mark on its line. Nothing at the stream's end.
    std::optional<std::string> awaitMark();
    std::string scriptFor(const std::string& runnerBytes) const;
    void send(const std::string& bytes) const;
    [[noreturn]] void failSilent() const;
    [[noreturn]] void failToStart();

    RemoteMachine machine_;
    std::stop_token stop_;
    std::unique_ptr<Child> child_;
    Platform platform_;
    std::string banner_;
};

/// Like `runner::writeAll` on a socket, but it gives up after that long without progress, and heeds a stop.
bool sendPatiently(int socket, std::span<const std::uint8_t> bytes, double silenceSeconds, const std::stop_token& stop);

} // namespace loopscope::device
