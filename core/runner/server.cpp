#include "runner/server.h"

#include "ir/canceled.h"
#include "runner/machine_lock.h"
#include "runner/worker_process.h"

#include <csignal>
#include <poll.h>
#include <unistd.h>

namespace loopscope::runner {
namespace {

constexpr int lookMilliseconds = 20;
constexpr int mostListings = 3;

/// A build alone goes ahead, since the window shows its result while the user waits.
bool needsTurn(const Request& request) {
    const Job* job = std::get_if<Job>(&request);
    return job != nullptr ? job->goal != Job::Goal::Build : !std::holds_alternative<ListDevices>(request);
}

/// The one that the worker was at, if any.
Job* currentJob(Request& request, const Watch& watch) {
    if (Order* order = std::get_if<Order>(&request))
        return &order->job;
    Race* race = std::get_if<Race>(&request);
    if (race == nullptr)
        return std::get_if<Job>(&request);
    const std::optional<std::size_t> entry = watch.entry();
    return entry && *entry < race->entries.size() ? std::get_if<Job>(&race->entries[*entry]) : nullptr;
}

/// Takes whoever has crashed or hung out of the race. False if it cannot go on without them.
bool dropCulprit(Race& race, const Watch& watch, const Failure& failure) {
    if (watch.actor() == Actor::Original)
        return false;
    if (watch.actor() != Actor::Library) {
        race.entries[*watch.entry()] = failure;
        return true;
    }
    for (auto& entry : race.entries)
        if (Job* job = std::get_if<Job>(&entry); job != nullptr && std::exchange(job->library, {}))
            job->whyNoLibrary = message("oneDNN was not timed. %1", failure.message);
    return true;
}

class Server {
public:
    explicit Server(std::optional<double> idleSeconds) : idleSeconds_(idleSeconds) {}

    void run() {
        pulse();
        while (clientAlive_) {
            std::optional<Request> request = requests_.nextRequest();
            if (!request) {
                clientAlive_ = isReadable(STDIN_FILENO, idleSeconds_ ? static_cast<int>(1000 * *idleSeconds_) : -1) &&
                               requests_.fill();
            } else if (!std::holds_alternative<Cancel>(*request) && !std::holds_alternative<Supply>(*request)) {
                takesTurns_ = needsTurn(*request);
                phase_ = Phase::Building;
                const Reply reply = awaitTurn() ? carryOut(*request) : canceled();
                lock_.release();
                sendReply(STDOUT_FILENO, reply);
            }
        }
    }

private:
    /// Tells a remote client that the link still stands.
    void pulse() {
        if (idleSeconds_ && now() >= nextPulse_) {
            nextPulse_ = now() + pulseSeconds;
            clientAlive_ = sendReply(STDOUT_FILENO, Pulse{}) && clientAlive_;
        }
    }

    /// False if the client cancels or leaves first.
    bool awaitTurn() {
        if (!takesTurns_ || lock_.tryTake())
            return true;
        sendReply(STDOUT_FILENO, Phase::Waiting);
        while (!lock_.tryTake()) {
            if (!clientAlive_ || requests_.nextRequest())
                return false;
            pulse();
            if (isReadable(STDIN_FILENO, lookMilliseconds / 4))
                clientAlive_ = requests_.fill();
        }
        sendReply(STDOUT_FILENO, phase_);
        return true;
    }

    Reply carryOut(Request& request) {
        const Job noJob;
        int listings = 0;
        for (bool trustsCache = true;;) {
            store_.collect();
            WorkerProcess worker(request, store_, folder_, trustsCache);
            if (std::optional<Reply> reply = supervise(worker))
                return std::move(*reply);
            const bool hung = worker.wasOverdue;
            const int status = worker.end();
            // A client asks for the devices just once, so a worker that is killed would cost it those for good.
            if (std::holds_alternative<ListDevices>(request) && !hung && ++listings < mostListings)
                continue;
            Job* job = currentJob(request, worker.watch);
            // Small sizes are our choice; if the original cannot take one, that is nobody's fault.
            if (const auto check = worker.watch.checkOfOriginal(); check && job && *check < job->checks.size()) {
                job->checks.erase(job->checks.begin() + static_cast<std::ptrdiff_t>(*check));
                continue;
            }
            // A driver can change without changing its version, and then crash on what it once made.
            if (!hung && worker.watch.usedCachedProgram() && std::exchange(trustsCache, false))
                continue;
            const Job& blamed = job ? *job : noJob;
            Failure failure{.kind = Failure::Kind::Device,
                            .message =
                                hung ? worker.watch.explainHang(blamed) : worker.watch.explainCrash(blamed, status),
                            .detail = excerptOf(worker.log.get())};
            Race* race = std::get_if<Race>(&request);
            if (race == nullptr || job == nullptr || !dropCulprit(*race, worker.watch, failure))
                return failure;
        }
    }

    /// The final reply, or nothing if the worker has died or hangs.
    std::optional<Reply> supervise(WorkerProcess& worker) {
        FrameReader replies(worker.replies.get());
        while (!worker.haltIfOverdue()) {
            if (const std::optional<Request> request = requests_.nextRequest()) {
                const Supply* supply = std::get_if<Supply>(&*request);
                if (supply == nullptr || !awaitTurn())
                    return canceled();
                // To fail at a small size on the client's machine is the same as to crash there on this one.
                if (supply->failure && worker.watch.checkOfOriginal())
                    break;
                sendRequest(worker.replies.get(), *request);
            }
            pulse();
            if (!clientAlive_)
                return canceled();
            std::array<pollfd, 2> streams{{{STDIN_FILENO, POLLIN, 0}, {worker.replies.get(), POLLIN, 0}}};
            poll(streams.data(), streams.size(), lookMilliseconds);
            if (streams[0].revents != 0)
                clientAlive_ = requests_.fill();
            if (streams[1].revents != 0 && !replies.fill())
                break;
            while (std::optional<Reply> reply = replies.nextReply())
                if (!passOn(*reply))
                    return reply;
        }
        return {};
    }

    /// False for a final reply.
    bool passOn(const Reply& reply) {
        if (const Phase* phase = std::get_if<Phase>(&reply))
            phase_ = *phase;
        else if (std::holds_alternative<Need>(reply))
            lock_.release(); // The client's runner may be on this very machine.
        else
            return false;
        sendReply(STDOUT_FILENO, reply);
        return true;
    }

    std::optional<double> idleSeconds_;
    ScratchFolder folder_;
    Store store_{static_cast<std::size_t>(std::min(physicalMemoryBytes() / 8, 0x1p31))};
    MachineLock lock_;
    FrameReader requests_{STDIN_FILENO};
    bool clientAlive_ = true;
    bool takesTurns_ = false;
    Phase phase_ = Phase::Building;
    double nextPulse_ = 0;
};

} // namespace

int serve(std::optional<double> idleSeconds) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); // Were it ignored, no exit status could be had.
    try {
        Server(idleSeconds).run();
        return 0;
    } catch (const std::exception&) {
        sendReply(STDOUT_FILENO, currentFailure());
        return 1;
    }
}

} // namespace loopscope::runner
