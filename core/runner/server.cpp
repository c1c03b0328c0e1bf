#include "runner/server.h"

#include "runner/protocol.h"
#include "runner/scratch_folder.h"
#include "runner/worker.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace loopscope::runner {
namespace {

/// Kernels keep their temporary arrays on the stack, whatever the sizes.
void runOnLargeStack(std::function<void()> work) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, std::size_t{1} << 30);
    const auto start = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    pthread_t thread{};
    if (pthread_create(&thread, &attributes, start, &work) == 0)
        pthread_join(thread, nullptr);
    else
        work();
    pthread_attr_destroy(&attributes);
}

/// Puts the worker and the compilers it starts into a group that dies with the server, and keeps what they print
/// away from the protocol.
void isolate(pid_t server, int log, const std::string& folder) {
    setpgid(0, 0);
    const int orphaned = SIGRTMIN + 3; // Drivers take over the usual signals.
    signal(orphaned, [](int) { kill(0, SIGKILL); });
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    prctl(PR_SET_PDEATHSIG, orphaned);
    if (getppid() != server)
        _exit(1);
    const rlimit noCoreFiles{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFiles);
    const Descriptor nothing(open("/dev/null", O_RDONLY));
    dup2(nothing.get(), STDIN_FILENO);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    setenv("TMPDIR", folder.c_str(), 1);
}

Reply answer(const Request& request, Worker& worker) {
    try {
        if (const Job* job = std::get_if<Job>(&request))
            return perform(*job, worker);
        if (const Race* race = std::get_if<Race>(&request))
            return perform(*race, worker);
        return listDevices(std::get<ListDevices>(request).backend, worker);
    } catch (const std::bad_alloc&) {
        return Failure{.kind = Failure::Kind::Device, .message = message("The runner ran out of memory.")};
    } catch (const std::exception&) {
        return currentFailure();
    }
}

/// A worker as the server sees it. It is killed, with all that it started, when this goes.
class WorkerProcess {
public:
    WorkerProcess(const Request& request, Store& store, const ScratchFolder& folder, bool trustsCache)
        : folder_(folder) {
        folder.clear();
        auto [near, far] = socketPair(SOCK_STREAM);
        const pid_t server = getpid();
        process_ = fork();
        if (process_ < 0)
            failFromSystem("fork");
        if (process_ == 0) {
            isolate(server, log.get(), folder.path());
            const int out = far.get();
            Worker worker{.store = store,
                          .watch = watch,
                          .folder = folder.path(),
                          .announce = [out](Phase phase) { sendReply(out, phase); },
                          .programs = ProgramCache::ofUser(),
                          .replies = out};
            worker.programs.accepts = [&] {
                watch.noteCachedProgram();
                return trustsCache;
            };
            runOnLargeStack([&] { sendReply(out, answer(request, worker)); });
            _exit(0);
        }
        setpgid(process_, process_);
        replies = std::move(near);
    }
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;
    ~WorkerProcess() {
        if (process_ > 0)
            end();
        folder_.clear();
    }

    /// Gives the status from `waitpid`; that of a worker which was already dying stands.
    int end() {
        kill(-process_, SIGKILL);
        return waitFor(std::exchange(process_, -1));
    }

    /// A run may end just as its time is up, so the worker is halted and the watch read again. Otherwise the blame
    /// could fall on whoever comes next.
    bool haltIfOverdue() {
        if (!watch.overdue())
            return false;
        kill(process_, SIGSTOP);
        siginfo_t change{};
        waitid(P_PID, process_, &change, WSTOPPED | WEXITED | WNOWAIT);
        wasOverdue = watch.overdue();
        if (!wasOverdue)
            kill(process_, SIGCONT);
        return wasOverdue;
    }

    bool wasOverdue = false;
    Watch watch;
    Descriptor log = memoryFile();
    Descriptor replies;

private:
    const ScratchFolder& folder_;
    pid_t process_ = -1;
};

/// The one that the worker was at, if any.
Job* currentJob(Request& request, const Watch& watch) {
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
    void run() {
        while (clientAlive_) {
            if (std::optional<Request> request = requests_.nextRequest()) {
                if (!std::holds_alternative<Cancel>(*request))
                    sendReply(STDOUT_FILENO, carryOut(*request));
            } else {
                clientAlive_ = requests_.fill();
            }
        }
    }

private:
    Reply carryOut(Request& request) {
        const Job noJob;
        for (bool trustsCache = true;;) {
            store_.collect();
            WorkerProcess worker(request, store_, folder_, trustsCache);
            if (std::optional<Reply> reply = supervise(worker))
                return std::move(*reply);
            const bool hung = worker.wasOverdue;
            const int status = worker.end();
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
            if (!clientAlive_ || requests_.nextRequest())
                return Failure{.kind = Failure::Kind::Canceled, .message = message("Canceled.")};
            std::array<pollfd, 2> streams{{{STDIN_FILENO, POLLIN, 0}, {worker.replies.get(), POLLIN, 0}}};
            poll(streams.data(), streams.size(), 20);
            if (streams[0].revents != 0)
                clientAlive_ = requests_.fill();
            if (streams[1].revents != 0 && !replies.fill())
                break;
            while (std::optional<Reply> reply = replies.nextReply()) {
                if (!std::holds_alternative<Phase>(*reply))
                    return reply;
                sendReply(STDOUT_FILENO, *reply);
            }
        }
        return {};
    }

    ScratchFolder folder_;
    Store store_{static_cast<std::size_t>(std::min(physicalMemoryBytes() / 8, 0x1p31))};
    FrameReader requests_{STDIN_FILENO};
    bool clientAlive_ = true;
};

} // namespace

int serve() {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); // Were it ignored, no exit status could be had.
    try {
        Server().run();
        return 0;
    } catch (const std::exception&) {
        sendReply(STDOUT_FILENO, currentFailure());
        return 1;
    }
}

} // namespace loopscope::runner
