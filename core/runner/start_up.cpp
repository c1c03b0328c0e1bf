#include "runner/start_up.h"

#include "runner/attempt.h"
#include "runner/narrow_arguments.h"
#include "runner/processor.h"
#include "runner/timing.h"

#include <algorithm>
#include <filesystem>
#include <sys/socket.h>
#include <unistd.h>

namespace loopscope::runner {
namespace {

constexpr std::size_t fewestStarts = 3;
constexpr std::size_t mostStarts = 9;
/// Starts are so much longer than runs that they get this many times the job's budget.
constexpr double budgetFactor = 6;
constexpr double limitSeconds = 600;

enum class Start : char { ColdThenKept, Cold, Cached };

struct Outcome {
    bool done = false;
    bool cached = false;
    double seconds = 0;
};

template <class T>
bool sendValue(const Descriptor& stream, const T& value) {
    return send(stream.get(), &value, sizeof value, MSG_NOSIGNAL) == sizeof value;
}

template <class T>
bool receiveValue(const Descriptor& stream, T& value) {
    return TEMP_FAILURE_RETRY(recv(stream.get(), &value, sizeof value, 0)) == sizeof value;
}

/// The user's cache has no part in this: it may be off, and must not make a cold start warm.
ProgramCache cacheOfStarts(const Worker& worker) {
    return ProgramCache(worker.folder + "/start-programs");
}

/// The code is the same at all sizes, and a short run adds the least noise. The largest of the small sizes is the
/// likeliest to reach every dispatch.
const Problem& problemOf(const Job& job) {
    const auto weight = [&](const Problem& problem) {
        std::int64_t cells = 0;
        for (const Argument& argument : job.arguments)
            cells += elementsOf(shapeOf(argument.extents, problem.sizes));
        return std::pair(!problem.costly, cells);
    };
    return job.checks.empty() ? job.timed : *std::ranges::max_element(job.checks, {}, weight);
}

Outcome startOnce(const Job& job, const Worker& lender, Start start) {
    Watch unwatched; // The worker holds the whole start to a limit.
    Worker worker{lender.store, unwatched, lender.folder + "/start-" + std::to_string(getpid()), [](Phase) {}};
    worker.programs = start == Start::Cold ? ProgramCache() : cacheOfStarts(lender);
    worker.measuresCode = false;
    std::filesystem::create_directory(worker.folder);
    const Problem& problem = problemOf(job);
    const Trial trial(job, problem, job.needsTameData ? DataKind::Dominant : DataKind::Coarse,
                      &problem == &job.timed ? Placement::Aligned : Placement::GuardAfter);
    const Arrays arrays = copyOf(trial.inputs, job, problem.sizes, trial.placement);
    const auto [backend, device] = openDevice(job.device, worker);

    const Stopwatch building;
    const std::unique_ptr<Executable> executable = buildForFloats(*backend, job, Rounding::AsAsked, worker);
    const double buildSeconds = building.seconds();
    const std::unique_ptr<Run> run = executable->attach(problem.sizes, trial.inputs, arrays, trial.placement);
    const auto hostSeconds = [&] {
        const Stopwatch stopwatch;
        const double kernel = run->once();
        const double onDevice = kernel + run->conversionSeconds().value_or(0);
        return stopwatch.seconds() - (executable->stampsLeaveOutCompiling ? onDevice : 0);
    };
    // What a driver puts off until the first dispatch is what the first run takes beyond the second.
    const double first = hostSeconds();
    const double putOff = std::max(0.0, first - hostSeconds());
    if (start == Start::ColdThenKept)
        executable->keep();
    return {.done = true, .cached = executable->code.cached, .seconds = buildSeconds + putOff};
}

[[noreturn]] void launchStarts(const Descriptor& stream, const Job& job, const Worker& worker) {
    for (Start start{}; receiveValue(stream, start);) {
        Outcome outcome;
        auto [near, far] = socketPair(SOCK_SEQPACKET);
        const pid_t child = fork();
        if (child == 0) {
            if (const auto result = attempt([&] { return startOnce(job, worker, start); }))
                sendValue(far, *result);
            _exit(0);
        }
        far = {};
        if (child > 0) {
            receiveValue(near, outcome);
            waitFor(child);
        }
        sendValue(stream, outcome);
    }
    _exit(0);
}

} // namespace

StartUpTimer::StartUpTimer(const Job& job, Worker& worker) : job_(job), worker_(worker) {
    if (!job.wantsStartUp || job.goal != Job::Goal::Measure || isProcessor(job.device))
        return;
    auto [near, far] = socketPair(SOCK_SEQPACKET);
    const pid_t launcher = fork();
    if (launcher < 0)
        failFromSystem("fork");
    if (launcher == 0) {
        near = {};
        // The server learns of a worker's crash from the end of this stream, so no other process may hold it.
        close(worker.replies);
        try {
            launchStarts(far, job, worker);
        } catch (const std::exception&) {
            _exit(1);
        }
    }
    launcher_ = std::move(near);
}

void StartUpTimer::addTo(Measurement& measurement) {
    if (launcher_.get() < 0)
        return;
    const auto ask = [&](Start start) {
        const Watch::Turn turn(worker_.watch, Actor::Driver, limitSeconds);
        Outcome outcome;
        return sendValue(launcher_, start) && receiveValue(launcher_, outcome) ? outcome : Outcome();
    };
    std::vector<double> cold;
    std::vector<double> cached;
    const Stopwatch series;
    while (cold.size() < fewestStarts ||
           (cold.size() < mostStarts && series.seconds() < budgetFactor * job_.budgetSeconds)) {
        const Outcome fromSource = ask(cold.empty() ? Start::ColdThenKept : Start::Cold);
        if (!fromSource.done) {
            measurement.notes.push_back(
                message("Start-up was not timed, since the kernel did not start in a second process."));
            return;
        }
        cold.push_back(fromSource.seconds);
        if (cacheOfStarts(worker_).bytes() > 0)
            if (const Outcome fromCache = ask(Start::Cached); fromCache.cached)
                cached.push_back(fromCache.seconds);
    }
    measurement.startUp = {.cold = summarize(cold)};
    if (cached.size() == cold.size()) {
        measurement.startUp->cached = summarize(cached);
        measurement.startUp->cacheBytes = cacheOfStarts(worker_).bytes();
    } else {
        measurement.notes.push_back(message("This program cannot be kept in the cache, so every start is a cold one."));
    }
}

} // namespace loopscope::runner
