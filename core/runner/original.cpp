#include "runner/original.h"

#include "runner/narrow.h"

#include <cfenv>
#include <cmath>
#include <cstring>
#include <ctime>
#include <sys/mman.h>
#include <unistd.h>

namespace loopscope::runner {
namespace {

constexpr double longestRunSeconds = 900;

double processorSeconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

template <class T>
Evidence evidenceOf(std::span<T> before, std::span<T> after) {
    std::size_t changed = 0;
    std::size_t notFinite = 0;
    for (std::size_t at = 0; at < after.size(); ++at) {
        if (!std::isfinite(after[at]))
            ++notFinite;
        else if (after[at] != before[at])
            ++changed;
    }
    if (notFinite > 0)
        return notFinite > 3 * changed ? Evidence::NotFinite : Evidence::Partial;
    return changed > 0 ? Evidence::Full : Evidence::Unchanged;
}

/// That of the worst array among those that changed.
Evidence evidenceOf(const Arrays& inputs, const Arrays& outputs) {
    Evidence worst = Evidence::Unchanged;
    for (std::size_t at = 0; at < inputs.size(); ++at) {
        if (!inputs[at].argument->written)
            continue;
        const Evidence own = withType(inputs[at].argument->type,
                                      [&]<class T>(T) { return evidenceOf(inputs[at].as<T>(), outputs[at].as<T>()); });
        if (own != Evidence::Unchanged)
            worst = worst == Evidence::Unchanged ? own : std::min(worst, own);
    }
    return worst;
}

template <class T>
void widen(T* noise, const T* nearest, std::span<T> perturbed) {
    if constexpr (std::is_floating_point_v<T>)
        for (std::size_t at = 0; at < perturbed.size(); ++at)
            if (const T distance = std::abs(perturbed[at] - nearest[at]); distance > noise[at])
                noise[at] = distance;
}

std::string sourceOf(const Job& job, Original::Version version) {
    if (version == Original::Version::Source || job.roundedSource.empty())
        return job.referenceSource;
    return (version == Original::Version::Unrounded ? "#define LOOPSCOPE_UNROUNDED\n" : "") + job.roundedSource;
}

} // namespace

Trial::Trial(const Job& job, const Problem& sizes, DataKind dataKind, Placement where)
    : problem(sizes), kind(dataKind), placement(where), inputs(makeInputs(job, sizes, dataKind, timed())) {}

Cells::Cells(int file, const Arrays& inputs) {
    std::size_t bytes = 64;
    for (const Array& array : inputs) {
        offsets_.push_back(bytes);
        bytes += array.argument->written ? (array.bytes + 63) / 64 * 64 : 0;
    }
    if (ftruncate(file, static_cast<off_t>(bytes)) != 0)
        failFromSystem("ftruncate");
    mapping_ = Mapping(bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, file);
}

Original::Original(const Job& job, Worker& worker, Version version)
    : job_(job), worker_(worker), source_(sourceOf(job, version)),
      roundsInputs_(version == Version::Narrowed && job.roundedSource.empty()) {
    const std::string key = "binary\n" + source_;
    int object = worker.store.find(key);
    if (object < 0) {
        std::vector<std::string> flags{"-O2"};
        flags.insert(flags.end(), strictFlags.begin(), strictFlags.end());
        object = worker.store.keep(key, compile(source_, flags, Actor::Original, worker));
    }
    entry_ = loadEntries(object).kernel;
}

double Original::run(const Trial& trial, const Arrays& arrays, int rounding) {
    restore(arrays, trial.inputs);
    if (roundsInputs_)
        roundArrays(job_, arrays);
    std::vector<void*> addresses = addressesOf(arrays);
    worker_.watch.guard(arrays);
    const Watch::Turn turn(worker_.watch, Actor::Original, longestRunSeconds);
    const double start = processorSeconds();
    std::fesetround(rounding);
    entry_(addresses.data());
    std::fesetround(FE_TONEAREST);
    return processorSeconds() - start;
}

Cells Original::remember(const std::string& what, const Trial& trial,
                         const std::function<void(const Cells&)>& compute) {
    std::string key = what + "\n" + describeInputs(job_, trial.problem, trial.kind, trial.timed()) + "\n" + source_;
    for (const auto& [array, type] : job_.precisions)
        key += roundsInputs_ ? "\n" + array + " in " + std::string(shortName(type)) : "";
    if (const int kept = worker_.store.find(key); kept >= 0)
        return {kept, trial.inputs};
    if (trial.timed())
        worker_.announce(Phase::Reference);
    Descriptor file = memoryFile();
    Cells cells(file.get(), trial.inputs);
    compute(cells);
    if (trial.timed() || trial.problem.costly)
        worker_.store.keep(key, std::move(file));
    if (trial.timed())
        worker_.announce(Phase::Checking);
    return cells;
}

Cells Original::output(const Trial& trial) {
    return remember("output", trial, [&](const Cells& cells) {
        const Arrays arrays = copyOf(trial.inputs, job_, trial.problem.sizes, trial.placement);
        cells.summary().seconds = run(trial, arrays, FE_TONEAREST);
        cells.summary().evidence = evidenceOf(trial.inputs, arrays);
        for (std::size_t at = 0; at < arrays.size(); ++at)
            if (arrays[at].argument->written)
                std::memcpy(cells.of<std::uint8_t>(at), arrays[at].data, arrays[at].bytes);
    });
}

Cells Original::noise(const Trial& trial, const Cells& output) {
    return remember("noise", trial, [&](const Cells& cells) {
        const Arrays arrays = copyOf(trial.inputs, job_, trial.problem.sizes, trial.placement);
        for (const int rounding : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
            run(trial, arrays, rounding);
            for (std::size_t at = 0; at < arrays.size(); ++at)
                if (arrays[at].argument->written)
                    withType(arrays[at].argument->type,
                             [&]<class T>(T) { widen(cells.of<T>(at), output.of<T>(at), arrays[at].as<T>()); });
        }
    });
}

Arrays Original::arraysAfter(const Trial& trial) {
    Arrays arrays = copyOf(trial.inputs, job_, trial.problem.sizes, trial.placement);
    run(trial, arrays, FE_TONEAREST);
    return arrays;
}

double Original::time(const Trial& trial) {
    return run(trial, copyOf(trial.inputs, job_, trial.problem.sizes, trial.placement), FE_TONEAREST);
}

} // namespace loopscope::runner
