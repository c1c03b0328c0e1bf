// `devices`: what can run kernels, here and on the connected machines, and within which limits.
#include "devices.h"

#include "device/bench.h"
#include "device/compute_api.h"
#include "device/device_profile.h"
#include "device/missing_tools.h"
#include "device/side_by_side.h"
#include "explain/product_words.h"
#include "machines.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace loopscope::cli {
namespace {

std::vector<std::string> featureNames(const DeviceLimits& limits) {
    static constexpr std::array all{"fp64", "fp16", "images", "int64", "storage8", "storage16"};
    std::vector<std::string> names;
    for (const Feature feature : limits.features.value_or(std::set<Feature>()))
        names.emplace_back(all.at(static_cast<std::size_t>(feature)));
    return names;
}

Json limitOrNull(std::int64_t limit) {
    return limit > 0 ? Json(limit) : Json();
}

Json limitOrNull(const std::array<std::int64_t, 3>& limits) {
    return limits[0] > 0 ? Json(limits) : Json();
}

Json toJson(const DeviceLimits& limits) {
    return {{"group_size", limitOrNull(limits.groupSize)},
            {"group_extents", limitOrNull(limits.groupExtents)},
            {"group_counts", limitOrNull(limits.groupCounts)},
            {"local_bytes", limitOrNull(limits.localBytes)},
            {"buffer_bytes", limitOrNull(limits.bufferBytes)},
            {"memory_bytes", limitOrNull(limits.memoryBytes)},
            {"buffers_per_dispatch", limitOrNull(limits.buffersPerDispatch)},
            {"image_width", limitOrNull(limits.imageWidth)},
            {"image_height", limitOrNull(limits.imageHeight)}};
}

Json toJson(const std::vector<MissingTool>& missing) {
    Json list = Json::array();
    for (const auto& [kind, lack, remedy] : missing)
        list.push_back({{"tool", kind == Device::Kind::Cpu ? "compiler" : apiName(kind)},
                        {"message", lack.text()},
                        {"remedy", remedy.text()}});
    return list;
}

void printLimits(const Device& device) {
    const DeviceLimits& limits = device.limits;
    Table table("ll");
    const auto add = [&](const std::string& name, std::int64_t limit, const std::string& text) {
        if (limit > 0)
            table.add({"  " + name, text});
    };
    add("Work-group", limits.groupSize,
        fmt::format("{} items, within {}", limits.groupSize, fmt::join(limits.groupExtents, " × ")));
    add("Groups", limits.groupCounts[0], fmt::to_string(fmt::join(limits.groupCounts, " × ")));
    add("Local memory", limits.localBytes, bytesText(limits.localBytes));
    add("Largest buffer", limits.bufferBytes, bytesText(limits.bufferBytes));
    add("Buffers", limits.buffersPerDispatch, fmt::format("{} in a dispatch", limits.buffersPerDispatch));
    add("Memory", limits.memoryBytes, bytesText(limits.memoryBytes));
    add("Largest image", limits.imageWidth, fmt::format("{} × {} texels", limits.imageWidth, limits.imageHeight));
    if (limits.features)
        table.add({"  Features", limits.features->empty() ? "none" : joined(featureNames(limits))});
    fmt::print("\nLimits of {}\n", device.id);
    table.print();
}

/// A connected machine, with its devices or why they are not known.
struct Reached {
    std::string name;
    Result<std::vector<Device>> devices = std::vector<Device>();
};

std::vector<Reached> reachAll(Bench& bench) {
    std::vector<Reached> all;
    std::vector<Device> standIns;
    for (const std::string& name : machineNames()) {
        all.push_back({name});
        standIns.push_back({.host = {.name = name}});
    }
    onEachMachine(standIns, [&](std::size_t at) { all[at].devices = bench.devices(all[at].name); });
    return all;
}

Json toJson(const Reached& reached) {
    const Result<RemoteMachine> machine = loadMachine(reached.name);
    Json json = machine ? cli::toJson(*machine) : Json{{"name", reached.name}};
    json["error"] = reached.devices ? Json() : Json(reached.devices.failure().text());
    return json;
}

ExitStatus list(bool onlyLocal, const Options& options) {
    Bench bench;
    std::vector<Device> found = *bench.devices();
    const std::vector<MissingTool> missing = missingTools(found);
    const std::vector<Reached> machines = onlyLocal ? std::vector<Reached>() : reachAll(bench);
    Json machinesJson = Json::array();
    for (const Reached& machine : machines) {
        machinesJson.push_back(toJson(machine));
        if (machine.devices)
            found.insert(found.end(), machine.devices->begin(), machine.devices->end());
    }
    Json list = Json::array();
    Table table("llrrrll");
    table.add({"Device", "Name", "Units", "Vectors", "Group", "Driver"});
    for (const Device& device : found) {
        list.push_back(cli::toJson(device));
        table.add({device.id, device.name, device.computeUnits > 0 ? std::to_string(device.computeUnits) : "-",
                   std::to_string(8 * device.vectorBytes) + " bits",
                   device.limits.groupSize > 0 ? std::to_string(device.limits.groupSize) : "-", device.driver,
                   caveatOf(device)});
    }
    if (options.json) {
        printJson({{"devices", list}, {"missing", toJson(missing)}, {"machines", machinesJson}});
        return ExitStatus::Done;
    }
    table.print();
    const std::vector<std::string> dots = namesOf(found.at(0).dots);
    fmt::print("\nDot-product instructions of the CPU: {}\n", dots.empty() ? "none, so `dot` uses AVX2" : joined(dots));
    for (const Device& device : found)
        if (device.kind != Device::Kind::Cpu)
            printLimits(device);
    for (const MissingTool& tool : missing)
        fmt::print("\n{}\n{}\n", tool.lack.text(), tool.remedy.text());
    for (const Reached& machine : machines)
        if (!machine.devices)
            fmt::print("\n{}\n", machine.devices.failure().text());
        else if (machine.devices->empty())
            fmt::print("\n{0} has no device that can be used. `devices test {0}` says why.\n", machine.name);
    return ExitStatus::Done;
}

struct Request {
    std::optional<std::string> action;
    bool onlyLocal = false;
    MachineOptions machine;
};

ExitStatus carryOut(const Request& request, const Options& options) {
    if (request.action == "add")
        return addMachine(request.machine, options);
    if (request.machine.hasSettings())
        fail(Failure::Kind::Input,
             message("Only `devices add` takes a machine's settings. To change them, add it again "
                     "with --replace."));
    if (request.action == "test")
        return testMachine(request.machine, options);
    if (request.action == "remove")
        return forgetMachine(request.machine, options);
    if (!request.machine.words.empty())
        fail(Failure::Kind::Input, message("`devices list` takes no further words."));
    return list(request.onlyLocal, options);
}

const Command
    command("devices", "List the devices that can run kernels, or connect a server or a phone",
            [](Arguments& arguments) -> Command::Action {
                auto request = std::make_shared<Request>();
                arguments.addChoice("ACTION", request->action, {"list", "add", "test", "remove"},
                                    "What to do (default: list)");
                arguments.addFlag("--local", request->onlyLocal, "For list: reach no connected machine");
                request->machine.declare(arguments);
                arguments.setFooter(
                    "Examples:\n  loopscope-cli devices add ssh me@xeon\n"
                    "  loopscope-cli devices add adb R5CT1234 --name phone --ndk ~/Android/Sdk/ndk/27.2.12479018\n"
                    "  loopscope-cli devices test phone\n  loopscope-cli devices remove phone");
                return [request](const Options& options) { return carryOut(*request, options); };
            });

} // namespace

