#include "device/remote/shell.h"

#include "device/remote/trouble.h"
#include "ir/letters.h"
#include "ir/plain_text.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fmt/format.h>
#include <poll.h>
#include <sstream>
#include <sys/socket.h>
#include <unistd.h>

namespace loopscope::device {
namespace {

using namespace runner;
using Link = RemoteMachine::Link;

constexpr std::string_view mark = "loopscope-shell ";
constexpr std::size_t mostBannerBytes = 1 << 20;

/// It has nothing that csh or fish would read differently within single quotes. The quotes within the mark keep a
/// login that echoes its command from printing one.
constexpr const char* greeting =
    R"(exec sh -c 'echo; echo loopscope-"shell" $(uname -m) $(test -x /system/bin/linker64 && echo android || uname -s); )"
    R"(read -r line && eval "$line"')";

std::vector<std::string> commandFor(const RemoteMachine& machine) {
    if (machine.link == Link::Adb)
        return {programOf(machine.link), "-s", machine.address, "shell", "-T", greeting};
    std::vector<std::string> command{programOf(machine.link), "-T", "-a", "-x"};
    const long patience = std::lround(machine.silenceSeconds / 2);
    for (const std::string& option :
         {fmt::format("ConnectTimeout={}", patience), fmt::format("ServerAliveInterval={}", patience)})
        command.insert(command.end(), {"-o", option});
    for (const char* option : {"BatchMode=yes", "ClearAllForwardings=yes", "RemoteCommand=none"})
        command.insert(command.end(), {"-o", option});
    command.insert(command.end(), {"--", machine.address, greeting});
    return command;
}

/// It ends up in paths on this machine.
std::string plainWord(std::string word) {
    std::erase_if(word, std::not_fn(isWordLetter));
    return lowerCase(word);
}

/// As a shell would take "~/", though all else is quoted.
std::string pathText(const std::string& path) {
    return path.starts_with("~/") ? "\"$HOME\"/" + shellText({path.substr(2)}) : shellText({path});
}

} // namespace

std::string programOf(Link link) {
    const char* chosen = std::getenv(link == Link::Ssh ? "LOOPSCOPE_SSH" : "LOOPSCOPE_ADB");
    if (chosen != nullptr && *chosen != '\0')
        return chosen;
    // Android Studio does not put its adb on the PATH.
    for (const auto& [variable, rest] :
         {std::pair("ANDROID_HOME", "/platform-tools/adb"), std::pair("HOME", "/Android/Sdk/platform-tools/adb")})
        if (const char* folder = std::getenv(variable);
            link == Link::Adb && folder != nullptr && access((folder + std::string(rest)).c_str(), X_OK) == 0)
            return folder + std::string(rest);
    return wordOf(link);
}

std::vector<std::pair<std::string, std::string>> attachedPhones(const std::stop_token& stop) {
    const ToolOutput output = runTool({programOf(Link::Adb), "devices", "-l"}, stop);
    std::vector<std::pair<std::string, std::string>> phones;
    std::istringstream lines(output.succeeded ? output.text : "");
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string serial;
        std::string state;
        if (!(words >> serial >> state) || (state != "device" && state != "unauthorized" && state != "offline"))
            continue;
        for (std::string word; words >> word;)
            if (word.starts_with("model:"))
                state = word.substr(word.find(':') + 1);
        phones.emplace_back(serial, state);
    }
    return phones;
}

bool sendPatiently(int socket, std::span<const std::uint8_t> bytes, double silenceSeconds,
                   const std::stop_token& stop) {
    for (double deadline = now() + silenceSeconds; !bytes.empty();) {
        const ssize_t sent = ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent > 0) {
            bytes = bytes.subspan(sent);
            deadline = now() + silenceSeconds;
            continue;
        }
        if ((errno != EAGAIN && errno != EINTR) || now() > deadline)
            return false;
        if (stop.stop_requested())
            failCanceled();
        pollfd watched{socket, POLLOUT, 0};
        poll(&watched, 1, 20);
    }
    return true;
}

RemoteShell::RemoteShell(RemoteMachine machine, std::stop_token stop)
    : machine_(*tidied(std::move(machine))), stop_(std::move(stop)),
      child_(std::make_unique<Child>(commandFor(machine_), Child::Kind::Tool)) {
    if (child_->process() < 0)
        failLink(
            {message("%1 cannot be started: %2.", programOf(machine_.link), std::strerror(errno)),
             machine_.link == Link::Ssh
                 ? message("Install it (on Debian and Ubuntu: sudo apt install openssh-client).")
                 : message("Install it (on Debian and Ubuntu: sudo apt install adb), or name it in LOOPSCOPE_ADB.")});
    const std::optional<std::string> said = awaitMark();
    if (!said) {
        child_->end();
        const std::string errors = printable(banner_) + child_->errors();
        // A single line is in the message already.
        if (trimmed(errors).find('\n') == std::string::npos)
            failLink(whyUnreachable(machine_, errors));
        failLink(whyUnreachable(machine_, errors),
                 errors.substr(errors.size() - std::min<std::size_t>(errors.size(), 4000)));
    }
    std::istringstream(*said) >> platform_.architecture >> platform_.system;
    platform_ = {plainWord(platform_.system), plainWord(platform_.architecture)};
    banner_ = trimmed(printable(banner_));
}

