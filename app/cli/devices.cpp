// `devices`: what can run kernels here, and within which limits.
#include "devices.h"

#include "commands.h"
#include "device/bench.h"
#include "device/device_profile.h"
#include "device/missing_tools.h"
#include "explain/product_words.h"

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

} // namespace

Json toJson(const Device& device) {
    return {{"id", device.id},
            {"name", device.name},
            {"kind", isAmxDevice(device) ? "amx" : apiName(device.kind)},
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

ExitStatus devices(const Options& options) {
    const std::vector<Device> found = *Bench().devices();
    Json list = Json::array();
    Table table("llrrrll");
    table.add({"Device", "Name", "Units", "Vectors", "Group", "Driver"});
    for (const Device& device : found) {
        list.push_back(toJson(device));
        table.add({device.id, device.name, device.computeUnits > 0 ? std::to_string(device.computeUnits) : "-",
                   std::to_string(8 * device.vectorBytes) + " bits",
                   device.limits.groupSize > 0 ? std::to_string(device.limits.groupSize) : "-", device.driver,
                   caveatOf(device)});
    }
    const std::vector<MissingTool> missing = missingTools(found);
    if (options.json) {
        printJson({{"devices", list}, {"missing", toJson(missing)}});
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
    return ExitStatus::Done;
}

} // namespace loopscope::cli
