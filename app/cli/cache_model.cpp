#include "cache_model.h"

#include "device/bench.h"
#include "device/sizes.h"
#include "ir/opencl_origin.h"
#include "profiles.h"
#include "transform/schedule.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace loopscope::cli {
namespace {

/// A whole number, unless it is beyond any integer.
Json countJson(double count) {
    return count < 9e18 ? Json(static_cast<std::int64_t>(count)) : Json(count);
}

} // namespace

void addCacheOption(Arguments& arguments) {
    arguments.add("--cache", arguments.shared.caches, "SIZE:WAYS:LINE,...",
                  "Other caches than this machine's, as in 32K:8:64,1M:16:64");
}

ChosenCaches cachesOf(const Options& options) {
    return cachesOf(options, deviceOf(options));
}

ChosenCaches cachesOf(const Options& options, const std::optional<Device>& device) {
    auto profile = profileOf(options);
    const bool isCpu = device && device->kind == Device::Kind::Cpu;
    const int vectorBytes = isCpu ? device->vectorBytes : hostVectorBytes();
    const CacheHierarchy own = loopscope::cachesOf(device ? device->host : Host());
    ChosenCaches chosen{.vectorBytes = vectorBytes, .dots = isCpu ? device->dots : hostDotSupport()};
    if (profile && profile->kind == Device::Kind::Cpu)
        chosen.vectorBytes = profile->vectorBytes.value_or(chosen.vectorBytes);
    const bool isChosen = profile != nullptr;
    if (!profile && device)
        profile = *ownProfile(*device);
    if (options.caches) {
        chosen.levels = *parseCaches(*options.caches);
    } else if (profile && (isChosen || !profile->caches.empty())) {
        chosen.levels = profile->caches;
        chosen.profile = profile->title().text();
    } else if (!device || device->kind == Device::Kind::Cpu || device->software) {
        chosen.levels = own;
        chosen.machine = device ? device->host.name : "";
    }
    // A connected machine that does not tell its caches has those of its profile.
    chosen.areTheDevices =
        (chosen.levels == own || (device && device->isRemote() && own.empty())) && chosen.vectorBytes == vectorBytes;
    return chosen;
}

ChosenCaches knownCachesOf(const Options& options) {
    ChosenCaches chosen = cachesOf(options);
    if (chosen.levels.empty())
        fail(Failure::Kind::Input,
             chosen.profile.empty()
                 ? message("The caches of this device are not known. Describe them with --cache, or in a profile.")
                 : message("The profile %1 has no caches. Add them to it, or describe them with --cache.",
                           chosen.profile));
    return chosen;
}

ModelInput readModelInput(const Options& options) {
    ModelInput input{readInput(options)};
    requireLifted(*input.program.kernel, message("The cache model needs loops."));
    device::requireKnownSizes(*input.program.kernel, input.sizes);
    const Values given = std::exchange(input.sizes, estimatedSizes(*input.program.kernel, input.sizes));
    for (const auto& [name, value] : input.sizes)
        if (!given.contains(name))
            input.estimated.push_back(name);
    return input;
}

std::vector<Program> stagesOf(const Program& program) {
    std::vector<Program> stages{programOf(program.kernel)};
    for (const std::string& step : program.steps)
        stages.push_back(*applySteps(stages.back(), *parseSchedule(step), Repairs::Skip));
    return stages;
}

std::string labelOf(const Program& stage) {
    return stage.steps.empty() ? "original" : stage.steps.back();
}

void addConditions(Table& table, const ModelInput& input, const ChosenCaches& caches) {
    if (!input.sizes.empty())
        table.add({"Sizes", sizesText(input.sizes) +
                                (input.estimated.empty() ? "" : " (--size can set " + joined(input.estimated) + ")")});
    std::vector<std::string> levels;
    for (const CacheLevel& level : caches.levels)
        levels.push_back(level.name + " " + bytesText(level.bytes));
    if (!caches.machine.empty())
        table.add({"Machine", caches.machine});
    if (!caches.profile.empty())
        table.add({"Profile", caches.profile});
    table.add({"Caches", levels.empty() ? "unknown" : joined(levels)});
}

Json conditionsJson(const ModelInput& input, const ChosenCaches& caches) {
    Json json{{"modelled", true},
              {"sizes", input.sizes},
              {"estimated_sizes", input.estimated},
              {"profile", caches.profile.empty() ? Json() : Json(caches.profile)},
              {"machine", caches.machine.empty() ? Json() : Json(caches.machine)},
              {"caches", Json::array()},
              {"notes", input.notes}};
    for (const auto& [name, bytes, ways, lineBytes] : caches.levels)
        json["caches"].push_back(
            {{"name", name}, {"bytes", bytes}, {"ways", ways > 0 ? Json(ways) : Json()}, {"line_bytes", lineBytes}});
    return json;
}

Json toJson(const MissCounts& counts) {
    return {{"accesses", countJson(counts.accesses)},
            {"misses", countJson(counts.misses())},
            {"cold", countJson(counts.cold)},
            {"capacity", countJson(counts.capacity)},
            {"conflict", countJson(counts.conflict)}};
}

Json levelsJson(const Simulation& simulation) {
    Json levels = Json::array();
    for (const LevelMisses& level : simulation.levels) {
        Json entry{{"name", level.cache.name}};
        entry.update(toJson(level.total));
        entry["standard_error"] = simulation.sampled ? Json(level.error) : Json();
        entry["arrays"] = Json::array();
        for (const LevelMisses::Share& share : level.arrays) {
            Json own{{"name", share.name()}, {"array", share.array}, {"buffer", share.isBuffer}};
            own.update(toJson(share));
            entry["arrays"].push_back(std::move(own));
        }
        levels.push_back(std::move(entry));
    }
    return levels;
}

} // namespace loopscope::cli