std::optional<std::string> RemoteShell::awaitMark() {
    std::string line;
    for (double deadline = now() + machine_.silenceSeconds; banner_.size() + line.size() < mostBannerBytes;) {
        if (stop_.stop_requested()) {
            child_->end(0);
            failCanceled();
        }
        if (now() > deadline)
            failSilent();
        // Byte by byte, since the runner's first frame may follow at once.
        char letter = 0;
        if (!isReadable(child_->stream(), 20))
            continue;
        if (read(child_->stream(), &letter, 1) != 1) {
            banner_ += line;
            return std::nullopt;
        }
        if (letter == '\n' && line.starts_with(mark))
            return line.substr(mark.size());
        line += letter;
        if (letter == '\n')
            banner_ += std::exchange(line, {});
    }
    child_->end(0);
    failLink({message("The login on %1 prints text without end.", machine_.name),
              message("Let its start-up files print only in an interactive shell.")},
             printable((banner_ + line).substr(0, 500)));
}

void RemoteShell::failSilent() const {
    child_->end(0);
    const std::string said = printable(banner_.substr(0, 2000));
    failLink({message("%1 did not answer within %2 s.", machine_.name, std::lround(machine_.silenceSeconds)),
              said.find_first_not_of('\n') == std::string::npos
                  ? whyUnreachable(machine_, child_->errors()).remedy
                  : message("Its login prints text and then waits. Let its start-up files ask only in an interactive "
                            "shell.")},
             said + child_->errors());
}

void RemoteShell::failToStart() {
    child_->end();
    failLink(whyNoStart(machine_, child_->errors()), child_->errors());
}

void RemoteShell::send(const std::string& bytes) const {
    // If this fails, waiting for the answer tells why.
    sendPatiently(child_->stream(), asBytes(bytes), machine_.silenceSeconds, stop_);
}

std::string RemoteShell::scriptFor(const std::string& runnerBytes) const {
    // Nothing else on a phone can be both written and run by adb's user.
    std::string script = machine_.link == Link::Adb && platform_.system == "android"
                             ? R"(export TMPDIR=/data/local/tmp; export XDG_CACHE_HOME="$TMPDIR"; )"
                             : "";
    if (runnerBytes.empty()) {
        const std::string name = machine_.runnerThere.empty() ? "loopscope-runner" : pathText(machine_.runnerThere);
        script += fmt::format(R"(r=$(command -v {}) || {{ echo {}missing; exit; }}; )", name, mark);
    } else {
        // The name follows from the contents, so a runner is never out of date. Those that are long replaced go.
        script += fmt::format(
            R"(d="${{XDG_CACHE_HOME:-$HOME/.cache}}/loopscope/runners"; r="$d/loopscope-runner-{0:016x}"; )"
            R"(if ! test -x "$r"; then mkdir -p "$d" || exit; t="$d/part-$$"; trap 'rm -f "$t"' EXIT HUP PIPE TERM; )"
            R"(: > "$t" && echo {1}send && head -c {2} > "$t" && test $(wc -c < "$t") = {2} && chmod 700 "$t" && )"
            R"(mv -f "$t" "$r" || exit; find "$d" -type f -mtime +30 -exec rm -f {{}} +; fi; )",
            std::hash<std::string>{}(runnerBytes), mark, runnerBytes.size());
    }
    return script +
           fmt::format(R"(echo {}"$r"; exec {} "$r" --idle {})", mark, shellText(machine_.launcher), runnerIdleSeconds);
}

RemoteShell::Started RemoteShell::startRunner() && {
    if (platform_.system != "linux" && platform_.system != "android")
        failLink({message("%1 runs %2, but the runner needs Linux or Android.", machine_.name, platform_.system)});
    const std::string file = runnerFor(machine_, platform_);
    const std::string bytes = file.empty() ? "" : contentsOf(file);
    if (!file.empty() && bytes.empty())
        failLink({message("The runner %1 is missing or empty.", file),
                  runnerAdvice(platform_.system, platform_.architecture)});
    send(scriptFor(bytes) + "\n");
    Started started;
    std::optional<std::string> said = awaitMark();
    if (said == "send") {
        send(bytes);
        started.copiedBytes = bytes.size();
        said = awaitMark();
    }
    if (said == "missing" && !machine_.runnerThere.empty())
        failLink({message("%1 has no program %2.", machine_.name, machine_.runnerThere),
                  message("Correct its path, or name none, so that Loopscope copies its own.")});
    if (said == "missing")
        failLink({message("%1 has no runner, and there is none here for %2.", machine_.name, platform_.text()),
                  needsBuild(machine_, platform_) ? message("Test the connection, which builds one.")
                                                  : runnerAdvice(platform_.system, platform_.architecture)});
    if (!said)
        failToStart();
    started.path = printable(*said);
    for (const double deadline = now() + machine_.silenceSeconds; !isReadable(child_->stream(), 20);) {
        if (stop_.stop_requested())
            failCanceled();
        if (now() > deadline)
            failSilent();
    }
    if (char first = 0; recv(child_->stream(), &first, 1, MSG_PEEK) != 1)
        failToStart();
    started.child = std::move(child_);
    return started;
}

} // namespace loopscope::device
