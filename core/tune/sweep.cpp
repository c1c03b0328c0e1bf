#include "tune/sweep.h"

#include "device/jobs.h"
#include "device/sizes.h"
#include "device/work.h"
#include "ir/opencl_origin.h"
#include "transform/schedule.h"
#include "tune/advice.h"

#include <algorithm>
#include <fmt/format.h>
#include <sstream>

namespace loopscope::tune {
namespace {

using State = Trial::State;
using ProgramPtr = std::shared_ptr<const Program>;

/// The best and the recommended are measured this often, if anything comes close to them.
constexpr std::size_t timingsWanted = 3;
constexpr int mostRounds = 4;

double workOf(const Kernel& kernel, const Values& sizes, std::optional<double> flops) {
    if (isUnlifted(kernel))
        return 0;
    return flops.value_or(0) > 0 ? *flops : device::estimateIterations(kernel, sizes);
}

/// Equal for kernels that solve the same problem. An OpenCL kernel's work tells nothing: it depends on its tiling.
std::vector<double> problemOf(const Kernel& kernel, const Values& sizes) {
    std::vector<double> figures;
    for (const Variable* variable : kernel.arguments())
        for (const Expr& extent : variable->extents)
            figures.push_back(static_cast<double>(evaluate(extent, sizes)));
    if (!kernel.openCl)
        figures.push_back(workOf(kernel, sizes, device::countFlops(kernel, sizes)));
    return figures;
}

std::optional<CodeSize> sizeOfLargeCode(Bench& bench, const Program& program, const MeasureOptions& options,
                                        const Progress& progress) {
    const auto code = attempt([&] {
        const Device device = *bench.device(options.device);
        const auto profile = *profileFor(device, options.profile);
        if (profile && !profile->budget.empty())
            return std::optional(bench.check(program, options, progress)->code);
        // Without a budget it was the build that failed, and that is not worth waiting for twice.
        if (device.kind == Device::Kind::Cpu || isUnlifted(*program.kernel))
            return std::optional<CodeSize>();
        const auto source = device::deviceSourceOf(program, device.kind, targetFor(device, profile.get()));
        return std::optional(CodeSize{.sourceBytes = static_cast<std::int64_t>(source->source.text.size())});
    });
    return code ? *code : std::nullopt;
}

class Sweeper {
public:
    Sweeper(const SweepRequest& request, const Instruments& instruments, const SweepProgress& progress)
        : request_(request), space_(request.space), instruments_(instruments), progress_(progress),
          sweep_{.space = request.space, .devices = request.devices} {}

    Sweep run() {
        requireSense();
        for (const Device& device : request_.devices)
            sweep_.profiles.push_back(instruments_.profileOf ? *instruments_.profileOf(device, request_.options)
                                                             : nullptr);
        const Program& first = firstProgram();
        completeSizes(*first.kernel);
        chooseFactors(first);
        layOutSeries();
        for (Series& series : sweep_.series) {
            for (const std::size_t index : series.trials)
                if (!isStopped() && sweep_.trials[index].state == State::Waiting)
                    measure(index);
            confirm(series);
        }
        sweep_.finished = !isStopped();
        return std::move(sweep_);
    }

private:
    bool isStopped() const { return progress_.stop.stop_requested(); }
    bool has(Factor::Kind kind) const { return std::ranges::count(space_.factors, kind, &Factor::kind) > 0; }

    void addNote(const Message& note) {
        if (std::ranges::none_of(sweep_.notes, [&](const Message& known) { return known.text() == note.text(); }))
            sweep_.notes.push_back(note);
    }

    void requireSense() const {
        requireFewPoints(space_, request_.devices.size());
        for (const Device& device : request_.devices)
            if (has(Factor::Kind::Threads) && device.kind != Device::Kind::Cpu)
                fail(Failure::Kind::Input,
                     message("Threads can be swept only on the CPU; %1 chooses its own.", device.id));
    }

