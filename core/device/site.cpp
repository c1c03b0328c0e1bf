#include "device/site.h"

#include "device/compute_api.h"
#include "device/missing_tools.h"
#include "device/remote/trouble.h"
#include "ir/plain_text.h"
#include "runner/processor.h"

#include <algorithm>
#include <fmt/format.h>

namespace loopscope::device {
namespace {

using runner::Job;

/// Real devices first, and emulated ones last.
std::vector<Device> ranked(std::vector<Device> devices) {
    std::ranges::stable_sort(devices, {}, [](const Device& each) {
        return std::tuple(each.kind != Device::Kind::Cpu, each.emulated, each.software);
    });
    return devices;
}

std::optional<Device> withId(const std::vector<Device>& devices, const std::string& wanted) {
    for (const Device& device : ranked(devices))
        if (device.ownId() == wanted || device.ownId().starts_with(wanted + ":"))
            return device;
    return std::nullopt;
}

Device withNamePart(const std::vector<Device>& devices, const std::string& asked) {
    for (const Device& device : ranked(devices))
        if (!asked.empty() && lowerCase(device.name + "\n" + device.driver).find(lowerCase(asked)) != std::string::npos)
            return device;
    std::vector<std::string> all;
    all.reserve(devices.size());
    for (const Device& device : devices)
        all.push_back(device.id + " (" + device.name + ")");
    for (const std::string& machine : devices.empty() || devices[0].isRemote() ? decltype(all)() : machineNames())
        all.push_back(machine + "/…");
    fail(Failure::Kind::Input,
         message("There is no device %1. The devices are: %2.", asked, fmt::to_string(fmt::join(all, ", "))));
}

/// Its arrays become files on this machine, under the names that it gives them.
void requireOwnArrays(const runner::Report& report, const Job& job) {
    for (const runner::Snapshot& snapshot : report.snapshots)
        if (std::ranges::count(job.arguments, snapshot.name, &runner::Argument::name) == 0)
            failLink({message("The runner's stream is damaged.")});
}

} // namespace

const Device& hostCpu() {
    static const Device cpu{
        .id = "cpu", .name = runner::processorName(), .vectorBytes = hostVectorBytes(), .dots = hostDotSupport()};
    return cpu;
}

Site::Site(const RemoteMachine& machine, std::unique_ptr<Child> started)
    : machine_(machine), connection_(machine, std::move(started)) {}

std::unique_lock<std::timed_mutex> Site::takeTurn(const Progress& progress) {
    std::unique_lock lock(turn_, std::defer_lock);
    // The system clock is the one whose waits the thread sanitizer knows.
    while (!lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20)))
        if (progress.stop.stop_requested())
            failCanceled();
    return lock;
}

Device Site::named(Device device) const {
    if (!machine_)
        return device;
    device.id = machine_->name + "/" + device.id;
    device.host.name = machine_->name;
    if (device.kind == Device::Kind::Cpu && processor_)
        device.driver = processor_->driver;
    return device;
}

const Device& Site::processor(const Progress& progress) {
    if (processor_)
        return *processor_;
    const std::vector<Device> listed = connection_.list({.backend = "cpu"}, progress);
    if (listed.empty())
        failLink({message("The runner's stream is damaged.")});
    Device cpu = named(listed.front());
    if (const std::string compiler = machine_ ? crossCompilerOf(*machine_, cpu.host.architecture) : "";
        !compiler.empty()) {
        const ToolOutput version = runTool({compiler, "--version"}, progress.stop);
        if (!version.succeeded)
            fail({.kind = Failure::Kind::Device,
                  .message = message("The cross-compiler %1 of %2 does not run on this machine. Install it, or correct "
                                     "its name.",
                                     compiler, machine_->name),
                  .detail = version.text});
        cpu.driver = version.text.substr(0, version.text.find('\n'));
    }
    return processor_.emplace(std::move(cpu));
}

Job::Help Site::help() const {
    if (!machine_)
        return Job::Help::None;
    if (!crossCompilerOf(*machine_, processor_->host.architecture).empty())
        return Job::Help::Builds;
    return processor_->driver.empty() ? Job::Help::Outputs : Job::Help::None;
}

const std::vector<Device>& Site::knownDevices(const Progress& progress) {
    if (devices_)
        return *devices_;
    std::vector<Device> all{processor(progress)};
    driverFailures_.clear();
    // Each is asked in a process of its own, so a driver that crashes or hangs takes only its back end with it.
    std::vector<std::string> backends;
    std::ranges::transform(computeApis(), std::back_inserter(backends), &ComputeApi::id);
    backends.emplace_back("amx");
    for (const std::string& backend : backends) {
        // The model of AMX is as good on this machine.
        const auto isWanted = [&](const Device& each) { return !machine_ || backend != "amx" || !each.emulated; };
        const auto found = attempt([&] { return connection_.list({.backend = backend}, progress); });
        if (!found && (found.failure().kind == Failure::Kind::Canceled ||
                       (machine_ && found.failure().cause == Failure::Cause::Link)))
            fail(found.failure());
        if (!found)
            driverFailures_.push_back(found.failure());
        for (const Device& device : found ? *found : std::vector<Device>())
            if (isWanted(device))
                all.push_back(named(device));
    }
    if (help() == Job::Help::Outputs)
        std::erase_if(all, [](const Device& each) { return each.kind == Device::Kind::Cpu; });
    return devices_.emplace(std::move(all));
}