Json toJson(const Device& device) {
    return {{"id", device.id},
            {"name", device.name},
            {"kind", isAmxDevice(device) ? "amx" : apiName(device.kind)},
            {"machine", device.isRemote() ? Json(device.host.name) : Json()},
            {"driver", device.driver},
            {"software", device.software},
            {"emulated", device.emulated},
            {"max_group_size", limitOrNull(device.limits.groupSize)},
            {"compute_units", limitOrNull(device.computeUnits)},
            {"vector_bytes", device.vectorBytes},
            {"dot_instructions", device.kind == Device::Kind::Cpu ? Json(namesOf(device.dots)) : Json()},
            {"limits", device.kind == Device::Kind::Cpu ? Json() : toJson(device.limits)},
            {"features", device.limits.features ? Json(featureNames(device.limits)) : Json()}};
}

std::string caveatOf(const Device& device) {
    if (device.emulated)
        return "emulated: it checks results, but gives no times";
    return device.software ? "software device: its times say nothing about a GPU" : "";
}

Device usualComputeDevice(Bench& bench) {
    Result<Device> best = bench.device(computeApis().front().id);
    for (const ComputeApi& api : computeApis())
        if (Result<Device> device = bench.device(api.id); device && (!best || (best->software && !device->software)))
            best = std::move(device);
    return *best;
}

} // namespace loopscope::cli
