#include "device/bench.h"

#include "device/code_budget.h"
#include "device/dump.h"
#include "device/jobs.h"
#include "device/limits.h"
#include "device/machine_code.h"
#include "device/profile_verdict.h"
#include "device/race_rules.h"
#include "device/site.h"
#include "device/sizes.h"
#include "device/work.h"
#include "ir/opencl_origin.h"
#include "ir/plain_text.h"
#include "runner/pocl_faults.h"

#include <algorithm>

namespace loopscope {

using namespace device;

namespace {

/// A job, and all that is known of it before a driver sees it.
struct Prepared : SizeCheck {
    std::shared_ptr<Site> site;
    runner::Job job;
    std::vector<Listing::Line> lines; ///< Of the CPU's source.
};

/// The device's own limits come first. A profile's count only where they are stricter.
std::vector<Failure> limitProblems(const Program& program, const Prepared& prepared) {
    std::optional<SizeRules> rules;
    const auto allows = [&](const Values& sizes) {
        if (!rules)
            rules.emplace(*program.kernel);
        const auto isKept = [&](const auto& fixed) { return sizes.at(fixed.first) == fixed.second; };
        return std::ranges::all_of(program.fixedSizes, isKept) && !rules->objection(sizes);
    };
    const Workload workload{prepared.job.plan, prepared.job.arguments, prepared.job.timed.sizes, allows};
    std::vector<Failure> problems;
    if (!prepared.device.id.empty())
        problems = brokenLimits(workload, prepared.device.limits, verbatim(prepared.device.name));
    if (problems.empty() && prepared.profile)
        for (const Failure& breach : brokenLimits(workload, prepared.profile->limits, message("the profile")))
            problems.push_back(objectionOf(*prepared.profile, breach));
    return problems;
}

Measurement completed(Measurement result, const Prepared& prepared, const Kernel& kernel) {
    result.notes.insert(result.notes.begin(), prepared.notes.begin(), prepared.notes.end());
    result.flops = countFlops(kernel, result.sizes);
    return result;
}

} // namespace

struct Bench::State {
    const std::shared_ptr<Site> local = std::make_shared<Site>();
    std::function<void(const std::string&)> onWaiting;
    std::mutex mutex; ///< For the two below.
    std::map<std::string, std::shared_ptr<Site>> remotes;
    /// The last default sizes, with the source and the given sizes that they are for.
    std::optional<std::tuple<std::string, Values, Values>> defaults;

    std::shared_ptr<Site> siteOf(const std::string& machine) {
        if (machine.empty())
            return local;
        const std::string name = lowerCase(machine);
        const std::scoped_lock lock(mutex);
        if (!remotes.contains(name))
            remotes.emplace(name, std::make_shared<Site>(*loadMachine(name)));
        return remotes.at(name);
    }

    Progress telling(Progress progress, const std::string& machine) const {
        if (!progress.onPhase && onWaiting)
            progress.onPhase = [this, machine](Phase phase) { phase == Phase::Waiting ? onWaiting(machine) : void(); };
        return progress;
    }

    /// `needsDriver` is for a CPU of this machine, which is otherwise known without a runner.
    Device find(const std::string& name, bool needsDriver, const Progress& progress) {
        const auto [machine, rest] = splitDeviceName(name);
        return machine.empty() && rest == "cpu" && !needsDriver ? hostCpu() : siteOf(machine)->find(rest, progress);
    }

    Prepared prepare(const Program& program, MeasureOptions options, runner::Job::Goal goal, const Progress& progress) {
        Prepared prepared;
        const std::shared_ptr<const DeviceProfile> chosen = options.profile;
        const bool isConnected = !options.device.empty() || !chosen || goal != runner::Job::Goal::Build;
        prepared.device = isConnected ? find(options.device, false, progress) : chosen->device();
        prepared.site = siteOf(prepared.device.host.name);
        options.profile = prepared.profile = isConnected ? *profileFor(prepared.device, chosen) : chosen;
        if (chosen && chosen != prepared.profile)
            prepared.notes.push_back(message("The profile %1 is for %2 devices, so it does not apply to this one.",
                                             chosen->title(), apiName(chosen->kind)));
        const auto makeJob = goal == runner::Job::Goal::Build ? jobForBuild : jobFor;
        prepared.job =
            makeJob(program, within(prepared.device, prepared.profile.get()), options, prepared.notes, &prepared.lines);
        prepared.site->adapt(prepared.job, prepared.device, prepared.notes, progress);
        prepared.code = {.sourceBytes = std::ssize(prepared.job.source)};
        if (prepared.device.kind != Device::Kind::Cpu)
            prepared.problems = limitProblems(program, prepared);
        const auto own = isConnected ? *ownProfile(prepared.device) : nullptr;
        for (const DeviceProfile* each : {prepared.profile.get(), own.get()})
            if (const auto warning = each != nullptr ? sizeWarning(prepared.code.sourceBytes, *each) : std::nullopt) {
                prepared.notes.push_back(*warning);
                break;
            }
        return prepared;
    }

