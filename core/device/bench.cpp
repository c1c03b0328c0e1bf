#include "device/bench.h"

#include "device/connection.h"
#include "device/jobs.h"
#include "device/npy.h"
#include "device/sizes.h"
#include "device/work.h"
#include "runner/processor.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fmt/format.h>

namespace loopscope {

using namespace device;

namespace {

constexpr double targetSeconds = 0.1;
/// What a plain loop nest manages in that time on a desktop processor.
constexpr double targetIterations = 1e8;

std::string lowerCase(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char each) { return std::tolower(each); });
    return text;
}

Device pick(std::vector<Device> devices, const std::string& asked) {
    const std::string wanted = lowerCase(asked);
    std::vector<std::string> all;
    all.reserve(devices.size());
    for (const Device& device : devices)
        all.push_back(device.id + " (" + device.name + ")");
    std::ranges::stable_sort(devices, {}, [](const Device& each) {
        return std::tuple(each.kind != Device::Kind::Cpu, each.emulated, each.software);
    });
    for (const Device& device : devices)
        if (device.id == wanted || device.id.starts_with(wanted + ":"))
            return device;
    if (wanted == "opencl")
        fail(Failure::Kind::Device, message("There is no OpenCL device. Install your GPU's driver, or PoCL (on Debian "
                                            "and Ubuntu: sudo apt install pocl-opencl-icd)."));
    for (const Device& device : devices)
        if (!wanted.empty() && lowerCase(device.name + "\n" + device.driver).find(wanted) != std::string::npos)
            return device;
    fail(Failure::Kind::Input,
         message("There is no device %1. The devices are: %2.", asked, fmt::to_string(fmt::join(all, ", "))));
}

void makeFolder(const std::string& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error)
        fail(Failure::Kind::Input, message("The folder %1 cannot be made: %2.", folder, error.message()));
}

void dump(const std::vector<runner::Snapshot>& snapshots, const std::string& folder) {
    for (const runner::Snapshot& snapshot : snapshots) {
        const std::string stem = folder + "/" + snapshot.name;
        writeNpy(stem + ".in.npy", snapshot.type, snapshot.shape, snapshot.before);
        if (snapshot.after)
            writeNpy(stem + ".out.npy", snapshot.type, snapshot.shape, *snapshot.after);
    }
}

/// Climbs by measuring: a rung's time foretells the others' only roughly, as larger arrays leave the caches.
Values measuredSizes(const Kernel& kernel, const std::vector<Rung>& ladder, Connection& connection,
                     const Progress& progress) {
    std::map<std::size_t, double> seconds;
    std::size_t rung = nearestRung(ladder, targetIterations / 30);
    while (ladder.size() > 1 && !seconds.contains(rung) && seconds.size() < 6) {
        const double time = connection.perform(jobForOriginal(kernel, ladder[rung].sizes), progress).originalSeconds;
        seconds[rung] = std::max(time, 1e-6);
        rung = nearestRung(ladder, ladder[rung].iterations * std::min(targetSeconds / seconds[rung], 30.0));
    }
    const auto distance = [](const auto& measured) { return std::abs(std::log(measured.second / targetSeconds)); };
    return ladder[seconds.empty() ? rung : std::ranges::min_element(seconds, {}, distance)->first].sizes;
}

} // namespace

struct Bench::State {
    Connection connection;
    std::vector<Device> devices;
    /// The last default sizes, with the source and the given sizes that they are for.
    std::optional<std::tuple<std::string, Values, Values>> defaults;

    const std::vector<Device>& knownDevices(const Progress& progress) {
        if (!devices.empty())
            return devices;
        auto all = attempt([&] { return connection.list({}, progress); });
        // A driver that crashes or hangs on being asked must not take the CPU with it.
        return devices = all ? *std::move(all) : connection.list({.backend = "cpu"}, progress);
    }
};

Bench::Bench() : state_(std::make_unique<State>()) {}

Bench::~Bench() = default;

Result<std::vector<Device>> Bench::devices() {
    return attempt([&] { return state_->knownDevices({}); });
}

Result<Device> Bench::device(const std::string& name) {
    return attempt([&] { return pick(state_->knownDevices({}), name); });
}

Result<Values> Bench::defaultSizes(const Kernel& kernel, const Values& given, const Progress& progress) {
    return attempt([&] {
        const std::vector<Rung> ladder = sizeLadder(kernel, given);
        requireRunnableSizes(kernel, SizeRules(kernel), ladder.front().sizes);
        auto& last = state_->defaults;
        if (!last || std::get<0>(*last) != kernel.referenceSource || std::get<1>(*last) != ladder.back().sizes)
            last = {kernel.referenceSource, ladder.back().sizes,
                    measuredSizes(kernel, ladder, state_->connection, progress)};
        return std::get<2>(*last);
    });
}

Result<Measurement> Bench::measure(const Program& program, const MeasureOptions& options, const Progress& progress) {
    return attempt([&] {
        // The CPU needs no driver to be started.
        const Device device = options.device == "cpu" ? Device{.id = "cpu", .vectorBytes = hostVectorBytes()}
                                                      : pick(state_->knownDevices(progress), options.device);
        std::vector<Message> notes;
        runner::Job job = jobFor(program, device, options, notes);
        if (!options.dumpFolder.empty())
            makeFolder(options.dumpFolder);
        runner::Report report = state_->connection.perform(std::move(job), progress);
        dump(report.snapshots, options.dumpFolder);
        Measurement& result = report.measurement;
        result.notes.insert(result.notes.begin(), notes.begin(), notes.end());
        result.flops = countFlops(*program.kernel, result.sizes);
        return result;
    });
}

Values estimatedSizes(const Kernel& kernel, const Values& given) {
    if (const auto ladder = attempt([&] { return sizeLadder(kernel, given); }))
        return (*ladder)[nearestRung(*ladder, targetIterations)].sizes;
    // Whoever uses these sizes says what is wrong with the given ones.
    Values sizes = given;
    for (const std::string& name : sizeNamesOf(kernel))
        sizes.emplace(name, 100);
    return sizes;
}

int hostVectorBytes() {
    return runner::widestVectorBytes();
}

bool isTie(const Timing& a, const Timing& b) {
    // Even a perfectly steady series does not repeat to better than about 1 %.
    const auto noise = [](const Timing& timing) { return std::max(timing.spread, 0.01) * timing.median; };
    return std::abs(a.median - b.median) <= noise(a) + noise(b);
}

} // namespace loopscope
