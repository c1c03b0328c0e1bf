#include "device/child.h"

#include "ir/result.h"

#include <array>
#include <csignal>
#include <cstring>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace loopscope::device {

using namespace runner;

Child::Child(const std::vector<std::string>& command, Kind kind) : kind_(kind) {
    auto [near, far] = socketPair(SOCK_STREAM);
    stream_ = std::move(near);
    if (kind == Kind::Runner) {
        process_ = spawn(command, far.get(), far.get(), STDERR_FILENO);
        return;
    }
    errors_ = memoryFile();
    process_ = spawn(command, far.get(), far.get(), errors_.get(), Session::Own);
}

Child::~Child() {
    end();
}

std::string Child::errors() const {
    constexpr std::size_t mostBytes = 4000;
    if (kind_ == Kind::Runner)
        return {};
    const std::size_t size = sizeOfFile(errors_.get());
    std::string text(std::min(size, mostBytes), '\0');
    text.resize(
        std::max<ssize_t>(0, pread(errors_.get(), text.data(), text.size(), static_cast<off_t>(size - text.size()))));
    return printable(text);
}

bool Child::readInto(std::string& text, const std::stop_token& stop) const {
    if (stop.stop_requested())
        failCanceled();
    if (!isReadable(stream(), 20))
        return true;
    std::array<char, 4096> chunk;
    const ssize_t count = read(stream(), chunk.data(), chunk.size());
    text.append(chunk.data(), std::max<ssize_t>(count, 0));
    return count > 0;
}

int Child::end(double graceSeconds) {
    if (process_ < 0)
        return status_;
    shutdown(stream(), SHUT_WR);
    const double deadline = now() + graceSeconds;
    std::string unheard;
    while (now() < deadline && readInto(unheard, {}))
        unheard.clear();
    // A tool may close its output before it has said why.
    for (siginfo_t change{}; kind_ == Kind::Tool && now() < deadline; usleep(500))
        if (waitid(P_PID, process_, &change, WEXITED | WNOHANG | WNOWAIT) != 0 || change.si_pid == process_)
            break;
    kill(kind_ == Kind::Tool ? -process_ : process_, SIGKILL);
    return status_ = waitFor(std::exchange(process_, -1));
}

ToolOutput runTool(const std::vector<std::string>& command, const std::stop_token& stop) {
    Child tool(command, Child::Kind::Tool);
    if (tool.process() < 0)
        return {.text = command.front() + ": " + std::strerror(errno)};
    std::string text;
    try {
        while (tool.readInto(text, stop)) {
        }
    } catch (const FailureError&) {
        // Build tools pass this on to compilers in groups of their own.
        kill(-tool.process(), SIGTERM);
        throw;
    }
    const bool succeeded = tool.end() == 0;
    return {succeeded, printable(text) + tool.errors()};
}

} // namespace loopscope::device