    /// Adds the sizes that need no driver, and holds them against the budget.
    void holdToBudget(Prepared& prepared, bool wantsWords, const Progress& progress) {
        const DeviceProfile* profile = prepared.profile.get();
        if (prepared.device.kind == Device::Kind::Vulkan &&
            (wantsWords || (profile != nullptr && profile->budget.contains(SizeMeasure::SpirvWords)))) {
            const runner::Job job{.goal = runner::Job::Goal::Build,
                                  .device = "spirv",
                                  .source = prepared.job.source,
                                  .plan = prepared.job.plan};
            prepared.code.spirvWords = local->perform(job, progress).measurement.code.spirvWords;
        }
        if (profile != nullptr)
            std::ranges::move(brokenBudget(prepared.code, *profile), std::back_inserter(prepared.problems));
    }

    /// A job to measure that has passed all limits and budgets.
    Prepared admit(const Program& program, const MeasureOptions& options, const std::string& compiler,
                   const Progress& progress) {
        Prepared prepared = prepare(program, options, runner::Job::Goal::Measure, progress);
        prepared.job.compiler = compiler;
        holdToBudget(prepared, false, progress);
        if (!prepared.problems.empty())
            fail(prepared.problems.front());
        if (!prepared.profile)
            return prepared;
        if (prepared.profile->budget.contains(SizeMeasure::BinaryBytes)) {
            Prepared building = prepare(program, options, runner::Job::Goal::Build, progress);
            building.job.compiler = compiler;
            for (Failure& breach : brokenBudget(perform(building, progress).measurement.code, *prepared.profile))
                fail(std::move(breach));
        }
        prepared.notes.push_back(approvalOf(*prepared.profile));
        return prepared;
    }

    static runner::Report perform(const Prepared& prepared, const Progress& progress) {
        return accept(prepared, attempt([&] { return prepared.site->perform(prepared.job, progress); }));
    }

