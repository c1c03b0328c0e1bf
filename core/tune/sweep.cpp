#include "tune/sweep.h"

#include "device/code_budget.h"
#include "device/side_by_side.h"
#include "ir/opencl_origin.h"
#include "tune/advice.h"
#include "tune/planner.h"
#include "tune/prediction.h"

#include <algorithm>
#include <fmt/format.h>
#include <mutex>

namespace loopscope::tune {
namespace {

using State = Trial::State;

constexpr int mostRounds = 6;

class Sweeper {
public:
    Sweeper(const SweepRequest& request, const Instruments& instruments, const SweepProgress& progress)
        : request_(request), space_(request.space), instruments_(instruments), progress_(progress),
          sweep_{.space = request.space, .devices = request.devices},
          planner_(request, instruments, progress.stop, sweep_) {}

    Sweep run() {
        planner_.layOut();
        std::vector<Device> ofSeries;
        ofSeries.reserve(sweep_.series.size());
        for (const Series& series : sweep_.series)
            ofSeries.push_back(sweep_.devices[series.device]);
        onEachMachine(ofSeries, [&](std::size_t at) {
            const std::scoped_lock lock(mutex_);
            Series& series = sweep_.series[at];
            for (const std::size_t index : series.trials)
                if (!isStopped() && sweep_.trials[index].state == State::Waiting)
                    measure(index);
            confirm(series);
        });
        sweep_.finished = !isStopped();
        return std::move(sweep_);
    }

private:
    /// Lets the threads of the other machines go on meanwhile.
    Result<Measurement> measureUnlocked(const Program& program, const MeasureOptions& options) {
        mutex_.unlock();
        Result<Measurement> result = attempt([&] { return *instruments_.measure(program, options); });
        mutex_.lock();
        return result;
    }

    CacheHierarchy cachesOn(const Device& device) const {
        return device.isRemote() ? device.host.caches : request_.caches;
    }

    /// Tables and plots have one set of levels, so only CPUs with the caches of the first that has any are modelled.
    void addPrediction(Trial& trial, const Values& sizes) const {
        const auto isModelled = [&](const Device& each) {
            return each.kind == Device::Kind::Cpu && !cachesOn(each).empty();
        };
        const Device& device = sweep_.deviceOf(trial);
        if (!trial.prediction && isModelled(device) && movesFootprint(space_) &&
            cachesOn(device) == cachesOn(*std::ranges::find_if(sweep_.devices, isModelled)))
            trial.prediction = predict(space_, *trial.program, sizes, cachesOn(device), device, progress_.stop);
    }

    bool isStopped() const { return progress_.stop.stop_requested(); }

    MeasureOptions optionsFor(const Trial& trial) const {
        MeasureOptions options = request_.options;
        options.device = sweep_.deviceOf(trial).id;
        options.sizes = planner_.sizesAt(trial.point, sweep_.series[trial.series].device, *trial.program->kernel);
        options.threads = space_.threadsAt(trial.point).value_or(options.threads);
        // Other sizes give other outputs, so a sweep of sizes has nothing to compare.
        if (const auto baseline = baselines_.find(trial.series); baseline != baselines_.end() &&
                                                                 baseline->second != &trial &&
                                                                 isUnlifted(*trial.program->kernel) && !sweep_.byRate)
            options.baseline = baseline->second->program->kernel;
        return options;
    }

    void measure(std::size_t index) {
        if (progress_.onStart)
            progress_.onStart(sweep_, index);
        Trial& trial = sweep_.trials[index];
        const Result<Measurement> result = attempt([&] {
            trial.program = *planner_.programAt(trial.point);
            if (trial.state == State::Waiting && findSameCode(index))
                return *sweep_.trials[*trial.sameCodeAs].measurement;
            return *measureUnlocked(*trial.program, optionsFor(trial));
        });
        // What ends while the sweep is being stopped may have ended for that reason.
        if (!result && isStopped())
            return;
        // A lost link costs this timing, and not those that the point has already.
        if (!result && result.failure().cause == Failure::Cause::Link && trial.state == State::Measured)
            return sweep_.addNote(result.failure().message);
        if (!result)
            reject(index, result.failure());
        else if (!trial.sameCodeAs)
            accept(trial, *result);
        shareResults(trial.sameCodeAs.value_or(index));
        if (result)
            addPrediction(trial, result->sizes);
        advise(sweep_, sweep_.series[trial.series]);
        if (progress_.onResult)
            progress_.onResult(sweep_, index);
    }

    /// Sets the trial's `sameCodeAs` and its size, if one that was measured in the same setting has its code.
    bool findSameCode(std::size_t index) {
        if (!instruments_.generate || space_.steps.empty())
            return false;
        Trial& trial = sweep_.trials[index];
        const DeviceProfile* profile = sweep_.profiles[sweep_.series[trial.series].device].get();
        const auto code = instruments_.generate(*trial.program, sweep_.deviceOf(trial), profile);
        if (!code)
            return false;
        const MeasureOptions options = optionsFor(trial);
        const std::size_t first = firstWithCode_
                                      .try_emplace({trial.series, space_.definesAt(trial.point), options.sizes,
                                                    options.threads, code->identity},
                                                   index)
                                      .first->second;
        if (sweep_.trials[first].state != State::Measured)
            return false;
        CodeSize size = *sweep_.trials[first].code;
        size.sourceBytes = code->sourceBytes;
        if (profile != nullptr && !device::brokenBudget(size, *profile).empty())
            return false;
        trial.sameCodeAs = first;
        trial.code = size;
        return true;
    }