    /// Points share the programs of the steps that they have in common.
    Result<ProgramPtr> programAt(const Point& point, Repairs repairs = Repairs::Skip) {
        const std::vector<std::string> defines = space_.definesAt(point);
        std::vector<std::string> key = defines;
        const auto remembered = [&](const auto& make) {
            if (!programs_.contains(key))
                programs_.emplace(key, attempt([&] { return std::make_shared<const Program>(make()); }));
            return programs_.at(key);
        };
        Result<ProgramPtr> program = remembered([&] { return programOf(*request_.read(defines)); });
        for (const Step& step : space_.stepsAt(point)) {
            key.push_back(step.text());
            program = remembered([&] { return *applyStep(**program, step, repairs); });
        }
        return program;
    }

    const Program& firstProgram() {
        const std::vector<Point> points = space_.points();
        for (const Point& point : points) {
            if (isStopped())
                fail(Failure::Kind::Canceled, message("Canceled."));
            if (const Result<ProgramPtr> program = programAt(point))
                return **program;
        }
        std::erase_if(programs_, [](const auto& known) { return !known.second; });
        fail(programAt(points.front(), Repairs::Search).failure());
    }

    /// Open sizes suit the largest point that can run at all, and stay the same for the others.
    void completeSizes(const Kernel& kernel) {
        const std::vector<Point> points = space_.points();
        for (const Device& device : request_.devices) {
            std::optional<Result<Values>> sizes;
            std::set<Values> tried;
            for (auto point = points.rbegin(); point != points.rend() && !(sizes && *sizes); ++point) {
                Values given = space_.sizesAt(*point);
                given.insert(request_.options.sizes.begin(), request_.options.sizes.end());
                if (tried.insert(given).second)
                    sizes = instruments_.completeSizes(kernel, given, device);
            }
            sweep_.sizes.push_back(**sizes);
        }
    }

    Values sizesAt(const Point& point, std::size_t device, const Kernel& kernel) const {
        Values sizes = space_.sizesAt(point);
        for (const auto& [name, value] : sweep_.sizes[device])
            if (kernel.find(name) != nullptr)
                sizes.emplace(name, value);
        return sizes;
    }

    /// Whether some two points that differ only in this macro solve different problems.
    bool macroSetsProblem(std::size_t factor) {
        std::map<Point, std::vector<double>> problems;
        std::set<std::vector<std::string>> seen;
        for (Point point : space_.points()) {
            if (isStopped() || seen.contains(space_.definesAt(point)))
                continue;
            const auto problem = attempt([&] {
                const Kernel& kernel = *(*programAt(point))->kernel;
                return problemOf(kernel, sizesAt(point, 0, kernel));
            });
            if (!problem)
                continue;
            seen.insert(space_.definesAt(point));
            point[factor] = 0;
            if (problems.emplace(point, *problem).first->second != *problem)
                return true;
        }
        return false;
    }

    bool setsProblem(std::size_t at) {
        const Factor& factor = space_.factors[at];
        if (factor.kind == Factor::Kind::StepNumber)
            return space_.steps[factor.place.step].description->parameters[factor.place.argument].kind ==
                   Parameter::Kind::SizeValues;
        if (factor.kind != Factor::Kind::Macro || !macroSetsProblem(at))
            return factor.kind == Factor::Kind::Size;
        sweep_.notes.push_back(message("%1 changes the problem, so it is treated as a size.", factor.name));
        return true;
    }

    /// A sweep of a macro that has no effect would recommend noise.
    void checkMacro(const std::string& name, const std::string& source) {
        std::string spaced = source;
        std::ranges::replace_if(spaced, [](unsigned char each) { return std::isalnum(each) == 0 && each != '_'; }, ' ');
        std::istringstream words(spaced);
        std::set<std::string> before;
        for (std::string last, word; words >> word; last = word)
            if (word == name)
                before.insert(last);
        if (before.empty())
            addNote(message("The file itself does not mention %1.", name));
        if (before.contains("define") && !before.contains("ifndef") && !before.contains("ifdef") &&
            !before.contains("defined"))
            fail(Failure::Kind::Input, message("The file defines %1 itself, so every point would be the same. Put "
                                               "\"#ifndef %1\" and \"#endif\" around that line.",
                                               name));
    }

