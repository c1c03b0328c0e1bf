#include "runner/original.h"

#include "ir/processor_time.h"
#include "runner/narrow.h"
#include "runner/screening.h"
#include "runner/supply.h"

#include <cfenv>
#include <cmath>
#include <cstring>
#include <ctime>
#include <sys/mman.h>
#include <unistd.h>

namespace loopscope::runner {
namespace {

constexpr double longestRunSeconds = 900;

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

bool isWorthKeeping(const Trial& trial) {
    return trial.timed() || trial.problem.costly;
}

std::string sourceOf(const Job& job, OriginalVersion version) {
    if (version == OriginalVersion::Source || job.roundedSource.empty())
        return job.referenceSource;
    return (version == OriginalVersion::Unrounded ? "#define LOOPSCOPE_UNROUNDED\n" : "") + job.roundedSource;
}

std::shared_ptr<const Arrays> inputsOf(const Job& job, const Problem& problem, DataKind kind, bool timed,
                                       Worker* worker) {
    if (worker == nullptr)
        return std::make_shared<Arrays>(makeInputs(job, problem, kind, timed));
    std::weak_ptr<const Arrays>& known = worker->inputs[describeInputs(job, problem, kind, timed)];
    std::shared_ptr<const Arrays> inputs = known.lock();
    if (!inputs)
        known = inputs = std::make_shared<Arrays>(makeInputs(job, problem, kind, timed));
    return inputs;
}

} // namespace

Trial::Trial(const Job& job, const Problem& sizes, DataKind dataKind, Placement where, Worker* worker)
    : problem(sizes), kind(dataKind), placement(where), storage(inputsOf(job, sizes, dataKind, timed(), worker)),
      inputs(*storage) {}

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

Descriptor buildOriginal(const Job& job, OriginalVersion version, const std::string& compiler, Worker& worker) {
    std::vector<std::string> flags{"-O2"};
    flags.insert(flags.end(), strictFlags.begin(), strictFlags.end());
    return compileScreened(sourceOf(job, version), {compiler, flags}, worker);
}

Original::Original(const Job& job, Worker& worker, OriginalVersion version)
    : job_(job), worker_(worker), version_(version), source_(sourceOf(job, version)),
      roundsInputs_(version == OriginalVersion::Narrowed && job.roundedSource.empty()) {
    if (job.help == Job::Help::Outputs)
        return;
    const std::string key = "binary\n" + source_;
    int object = worker.store.find(key);
    if (object < 0)
        object =
            worker.store.keep(key, job.help == Job::Help::Builds
                                       ? memoryFile(askClient({OriginalNeed{version}}, Actor::Compiler, worker).bytes)
                                       : buildOriginal(job, version, {}, worker));
    entry_ = loadEntries(object).kernel;
}

double Original::runHere(const Arrays& arrays, Direction direction) {
    static constexpr std::array modes{FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    std::vector<void*> addresses = addressesOf(arrays);
    worker_.watch.guard(arrays);
    const double start = processorSeconds();
    const Watch::Turn turn(worker_.watch, Actor::Original, longestRunSeconds);
    std::fesetround(modes.at(static_cast<std::size_t>(direction)));
    entry_(addresses.data());
    std::fesetround(FE_TONEAREST);
    return processorSeconds() - start;
}

double Original::fetchFromClient(const Trial& trial, const Arrays& arrays, Direction direction) {
    // On disk it outlasts this runner, so it crosses the link only once.
    const std::string key = "output " + std::to_string(static_cast<int>(direction)) + "\n" + describe(trial);
    std::optional<CachedProgram> output = worker_.programs.find(key);
    if (!output) {
        const OutputNeed need{version_, trial.problem.sizes, trial.kind, trial.placement, direction};
        Supply supply = askClient({need}, Actor::Original, worker_);
        output = {std::move(supply.bytes), {.buildSeconds = supply.seconds}};
        worker_.programs.keep(key, *output);
    }
    std::span<const std::uint8_t> rest = output->binary;
    for (const Array& array : arrays) {
        if (!array.argument->written)
            continue;
        if (rest.size() < array.bytes)
            throw std::logic_error("the original's output is shorter than its arrays");
        std::copy_n(rest.begin(), array.bytes, array.data);
        rest = rest.subspan(array.bytes);
    }
    return output->code.buildSeconds;
}

void Original::run(const Trial& trial, Direction direction, const std::function<void(Arrays&, double)>& use) {
    // A search leaves all of these out of its budget. Others have no use for a phase that lasts microseconds.
    const bool isAnnounced = trial.timed() || job_.brief;
    if (isAnnounced)
        worker_.announce(Phase::Reference);
    Arrays arrays = copyOf(trial.inputs, job_, trial.problem.sizes, trial.placement);
    if (roundsInputs_)
        roundArrays(job_, arrays);
    use(arrays, entry_ != nullptr ? runHere(arrays, direction) : fetchFromClient(trial, arrays, direction));
    if (isAnnounced)
        worker_.announce(Phase::Checking);
}

std::string Original::describe(const Trial& trial) const {
    std::string text = describeInputs(job_, trial.problem, trial.kind, trial.timed()) + "\n" + source_;
    for (const auto& [array, type] : job_.precisions)
        text += roundsInputs_ ? "\n" + array + " in " + std::string(shortName(type)) : "";
    return text;
}

Cells Original::output(const Trial& trial) {
    const std::string key = "output\n" + describe(trial);
    if (const int kept = worker_.store.find(key); kept >= 0)
        return {kept, trial.inputs};
    std::optional<Cells> cells;
    run(trial, Direction::Nearest, [&](const Arrays& arrays, double seconds) {
        Descriptor file = memoryFile();
        cells.emplace(file.get(), trial.inputs);
        cells->summary() = {seconds, evidenceOf(trial.inputs, arrays)};
        for (std::size_t at = 0; at < arrays.size(); ++at)
            if (arrays[at].argument->written)
                std::memcpy(cells->of<std::uint8_t>(at), arrays[at].data, arrays[at].bytes);
        if (isWorthKeeping(trial))
            worker_.store.keep(key, std::move(file));
    });
    return *std::move(cells);
}

Cells Original::noise(const Trial& trial) {
    const std::string key = "noise\n" + describe(trial);
    if (const int kept = worker_.store.find(key); kept >= 0)
        return {kept, trial.inputs};
    Descriptor file = memoryFile();
    Cells cells(file.get(), trial.inputs);
    // It grows in place, and never beyond its true value, so a worker may die at any point of that.
    if (isWorthKeeping(trial))
        worker_.store.keep(key, std::move(file));
    return cells;
}

bool Original::widenNoise(const Trial& trial, const Cells& output, const Cells& noise) {
    static constexpr std::array directions{Direction::Up, Direction::Down, Direction::ToZero};
    std::size_t& done = noise.summary().roundings;
    if (done == directions.size())
        return false;
    run(trial, directions.at(done), [&](const Arrays& arrays, double) {
        for (std::size_t at = 0; at < arrays.size(); ++at)
            if (arrays[at].argument->written)
                withType(arrays[at].argument->type,
                         [&]<class T>(T) { widen(noise.of<T>(at), output.of<T>(at), arrays[at].as<T>()); });
        ++done;
    });
    return true;
}

Arrays Original::arraysAfter(const Trial& trial) {
    Arrays after;
    run(trial, Direction::Nearest, [&](Arrays& arrays, double) { after = std::move(arrays); });
    return after;
}

double Original::time(const Trial& trial) {
    double taken = 0;
    run(trial, Direction::Nearest, [&](const Arrays&, double seconds) { taken = seconds; });
    return taken;
}

} // namespace loopscope::runner