    void shareResults(std::size_t index) {
        const Trial& first = sweep_.trials[index];
        for (Trial& twin : sweep_.trials) {
            if (twin.sameCodeAs != index)
                continue;
            twin.state = first.state;
            twin.failure = first.failure;
            twin.timings = first.timings;
            twin.work = first.work;
            twin.measurement = first.measurement;
            if (twin.measurement)
                twin.measurement->code = *twin.code;
        }
    }

    void accept(Trial& trial, const Measurement& measured) {
        const bool wrong =
            !measured.verified && (measured.standard != Measurement::Standard::None || !measured.mismatch.empty());
        trial.state = wrong ? State::Wrong : State::Measured;
        // A repeat's build may come from a cache, so the first measurement's other figures are kept.
        if (wrong || !trial.measurement) {
            trial.measurement = measured;
            trial.code = measured.code;
            trial.work = workOf(*trial.program->kernel, measured.sizes, measured.flops);
        }
        if (wrong)
            return;
        if (measured.timing) {
            trial.timings.push_back(*measured.timing);
            trial.measurement->timing = pooled(trial.timings);
        }
        if (trial.program->kernel->openCl)
            baselines_.emplace(trial.series, &trial);
    }

    void reject(std::size_t index, const Failure& failure) {
        Trial& trial = sweep_.trials[index];
        trial.state = State::Failed;
        trial.failure = failure;
        trial.measurement.reset();
        if (failure.isOverLimit() && trial.program && !trial.code && instruments_.sizeOf)
            trial.code = instruments_.sizeOf(*trial.program, optionsFor(trial));
        if (!trial.isTooLarge())
            return;
        for (const std::size_t other : sweep_.series[trial.series].trials)
            if (Trial& larger = sweep_.trials[other];
                larger.state == State::Waiting && space_.isAtLeast(larger.point, trial.point)) {
                larger.state = State::NotTried;
                larger.endedBy = index;
            }
    }

    /// Rounds go down and up by turns, so that a steady drift favours neither end.
    void confirm(Series& series) {
        const auto isSure = [&](std::size_t index) { return sweep_.trials[index].timings.size() >= timingsWanted; };
        for (int round = 0; !isStopped(); ++round) {
            std::vector<std::size_t> contenders = contendersOf(sweep_, series);
            series.confirmed = contenders.size() < 2 || (isSure(*series.best) && isSure(*series.recommended) &&
                                                         doubtsOf(sweep_, series).empty());
            if (series.confirmed || round == mostRounds)
                return;
            if (round % 2 == 0)
                std::ranges::reverse(contenders);
            for (const std::size_t index : contenders)
                if (!isStopped())
                    measure(index);
        }
    }

    const SweepRequest& request_;
    const Space& space_;
    const Instruments& instruments_;
    const SweepProgress& progress_;
    std::mutex mutex_; ///< Each machine has a thread, which holds this except while it measures.
    Sweep sweep_;
    Planner planner_;
    /// By series: the first variant of a `.cl` file that ran, for those that have no original.
    std::map<std::size_t, const Trial*> baselines_;
    /// By series, macros, sizes, threads and code.
    std::map<std::tuple<std::size_t, std::vector<std::string>, Values, int, std::string>, std::size_t> firstWithCode_;
};

} // namespace

const Timing* Trial::timing() const {
    return state == State::Measured && measurement->timing ? &*measurement->timing : nullptr;
}

double Trial::rate() const {
    return timing() != nullptr && timing()->median > 0 ? work / timing()->median : 0;
}

std::size_t Sweep::count(State state) const {
    return std::ranges::count(trials, state, &Trial::state);
}

void Sweep::addNote(const Message& note) {
    if (std::ranges::none_of(notes, [&](const Message& known) { return known.text() == note.text(); }))
        notes.push_back(note);
}

SizeMeasure sizeMeasureOf(const Sweep& sweep, std::size_t device) {
    if (const auto& profile = sweep.profiles[device]; profile && !profile->budget.empty())
        return profile->budget.begin()->first;
    for (const SizeMeasure measure : {SizeMeasure::SpirvWords, SizeMeasure::BinaryBytes})
        for (const Trial& trial : sweep.trials)
            if (sweep.series[trial.series].device == device && trial.code && sizeIn(measure, *trial.code))
                return measure;
    return SizeMeasure::SourceBytes;
}

void requireFewPoints(const Space& space, std::size_t devices) {
    const double trials = space.pointCount() * static_cast<double>(devices);
    if (trials > mostTrials)
        fail(Failure::Kind::Input,
             message("This sweep would measure %1 points, and the most is %2. Take fewer values: a span like "
                     "{1..64*2} doubles.",
                     fmt::format("{:.0f}", trials), mostTrials));
}

Result<Sweep> sweep(const SweepRequest& request, const Instruments& instruments, const SweepProgress& progress) {
    return attempt([&] { return Sweeper(request, instruments, progress).run(); });
}

} // namespace loopscope::tune
