// `cache`: the modelled footprint of each loop, the stride of each access, and the simulated misses.
#include "cache_model.h"
#include "cache_report.h"
#include "profiles.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace loopscope::cli {
namespace {

struct CacheOptions {
    bool exact = false;
    bool sampled = false;
};

struct Report {
    ModelInput input;
    ChosenCaches caches;
    std::vector<LoopFootprint> loops;
    std::vector<AccessStride> strides;
    std::optional<DeviceMemory> memory;
    std::optional<Simulation> simulation;
    std::vector<Conflict> conflicts;

    /// The other sections stand without one that fails.
    template <class Section, class Value>
    void take(Section& section, Result<Value> result) {
        if (result)
            section = *std::move(result);
        else
            input.note(result.failure().message.text());
    }
};

/// For the compute device that --device or --profile names.
std::optional<DeviceMemory> memoryOf(const Options& options, const Program& program) {
    const std::optional<Device> connected = deviceOf(options);
    auto profile = profileOf(options);
    if (connected)
        profile = *profileFor(*connected, profile);
    if (!connected && !profile)
        return std::nullopt;
    const Device device = connected ? *connected : profile->device();
    if (device.kind == Device::Kind::Cpu)
        return std::nullopt;
    return DeviceMemory{connected ? device.name : profile->title().text(), localLimitOf(device, profile.get()),
                        *deviceMemoryOf(program, targetFor(device, profile.get()))};
}

void addMisses(Report& report, const CacheOptions& asked) {
    using enum SimulationOptions::Mode;
    const SimulationOptions options{.mode = asked.exact ? Exact : (asked.sampled ? Sampled : Automatic),
                                    .vectorBytes = report.caches.vectorBytes,
                                    .dots = report.caches.dots};
    const Program& program = report.input.program;
    Result<Simulation> simulation = simulate(program, report.input.sizes, report.caches.levels, options);
    if (!simulation && options.mode != Automatic)
        fail(simulation.failure());
    report.take(report.simulation, std::move(simulation));
    if (!report.simulation)
        return;
    for (const Message& note : report.simulation->notes)
        report.input.note(note.text());
    if (report.memory)
        report.input.note(
            "The strides and misses are those of the CPU's code on these caches, not of the device's mapping.");
    report.take(report.conflicts, conflictsOf(program, report.input.sizes, *report.simulation, options));
}

Json toJson(const Report& report) {
    Json json = conditionsJson(report.input, report.caches);
    json["loops"] = footprintsJson(report.loops, report.caches.levels);
    json["strides"] = stridesJson(report.strides, report.caches.levels);
    json["device_memory"] = report.memory ? cli::toJson(*report.memory) : Json();
    json["sampled"] = report.simulation && report.simulation->sampled;
    json["levels"] = report.simulation ? levelsJson(*report.simulation) : Json::array();
    json["conflicts"] = report.simulation ? conflictsJson(report.conflicts, *report.simulation) : Json::array();
    return json;
}

void print(const Report& report) {
    Table heading("ll");
    heading.add({"Figures", "modelled, not measured: the bytes touched, in whole cache lines"});
    addConditions(heading, report.input, report.caches);
    heading.print();
    fmt::print("\n");
    printFootprints(report.loops, report.caches.levels, *report.input.program.kernel);
    if (!report.strides.empty()) {
        fmt::print("\n");
        printStrides(report.strides, report.caches.levels);
    }
    if (report.memory) {
        fmt::print("\n");
        printDeviceMemory(*report.memory);
    }
    if (report.simulation) {
        fmt::print("\n");
        printMisses(*report.simulation, report.conflicts);
    }
}

ExitStatus cache(const Options& options, const CacheOptions& asked) {
    if (asked.exact && asked.sampled)
        fail(Failure::Kind::Input, message("Choose one of --exact and --sampled."));
    Report report{readModelInput(options), asked.exact || asked.sampled ? knownCachesOf(options) : cachesOf(options)};
    const Program& program = report.input.program;
    const CacheHierarchy& caches = report.caches.levels;
    report.loops = *footprints(program, report.input.sizes, caches);
    report.take(report.strides,
                stridesOf(program, report.input.sizes, caches.empty() ? CacheLevel().lineBytes : caches[0].lineBytes));
    report.take(report.memory, attempt([&] { return memoryOf(options, program); }));
    if (!caches.empty())
        addMisses(report, asked);
    else if (!report.memory && !report.caches.profile.empty())
        knownCachesOf(options);
    else
        report.input.note("The caches of this device are not known. Describe them with --cache, or in a profile.");
    if (options.json)
        printJson(toJson(report));
    else
        print(report);
    return ExitStatus::Done;
}

const Command command("cache", "Model footprints, strides and cache misses",
                      [](Arguments& arguments) -> Command::Action {
                          auto asked = std::make_shared<CacheOptions>();
                          arguments.addProgramOptions();
                          addCacheOption(arguments);
                          arguments.addFlag("--exact", asked->exact, "Simulate every access, however long that takes");
                          arguments.addFlag("--sampled", asked->sampled, "Sample the accesses, however few they are");
                          return [asked](const Options& options) { return cache(options, *asked); };
                      });

} // namespace
} // namespace loopscope::cli
