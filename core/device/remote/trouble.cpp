#include "device/remote/trouble.h"

#include "device/installation.h"
#include "ir/plain_text.h"

#include <algorithm>

namespace loopscope::device {
namespace {

constexpr MessageId joining = "%1 %2";

bool mentions(const std::string& text, std::initializer_list<const char*> phrases) {
    const std::string lower = lowerCase(text);
    return std::ranges::any_of(phrases, [&](const char* phrase) { return lower.find(phrase) != std::string::npos; });
}

Message sshRemedy(const std::string& host, const std::string& errors) {
    if (mentions(errors, {"identification has changed"}))
        return message("Its key is not the one that ssh knows. Find out why before you trust it; `ssh %1` tells more.",
                       host);
    if (mentions(errors, {"host key verification failed"}))
        return message("ssh does not know this host yet. Run `ssh %1` once in a terminal, and check its fingerprint.",
                       host);
    if (mentions(errors, {"permission denied", "too many authentication failures"}))
        return message("Loopscope asks for no password. Put your key there with `ssh-copy-id %1`, and load a key that "
                       "has a passphrase with `ssh-add`.",
                       host);
    if (mentions(errors, {"could not resolve"}))
        return message("Check the host's spelling, and that you are on its network.");
    if (mentions(errors, {"connection refused"}))
        return message("Start the SSH server there, or give its port as ssh://HOST:PORT.");
    if (mentions(errors, {"timed out", "no route", "unreachable"}))
        return message("Check that it is switched on, and that you are on its network.");
    return message("Check that `ssh %1 true` works in a terminal without asking anything.", host);
}

Message adbRemedy(const std::string& serial, const std::string& errors) {
    if (mentions(errors, {"unauthorized"}))
        return message("Unlock the phone, and allow USB debugging when it asks.");
    if (mentions(errors, {"no permissions", "insufficient permissions"}))
        return message("Let your user open the USB device (on Debian and Ubuntu: sudo apt install "
                       "android-sdk-platform-tools-common), and plug it in again.");
    if (mentions(errors, {"offline"}))
        return message("Plug it in again, or run `adb reconnect offline`.");
    if (mentions(errors, {"not found", "no devices"}))
        return message("Plug it in and turn on USB debugging; `adb devices` lists the serial numbers. Over Wi-Fi, run "
                       "`adb connect` first.");
    if (mentions(errors, {"only supports allocating a pty"}))
        return message("Its Android is too old: the runner needs Android 9 or later.");
    return message("Check that `adb -s %1 shell true` works in a terminal.", serial);
}

/// Banners come first, and the reason last.
std::string lastLineOf(const std::string& errors) {
    const std::string text(trimmed(errors));
    std::string line = text.substr(text.rfind('\n') + 1);
    return line + (line.empty() || line.ends_with('.') ? "" : ".");
}

} // namespace

void failLink(const Trouble& trouble, std::string detail) {
    fail({.kind = Failure::Kind::Device,
          .message = trouble.remedy.empty() ? trouble.problem : message(joining, trouble.problem, trouble.remedy),
          .detail = std::move(detail),
          .cause = Failure::Cause::Link});
}

Trouble troubleOf(const Failure& failure) {
    const Message& said = failure.message;
    const bool isJoined = failure.cause == Failure::Cause::Link && said.id != nullptr &&
                          std::string_view(said.id) == joining.text && said.arguments.size() == 2;
    return isJoined ? Trouble{said.arguments[0], said.arguments[1]} : Trouble{said};
}

Trouble whyUnreachable(const RemoteMachine& machine, const std::string& errors) {
    const std::string reason = lastLineOf(errors);
    const std::string address = shellText({machine.address});
    return {reason.empty() ? message("%1 cannot be reached.", machine.name)
                           : message("%1 cannot be reached: %2", machine.name, reason),
            machine.link == RemoteMachine::Link::Ssh ? sshRemedy(address, errors) : adbRemedy(address, errors)};
}

Trouble whyNoStart(const RemoteMachine& machine, const std::string& errors) {
    const std::string reason = lastLineOf(errors);
    Trouble trouble{reason.empty() ? message("The runner does not start on %1.", machine.name)
                                   : message("The runner does not start on %1: %2", machine.name, reason)};
    if (mentions(errors, {"loopscope-runner, protocol"}))
        trouble = {message("The runner on %1 is from another version of Loopscope.", machine.name),
                   message("Replace it, or let Loopscope copy its own.")};
    else if (mentions(errors, {"no space", "quota", "read-only", "cannot create"}))
        trouble.remedy = message("Make room in its cache folder, or install a runner there and name that one.");
    else if (mentions(errors, {"permission denied"}))
        trouble.remedy =
            message("Its folder may forbid running programs. Install a runner elsewhere, and name that one.");
    else if (!machine.launcher.empty() && mentions(errors, {"not found"}) && !mentions(errors, {"version"}))
        trouble.remedy = message("Check that the launcher %1 is installed there.", machine.launcher.front());
    else if (!machine.launcher.empty())
        trouble.remedy = message(
            "Check that its launcher works there: `%1 true` should end without an error. If it does, the runner may be "
            "built for another processor or a newer system. %2",
            shellText(machine.launcher), runnerAdvice({}, {}));
    else
        trouble.remedy = message("It may be built for another processor or a newer system. %1", runnerAdvice({}, {}));
    return trouble;
}

Message runnerAdvice(const std::string& system, const std::string& architecture) {
    if (system == "android")
        return message("Name the folder of an Android NDK, and Loopscope builds one.");
    Message there =
        message("To build one there, copy %1, run `cmake --preset runner` and `cmake --build --preset runner` in it, "
                "and name build-runner/bin/loopscope-runner as the runner there.",
                std::filesystem::weakly_canonical(folderOf(Shipped::RunnerSource)).string());
    if (architecture != "aarch64")
        return there;
    return message("Name the cross-compiler aarch64-linux-gnu-gcc, and Loopscope builds one (on Debian and Ubuntu: "
                   "sudo apt install g++-aarch64-linux-gnu). %1",
                   there);
}

} // namespace loopscope::device
