#include "device/connection.h"

#include "device/remote/shell.h"
#include "device/remote/trouble.h"
#include "runner/cbor_reader.h"

#include <cmath>
#include <cstring>
#include <thread>

namespace loopscope::device {

using namespace runner;

namespace {

/// A runner that takes longer than this to cancel is killed.
constexpr double graceSeconds = 2;
/// Kernels and drivers run in a worker, so the end of this machine's runner is not the request's doing.
constexpr int localTries = 3;
/// The pause before each try at getting back a link that has just broken.
constexpr std::array retryPauses{0.0, 0.5, 1.0, 2.0, 4.0};
constexpr double firstOutageSeconds = 4;
constexpr double longestOutageSeconds = 60;

void rest(double seconds, const std::stop_token& stop) {
    for (const double end = now() + seconds; now() < end; std::this_thread::sleep_for(std::chrono::milliseconds(10)))
        if (stop.stop_requested())
            failCanceled();
}

std::size_t mostReplyBytes(const Request& request) {
    // Far above the listings and timelines of a whole race.
    std::size_t bytes = std::size_t{64} << 20;
    if (const Job* job = std::get_if<Job>(&request); job != nullptr && job->wantsSnapshots)
        for (const Argument& argument : job->arguments)
            bytes += std::size_t{2} * bytesOf(argument.type) * elementsOf(shapeOf(argument.extents, job->timed.sizes));
    return bytes;
}

} // namespace

Connection::Connection(RemoteMachine machine, std::unique_ptr<Child> started) : machine_(std::move(machine)) {
    if (started)
        adopt(std::move(started));
}

void Connection::adopt(std::unique_ptr<Child> child) {
    child_ = std::move(child);
    replies_.emplace(child_->stream());
    lastHeard_ = now();
}

void Connection::start(const Progress& progress) {
    if (machine_)
        return reconnect(progress);
    const std::string path = runnerPath();
    auto child = std::make_unique<Child>(std::vector{path}, Child::Kind::Runner);
    if (child->process() < 0)
        fail(Failure::Kind::Device, message("%1 cannot be started: %2. It is built and installed with Loopscope, and "
                                            "has to stay beside it.",
                                            path, std::strerror(errno)));
    adopt(std::move(child));
}

void Connection::reconnect(const Progress& progress) {
    if (outage_ && now() < outage_->end)
        fail(outage_->failure);
    if (progress.onPhase)
        progress.onPhase(Phase::Connecting);
    const std::size_t tries = hasAnswered_ && !outage_ ? retryPauses.size() : 1;
    for (std::size_t tried = 0;;) {
        rest(retryPauses.at(tried), progress.stop);
        auto started = attempt([&] { return RemoteShell(*machine_, progress.stop).startRunner(); });
        if (started) {
            outage_.reset();
            return adopt(std::move(started->child));
        }
        if (started.failure().cause != Failure::Cause::Link)
            fail(started.failure());
        if (++tried == tries) {
            const double pause =
                outage_ ? std::min(2 * outage_->pauseSeconds, longestOutageSeconds) : firstOutageSeconds;
            outage_ = {started.failure(), pause, now() + pause};
            fail(outage_->failure);
        }
    }
}

bool Connection::isAlive() {
    // A remote runner must not be asked just as it leaves.
    if (!child_ || (machine_ && now() - lastHeard_ > 0.9 * runnerIdleSeconds))
        return false;
    // An idle runner says nothing, unless it has died. A new one has spoken once, and is not idle yet.
    return (machine_ && !hasAnswered_) || !isReadable(child_->stream(), 0);
}

void Connection::send(const Request& request, const Progress& progress) {
    // If this fails, waiting for the answer tells why.
    if (!machine_)
        sendRequest(child_->stream(), request);
    else if (!sendPatiently(child_->stream(), frameOf(request), machine_->silenceSeconds, progress.stop))
        return;
    lastHeard_ = now();
}

void Connection::failEnded() {
    if (!machine_)
        failLink({message("loopscope-runner ended unexpectedly. It will be started again.")});
    child_->end();
    failLink({replies_->isAmidFrame() ? message("A reply from %1 was cut short.", machine_->name)
                                      : message("The runner on %1 has ended, or the link has broken.", machine_->name),
              message("Loopscope connects again for the next measurement.")},
             child_->errors());
}

Reply Connection::await(const Progress& progress, const Supplier& supplier) {
    std::optional<double> deadline;
    for (;;) {
        while (std::optional<Reply> reply = replies_->nextReply()) {
            if (const Phase* phase = std::get_if<Phase>(&*reply)) {
                if (progress.onPhase && !deadline)
                    progress.onPhase(*phase);
            } else if (const Need* need = std::get_if<Need>(&*reply); need != nullptr && supplier) {
                Result<Supply> supply = attempt([&] { return supplier(*need); });
                if (!progress.stop.stop_requested())
                    send(supply ? *std::move(supply) : Supply{.failure = supply.failure()}, progress);
            } else if (!std::holds_alternative<Pulse>(*reply)) {
                return deadline ? canceled() : std::move(*reply);
            }
        }
        if (!deadline && progress.stop.stop_requested()) {
            send(Cancel{}, progress);
            deadline = now() + graceSeconds;
        }
        if (deadline && now() > *deadline)
            failCanceled();
        if (isReadable(child_->stream(), 20)) {
            if (!replies_->fill())
                failEnded();
            lastHeard_ = now();
        } else if (machine_ && now() - lastHeard_ > machine_->silenceSeconds) {
            child_->end(0);
            failLink({message("%1 has not answered for %2 s.", machine_->name, std::lround(machine_->silenceSeconds)),
                      message("Loopscope connects again for the next measurement.")});
        }
    }
}

template <class Answer>
Answer Connection::ask(const Request& request, const Progress& progress, const Supplier& supplier) {
    const auto askOnce = [&] {
        if (progress.stop.stop_requested())
            failCanceled();
        if (!isAlive()) {
            child_.reset();
            start(progress);
        }
        if (machine_)
            replies_->limitTo(mostReplyBytes(request));
        try {
            send(request, progress);
            Reply reply = await(progress, supplier);
            runner::requireIntact(std::holds_alternative<Answer>(reply) || std::holds_alternative<Failure>(reply));
            return reply;
        } catch (...) {
            child_.reset(); // Its next reply could belong to this request.
            throw;
        }
    };
    Result<Reply> answer = attempt(askOnce);
    for (int tried = 1; !machine_ && tried < localTries && !answer && answer.failure().cause == Failure::Cause::Link;
         ++tried)
        answer = attempt(askOnce);
    Reply reply = *std::move(answer);
    hasAnswered_ = true;
    if (Failure* failure = std::get_if<Failure>(&reply))
        fail(std::move(*failure));
    return std::get<Answer>(std::move(reply));
}

std::vector<Device> Connection::list(const ListDevices& request, const Progress& progress) {
    return ask<std::vector<Device>>(request, progress);
}

Report Connection::perform(Job job, const Progress& progress, const Supplier& supplier) {
    return ask<Report>(std::move(job), progress, supplier);
}

std::vector<Outcome> Connection::perform(Race race, const Progress& progress, const Supplier& supplier) {
    return ask<std::vector<Outcome>>(std::move(race), progress, supplier);
}

Supply Connection::fill(Order order, const Progress& progress) {
    return ask<Supply>(std::move(order), progress);
}

} // namespace loopscope::device
