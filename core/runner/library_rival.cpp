#include "runner/library_rival.h"

#include "runner/cold_caches.h"
#include "runner/narrow.h"
#include "runner/timing.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>

namespace loopscope::runner {
namespace {

/// oneDNN does its epilogue in f32, in an order of its own.
constexpr double epilogueError = 16 * FLT_EPSILON;
/// From here on, f32 no longer holds every integer.
constexpr double exactInFloat = 0x1p24;

template <class T>
void forgiveCells(std::span<T> got, const T* wanted, double narrowEpsilon, bool rounds) {
    double mean = 0;
    double largest = 0;
    for (const T cell : std::span(wanted, got.size())) {
        const double size = std::isfinite(cell) ? std::abs(static_cast<double>(cell)) : 0;
        mean += size / static_cast<double>(got.size());
        largest = std::max(largest, size);
    }
    const double steps = (rounds ? 1 : 0) + (largest > exactInFloat ? largest * FLT_EPSILON : 0);
    for (std::size_t at = 0; at < got.size(); ++at) {
        const double size = std::abs(static_cast<double>(wanted[at]));
        const double allowed =
            std::is_integral_v<T> ? steps : epilogueError * std::max(mean, size) + narrowEpsilon * size;
        if (std::isfinite(size) && std::abs(static_cast<double>(got[at]) - static_cast<double>(wanted[at])) <= allowed)
            got[at] = wanted[at];
    }
}

/// Gives the original's values to the cells in which the library may differ: those that only its epilogue's rounding
/// sets apart, and those of arrays that the kernel writes on its way to the result.
void forgive(const Job& job, const Arrays& arrays, const Cells& wanted) {
    const bool rounds = std::ranges::count(job.library->epilogue, EpilogueStage::Kind::Round, &EpilogueStage::kind) > 0;
    for (std::size_t at = 0; at < arrays.size(); ++at) {
        const Argument& argument = *arrays[at].argument;
        const auto narrow = job.precisions.find(argument.name);
        if (argument.name == job.library->result.array)
            withType(argument.type, [&]<class T>(T) {
                forgiveCells(arrays[at].as<T>(), wanted.of<T>(at),
                             narrow == job.precisions.end() ? 0 : epsilonOf(narrow->second), rounds);
            });
        else if (argument.written)
            std::memcpy(arrays[at].data, wanted.of<std::uint8_t>(at), arrays[at].bytes);
    }
}

} // namespace

LibraryRival::LibraryRival(const Job& job, Worker& worker, Judge& judge, const Attempt& attempt, Standard& standard)
    : job_(job), worker_(worker), judge_(judge), attempt_(attempt), standard_(standard) {}

LibraryCall LibraryRival::prepareOn(const Arrays& arrays) const {
    worker_.watch.guard(arrays);
    const Watch::Turn turn(worker_.watch, Actor::Library, 60 + attempt_.limitSeconds);
    return prepareOneDnn(job_, arrays);
}

double LibraryRival::timed(const std::function<void()>& work) const {
    const Watch::Turn turn(worker_.watch, Actor::Library, 60 + attempt_.limitSeconds);
    const Stopwatch stopwatch;
    work();
    return stopwatch.seconds();
}

double LibraryRival::runOnce(const LibraryCall& call, const Arrays& arrays, const Arrays& inputs) const {
    restore(arrays, inputs);
    call.resetResult();
    if (job_.pacing.coldCaches)
        evictFromCaches(arrays);
    return timed(call.run);
}

/// Weights of 7 bits keep pairs of products within 16. They are even too, since oneDNN halves them for some signed
/// sources.
bool LibraryRival::isRightOnReducedRange() const {
    const Trial trial(job_, job_.timed, standard_.trial.kind, Placement::Aligned);
    for (const Array& array : trial.inputs)
        if (array.argument->name == job_.library->weights.cells.array)
            withType(array.argument->type, [&]<class T>(T) {
                if constexpr (sizeof(T) == 1)
                    for (T& weight : array.as<T>())
                        weight = static_cast<T>(weight / (std::is_signed_v<T> ? 4 : 8) * 2);
            });
    const Arrays arrays = Original(job_, worker_).arraysAfter(trial);
    const Cells wanted(memoryFile().get(), trial.inputs);
    for (std::size_t at = 0; at < arrays.size(); ++at)
        if (arrays[at].argument->written)
            std::memcpy(wanted.of<std::uint8_t>(at), arrays[at].data, arrays[at].bytes);
    restore(arrays, trial.inputs);
    const LibraryCall call = prepareOn(arrays);
    runOnce(call, arrays, trial.inputs);
    call.fetchResult();
    forgive(job_, arrays, wanted);
    return compare(arrays, wanted, nullptr, job_.precisions).likeness == Likeness::Identical;
}

void LibraryRival::check() {
    runOnce(call_, attempt_.arrays, standard_.trial.inputs);
    call_.fetchResult();
    forgive(job_, attempt_.arrays, standard_.output);
    const Comparison found = judge_.compareRounded(attempt_.arrays, standard_);
    if (found.likeness <= Likeness::Close)
        return;
    if (!call_.saturatesPairs || !isRightOnReducedRange())
        fail(Failure::Kind::Device, message("Its result differs: %1.", found.where));
    call_.notes.push_back(message("oneDNN's result is wrong on full-range data here: %1. Without VNNI it adds pairs of "
                                  "8-bit products in 16 bits. It was checked with even weights of 7 bits instead.",
                                  found.where));
}

std::function<double()> LibraryRival::prepare() {
    const auto prepared = attempt([&] {
        restore(attempt_.arrays, standard_.trial.inputs);
        call_ = prepareOn(attempt_.arrays);
        check();
        worker_.watch.guard(attempt_.arrays);
        if (call_.reorderWeights)
            call_.facts.reordering =
                timeInTurn({[&] { return timed(call_.reorderWeights); }}, job_.budgetSeconds / 4).front();
        return std::function([this] { return runOnce(call_, attempt_.arrays, standard_.trial.inputs); });
    });
    worker_.announce(Phase::Timing); // The check may have run the original.
    if (prepared)
        return *prepared;
    worker_.watch.guard(attempt_.arrays);
    whyNot_ = message("oneDNN was not timed. %1", prepared.failure().message);
    return {};
}

std::optional<Timing> LibraryRival::timeAlone() {
    worker_.announce(Phase::Timing);
    const std::function<double()> once = prepare();
    return once ? std::optional(timeInTurn({once}, job_.budgetSeconds).front()) : std::nullopt;
}

void LibraryRival::addTo(Measurement& measurement, const std::optional<Timing>& timing) const {
    measurement.whyNoLibrary = whyNot_;
    if (!timing)
        return;
    measurement.library = call_.facts;
    measurement.library->timing = *timing;
    measurement.notes.insert(measurement.notes.end(), call_.notes.begin(), call_.notes.end());
    for (const Argument& argument : job_.arguments)
        if (argument.written && argument.name != job_.library->result.array)
            measurement.notes.push_back(message("oneDNN gives only %1, while the kernel also fills %2.",
                                                job_.library->result.array, argument.name));
}

void noteWhyNoLibrary(const Job& job, Measurement& measurement) {
    if (!job.whyNoLibrary.empty())
        measurement.whyNoLibrary = job.whyNoLibrary;
    if (!measurement.whyNoLibrary.empty())
        measurement.notes.push_back(measurement.whyNoLibrary);
}

} // namespace loopscope::runner