Host Site::host(const Progress& progress) {
    const auto turn = takeTurn(progress);
    return processor(progress).host;
}

std::vector<Device> Site::devices(const Progress& progress) {
    const auto turn = takeTurn(progress);
    return knownDevices(progress);
}

std::vector<Failure> Site::driverFailures(const Progress& progress) {
    const auto turn = takeTurn(progress);
    knownDevices(progress);
    return driverFailures_;
}

Device Site::find(const std::string& name, const Progress& progress) {
    const auto turn = takeTurn(progress);
    const std::string wanted = lowerCase(name);
    const bool wantsAny = machine_ && wanted.empty();
    // The drivers of the other devices take long to start.
    if (const Device& cpu = processor(progress); (wanted == "cpu" || wantsAny) && help() != Job::Help::Outputs)
        return cpu;
    const std::vector<Device>& devices = knownDevices(progress);
    if (wantsAny && !devices.empty())
        return ranked(devices).front();
    if (const std::optional<Device> found = withId(devices, wanted))
        return *found;
    if (machine_ && wanted == "amx" && help() != Job::Help::Outputs)
        fail(Failure::Kind::Device, message("%1 has no AMX that works.", machine_->name));
    if (const ComputeApi* api = findApi(wanted);
        api != nullptr || (machine_ && (wantsAny || runner::isProcessor(wanted)))) {
        const Device::Kind kind = api != nullptr ? api->kind : Device::Kind::Cpu;
        fail(Failure::Kind::Device, toolFor(kind, machine_ ? machine_->name : "").text());
    }
    return withNamePart(devices, name);
}

void Site::adapt(Job& job, const Device& device, std::vector<Message>& notes, const Progress& progress) {
    if (!machine_)
        return;
    const auto turn = takeTurn(progress);
    const Host host = processor(progress).host;
    job.help = help();
    if (job.help == Job::Help::Builds && device.kind == Device::Kind::Cpu) {
        job.compilerFlags = crossFlags(job.compilerFlags, *machine_, host);
        notes.push_back(message("It was built on this machine for %1, with %2.", machine_->name,
                                fmt::to_string(fmt::join(job.compilerFlags, " "))));
    }
    if (job.help == Job::Help::Outputs && !job.referenceSource.empty())
        notes.push_back(message("%1 has no C compiler, so the original ran on this machine, and its results were sent "
                                "there.",
                                machine_->name));
    if (device.kind == Device::Kind::Vulkan && !host.compilesGlsl) {
        job.shaders = supply(job, {runner::ShadersNeed()}, progress).shaders;
        notes.push_back(message("The SPIR-V was made on this machine, so build and start-up times leave that out."));
    }
}

runner::Supply Site::supply(const Job& job, const runner::Need& need, const Progress& progress) {
    runner::Order order{job, need};
    order.job.help = Job::Help::None;
    if (order.job.compiler.empty() || std::holds_alternative<runner::OriginalNeed>(need.what))
        order.job.compiler = crossCompilerOf(*machine_, processor_->host.architecture);
    return helper_.fill(std::move(order), {.stop = progress.stop});
}

runner::Report Site::perform(const Job& job, const Progress& progress) {
    const auto turn = takeTurn(progress);
    const Connection::Supplier supplier = [&](const runner::Need& need) { return supply(job, need, progress); };
    runner::Report report = connection_.perform(job, progress, job.help != Job::Help::None ? supplier : nullptr);
    requireOwnArrays(report, job);
    report.measurement.device = named(std::move(report.measurement.device));
    return report;
}

std::vector<runner::Outcome> Site::perform(const runner::Race& race, const Progress& progress) {
    const auto turn = takeTurn(progress);
    const Connection::Supplier supplier = [&](const runner::Need& need) {
        return supply(std::get<Job>(race.entries.at(need.entry)), need, progress);
    };
    const bool helps = machine_ && processor_ && help() != Job::Help::None;
    std::vector<runner::Outcome> outcomes = connection_.perform(race, progress, helps ? supplier : nullptr);
    if (outcomes.size() != race.entries.size())
        failLink({message("The runner's stream is damaged.")});
    for (runner::Outcome& outcome : outcomes)
        if (auto* report = std::get_if<runner::Report>(&outcome))
            report->measurement.device = named(std::move(report->measurement.device));
    return outcomes;
}

} // namespace loopscope::device