    /// The sweep chooses among variants of the code; if there are none, among thread counts; or else among sizes.
    void chooseFactors(const Program& first) {
        enum class Choice { Code, Threads, Problem };
        std::vector<Choice> choices;
        for (std::size_t at = 0; at < space_.factors.size(); ++at) {
            const Factor& factor = space_.factors[at];
            const Choice other = factor.kind == Factor::Kind::Threads ? Choice::Threads : Choice::Code;
            choices.push_back(setsProblem(at) ? Choice::Problem : other);
            if (factor.kind == Factor::Kind::Macro)
                checkMacro(factor.name, first.kernel->source.text);
        }
        for (const Choice choice : choices)
            sweep_.chosen.push_back(choice == std::ranges::min(choices));
        sweep_.problemVaries = std::ranges::count(choices, Choice::Problem) > 0;
        sweep_.byRate = !choices.empty() && std::ranges::min(choices) == Choice::Problem;
        if (has(Factor::Kind::Threads) &&
            std::ranges::none_of(loopsOf(first.body), [](const Placed& each) { return each.node->loop->parallel; }))
            sweep_.notes.push_back(message("No loop is `parallel`, so the number of threads changes nothing."));
    }

    void layOutSeries() {
        std::map<Point, std::vector<Point>> groups;
        for (const Point& point : space_.points()) {
            Point setting = point;
            for (std::size_t at = 0; at < setting.size(); ++at)
                setting[at] = sweep_.chosen[at] ? 0 : setting[at];
            groups[setting].push_back(point);
        }
        for (std::size_t device = 0; device < request_.devices.size(); ++device)
            for (const auto& [setting, points] : groups) {
                Series series{.device = device};
                for (const Point& point : points) {
                    series.trials.push_back(sweep_.trials.size());
                    sweep_.trials.push_back({.point = point, .series = sweep_.series.size()});
                }
                sweep_.series.push_back(std::move(series));
            }
    }

    MeasureOptions optionsFor(const Trial& trial) const {
        MeasureOptions options = request_.options;
        options.device = sweep_.deviceOf(trial).id;
        options.sizes = sizesAt(trial.point, sweep_.series[trial.series].device, *trial.program->kernel);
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
            trial.program = *programAt(trial.point);
            return *instruments_.measure(*trial.program, optionsFor(trial));
        });
        // What ends while the sweep is being stopped may have ended for that reason.
        if (!result && isStopped())
            return;
        if (result)
            accept(trial, *result);
        else
            reject(index, result.failure());
        advise(sweep_, sweep_.series[trial.series]);
        if (progress_.onResult)
            progress_.onResult(sweep_, index);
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
        for (const Message& note : measured.notes)
            addNote(note);
        if (trial.program->kernel->openCl)
            baselines_.emplace(trial.series, &trial);
    }

    void reject(std::size_t index, const Failure& failure) {
        Trial& trial = sweep_.trials[index];
        trial.state = State::Failed;
        trial.failure = failure;
        trial.measurement.reset();
        if (!trial.isTooLarge())
            return;
        if (trial.program && !trial.code && instruments_.sizeOf)
            trial.code = instruments_.sizeOf(*trial.program, optionsFor(trial));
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
            series.confirmed = contenders.size() < 2 || (isSure(*series.best) && isSure(*series.recommended));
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
    Sweep sweep_;
    std::map<std::vector<std::string>, Result<ProgramPtr>> programs_;
    /// By series: the first variant of a `.cl` file that ran, for those that have no original.
    std::map<std::size_t, const Trial*> baselines_;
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

Instruments instrumentsOf(Bench& bench, const Progress& progress) {
    return {.completeSizes = [&](const Kernel& kernel, const Values& given, const Device& device) -> Result<Values> {
                if (!device.emulated)
                    return bench.defaultSizes(kernel, given, progress);
                return attempt([&] {
                    const std::vector<device::Rung> ladder = device::sizeLadder(kernel, given);
                    return ladder[device::nearestRung(ladder, 2e4)].sizes;
                });
            },
            .measure = [&](const Program& program,
                           const MeasureOptions& options) { return bench.measure(program, options, progress); },
            .sizeOf = [&](const Program& program,
                          const MeasureOptions& options) { return sizeOfLargeCode(bench, program, options, progress); },
            .profileOf = [](const Device& device,
                            const MeasureOptions& options) { return profileFor(device, options.profile); }};
}

Result<Sweep> sweep(const SweepRequest& request, const Instruments& instruments, const SweepProgress& progress) {
    return attempt([&] { return Sweeper(request, instruments, progress).run(); });
}

} // namespace loopscope::tune
