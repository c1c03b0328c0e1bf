#include "device/connection.h"

#include "device/installation.h"

#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace loopscope::device {

using namespace runner;

namespace {

/// A runner that takes longer than this to cancel or to leave is killed.
constexpr int graceMilliseconds = 2000;

bool isReadable(const Descriptor& stream, int milliseconds) {
    pollfd watched{stream.get(), POLLIN, 0};
    return poll(&watched, 1, milliseconds) > 0;
}

Failure canceled() {
    return {.kind = Failure::Kind::Canceled, .message = message("Canceled.")};
}

} // namespace

std::string runnerPath() {
    if (const char* chosen = std::getenv("LOOPSCOPE_RUNNER"); chosen != nullptr && *chosen != '\0')
        return chosen;
    return programFolder() / "loopscope-runner";
}

Connection::~Connection() {
    end();
}

void Connection::start() {
    auto [near, far] = socketPair(SOCK_STREAM);
    const std::string path = runnerPath();
    process_ = spawn({path}, far.get(), far.get(), STDERR_FILENO);
    if (process_ < 0)
        fail(Failure::Kind::Device, message("%1 cannot be started: %2. It is built and installed with Loopscope, and "
                                            "has to stay beside it.",
                                            path, std::strerror(errno)));
    stream_ = std::move(near);
    replies_.emplace(stream_.get());
}

void Connection::end() {
    if (process_ < 0)
        return;
    // At the end of its input the runner tidies up and leaves, which closes the stream.
    shutdown(stream_.get(), SHUT_WR);
    const double deadline = now() + graceMilliseconds / 1000.0;
    while (now() < deadline && isReadable(stream_, graceMilliseconds) && replies_->fill()) {
    }
    kill(process_, SIGKILL);
    waitFor(std::exchange(process_, -1));
    stream_ = {};
}

Reply Connection::await(const Progress& progress) {
    std::optional<double> deadline;
    for (;;) {
        while (std::optional<Reply> reply = replies_->nextReply()) {
            const Phase* phase = std::get_if<Phase>(&*reply);
            if (phase == nullptr)
                return deadline ? canceled() : std::move(*reply);
            if (progress.onPhase && !deadline)
                progress.onPhase(*phase);
        }
        if (!deadline && progress.stop.stop_requested()) {
            sendRequest(stream_.get(), Cancel{});
            deadline = now() + graceMilliseconds / 1000.0;
        }
        if (deadline && now() > *deadline)
            fail(canceled());
        if (isReadable(stream_, 20) && !replies_->fill())
            fail(Failure::Kind::Device, message("loopscope-runner ended unexpectedly. It will be started again."));
    }
}

template <class Answer>
Answer Connection::ask(const Request& request, const Progress& progress) {
    if (progress.stop.stop_requested())
        fail(canceled());
    // An idle runner says nothing, unless it has died.
    if (process_ >= 0 && isReadable(stream_, 0))
        end();
    if (process_ < 0)
        start();
    sendRequest(stream_.get(), request);
    Reply reply;
    try {
        reply = await(progress);
    } catch (...) {
        end(); // Its next reply could belong to this request.
        throw;
    }
    if (Failure* failure = std::get_if<Failure>(&reply))
        fail(std::move(*failure));
    return std::get<Answer>(std::move(reply));
}

std::vector<Device> Connection::list(const ListDevices& request, const Progress& progress) {
    return ask<std::vector<Device>>(request, progress);
}

Report Connection::perform(Job job, const Progress& progress) {
    return ask<Report>(std::move(job), progress);
}

std::vector<Outcome> Connection::perform(Race race, const Progress& progress) {
    return ask<std::vector<Outcome>>(std::move(race), progress);
}

} // namespace loopscope::device
