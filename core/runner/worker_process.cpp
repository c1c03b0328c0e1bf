#include "runner/worker_process.h"

#include "runner/supply.h"

#include <csignal>
#include <fcntl.h>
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
        if (const Order* order = std::get_if<Order>(&request))
            return fill(*order, worker);
        return listDevices(std::get<ListDevices>(request).backend, worker);
    } catch (const std::bad_alloc&) {
        return Failure{.kind = Failure::Kind::Device, .message = message("The runner ran out of memory.")};
    } catch (const std::exception&) {
        return currentFailure();
    }
}

/// Waits for the process to get into one of these states, and leaves it there. A process that hangs inside a driver
/// heeds no signal, so this gives up after a while.
bool awaitState(pid_t process, int states) {
    constexpr double longestSeconds = 5;
    const double deadline = now() + longestSeconds;
    for (useconds_t pause = 50; now() < deadline; pause = std::min<useconds_t>(pause + pause / 4, 10'000)) {
        siginfo_t change{};
        if (waitid(P_PID, process, &change, states | WNOHANG | WNOWAIT) == 0 && change.si_pid == process)
            return true;
        usleep(pause);
    }
    return false;
}

} // namespace

WorkerProcess::WorkerProcess(const Request& request, Store& store, const ScratchFolder& folder, bool trustsCache)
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

WorkerProcess::~WorkerProcess() {
    if (process_ > 0)
        end();
    folder_.clear();
}

int WorkerProcess::end() {
    const pid_t process = std::exchange(process_, -1);
    kill(-process, SIGKILL);
    return awaitState(process, WEXITED) ? waitFor(process) : SIGKILL;
}

bool WorkerProcess::haltIfOverdue() {
    if (!watch.overdue())
        return false;
    kill(process_, SIGSTOP);
    awaitState(process_, WSTOPPED | WEXITED);
    wasOverdue = watch.overdue();
    if (!wasOverdue)
        kill(process_, SIGCONT);
    return wasOverdue;
}

} // namespace loopscope::runner