    /// Also keeps the record of what the device can build.
    static runner::Report accept(const Prepared& prepared, Result<runner::Report> report) {
        const bool recorded = prepared.device.kind != Device::Kind::Cpu;
        if (!report) {
            Failure failure = report.failure();
            if (recorded && failure.cause == Failure::Cause::CodeSize)
                failure.message =
                    message("%1 %2", failure.message, recordTooLarge(prepared.device, prepared.code.sourceBytes));
            // With no log and no other cause, the kernel has crashed or hung.
            if (const Message suspicion = runner::suspicionOfPocl(prepared.device, prepared.job.source);
                failure.kind == Failure::Kind::Device && failure.cause == Failure::Cause::Other &&
                failure.detail.empty() && !suspicion.empty())
                failure.message = message("%1 %2", failure.message, suspicion);
            fail(failure);
        }
        if (recorded)
            recordBuilt(prepared.device, prepared.code.sourceBytes);
        if (std::optional<MachineCode>& machine = report->measurement.code.machine) {
            linkToSource(*machine, prepared.lines);
            if (!prepared.job.wantsMachineCode)
                machine->listing = std::vector<Instruction>();
        }
        return *std::move(report);
    }
};

Bench::Bench(std::function<void(const std::string&)> onWaiting) : state_(std::make_unique<State>()) {
    state_->onWaiting = std::move(onWaiting);
}

Bench::~Bench() = default;

Result<std::vector<Device>> Bench::devices(const std::string& machine, const Progress& progress) {
    return attempt([&] { return state_->siteOf(machine)->devices(progress); });
}

Result<Device> Bench::device(const std::string& name, const Progress& progress) {
    return attempt([&] { return state_->find(name, true, progress); });
}

void Bench::disconnect(const std::string& machine) {
    std::unique_lock lock(state_->mutex);
    const auto leaving = state_->remotes.extract(machine);
    lock.unlock(); // Its runner may take a while to go.
}

Result<Values> Bench::defaultSizes(const Kernel& kernel, const Values& given, const Progress& progress) {
    return attempt([&] {
        const std::vector<Rung> ladder = sizeLadder(kernel, given);
        // One rung needs no run, and may be meant for a machine with more memory.
        if (ladder.size() == 1 && !isUnlifted(kernel))
            return ladder.front().sizes;
        requireRunnableSizes(kernel, SizeRules(kernel), ladder.front().sizes);
        if (isUnlifted(kernel))
            return estimatedSizes(kernel, given);
        const std::string source = kernel.referenceSource + (kernel.openCl ? kernel.openCl->launchText : "");
        std::unique_lock lock(state_->mutex);
        auto& last = state_->defaults;
        if (last && std::get<0>(*last) == source && std::get<1>(*last) == ladder.back().sizes)
            return std::get<2>(*last);
        lock.unlock();
        Values sizes = measuredSizes(ladder, [&](const Values& tried) {
            return state_->local->perform(jobForOriginal(kernel, tried), state_->telling(progress, {})).originalSeconds;
        });
        lock.lock();
        last = {source, ladder.back().sizes, sizes};
        return sizes;
    });
}

Result<Measurement> Bench::measure(const Program& program, const MeasureOptions& options, const Progress& progress) {
    return attempt([&] {
        const Prepared prepared = state_->admit(program, options, {}, progress);
        if (!options.dumpFolder.empty())
            makeDumpFolder(options.dumpFolder);
        runner::Report report = State::perform(prepared, state_->telling(progress, prepared.device.host.name));
        dump(report.snapshots, options.dumpFolder);
        return completed(std::move(report.measurement), prepared, *program.kernel);
    });
}

Result<std::vector<Result<Measurement>>> Bench::race(const std::vector<Contestant>& contestants,
                                                     const MeasureOptions& options, const Progress& progress) {
    return attempt([&] {
        requireRaceable(contestants, options);
        const Device device = state_->find(options.device, false, progress); // Without it the whole race fails.
        const int team = teamOf(contestants, options.threads, device.host);
        std::vector<Result<Prepared>> entered;
        runner::Race race;
        for (const Contestant& contestant : contestants) {
            MeasureOptions own = options;
            if (!contestant.compilerFlags.empty())
                own.compilerFlags = contestant.compilerFlags;
            Result<Prepared>& prepared = entered.emplace_back(
                attempt([&] { return state_->admit(*contestant.program, own, contestant.compiler, progress); }));
            if (prepared) {
                prepared->job.team = team;
                race.entries.emplace_back(prepared->job);
            } else if (prepared.failure().kind == Failure::Kind::Canceled) {
                fail(prepared.failure());
            }
        }
        requireSameSizes(race);
        std::vector<runner::Outcome> outcomes = state_->siteOf(device.host.name)->perform(race, progress);
        std::vector<Result<Measurement>> results;
        results.reserve(entered.size());
        for (std::size_t next = 0; const Result<Prepared>& each : entered)
            results.push_back(attempt([&] {
                const Prepared& prepared = *each;
                const auto asResult = [](auto& held) { return Result<runner::Report>(std::move(held)); };
                return completed(State::accept(prepared, std::visit(asResult, outcomes.at(next++))).measurement,
                                 prepared, *contestants[results.size()].program->kernel);
            }));
        return results;
    });
}

Result<SizeCheck> Bench::check(const Program& program, const MeasureOptions& options, const Progress& progress) {
    return attempt([&]() -> SizeCheck {
        Prepared prepared = state_->prepare(program, options, runner::Job::Goal::Build, progress);
        // Limits that a launch would break, or a missing feature, leave the other sizes worth knowing.
        const std::size_t limits = prepared.problems.size();
        state_->holdToBudget(prepared, true, progress);
        if (!prepared.device.id.empty() && prepared.problems.size() == limits) {
            const auto report = attempt([&] { return State::perform(prepared, progress); });
            if (!report &&
                (report.failure().kind != Failure::Kind::Device || report.failure().cause == Failure::Cause::Link))
                fail(report.failure());
            prepared.built = static_cast<bool>(report);
            if (report)
                prepared.code = report->measurement.code;
            else if (limits == 0)
                prepared.problems.push_back(report.failure());
            if (report && prepared.profile)
                std::ranges::move(brokenBudget(prepared.code, *prepared.profile),
                                  std::back_inserter(prepared.problems));
        }
        if (prepared.profile && prepared.profile->budget.contains(SizeMeasure::BinaryBytes) &&
            !prepared.code.binaryBytes)
            prepared.notes.push_back(
                message("The budget for the binary is not checked, as no driver has told its size."));
        return std::move(static_cast<SizeCheck&>(prepared));
    });
}

Result<CodeSize> Bench::build(const Program& program, const MeasureOptions& options, const Progress& progress) {
    return attempt([&] {
        const SizeCheck checked = *check(program, options, progress);
        if (!checked.problems.empty())
            fail(checked.problems.front());
        return checked.code;
    });
}

std::pair<std::string, std::string> splitDeviceName(const std::string& name) {
    // A device's own name may hold a slash.
    const std::size_t slash = std::min(name.find('/'), name.size());
    if (const std::string machine = lowerCase(name.substr(0, slash)); std::ranges::count(machineNames(), machine) > 0)
        return {machine, name.substr(std::min(slash + 1, name.size()))};
    return {{}, name};
}

} // namespace loopscope
