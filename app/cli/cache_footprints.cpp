// The parts of `cache` that need no simulation: footprints, strides, and a device's fast memory.
#include "cache/figures.h"
#include "cache_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace loopscope::cli {
namespace {

/// Empty if no caches are known.
std::string fitOf(const Footprint& footprint, const CacheHierarchy& caches) {
    if (footprint.fits)
        return caches[*footprint.fits].name;
    return caches.empty() ? "" : "memory";
}

Json toJson(const Footprint& footprint, const CacheHierarchy& caches) {
    Json arrays = Json::array();
    for (const Footprint::Share& share : footprint.arrays)
        arrays.push_back({{"name", share.array}, {"bytes", share.bytes}});
    return {{"footprint_bytes", footprint.bytes},
            {"fits", caches.empty() ? Json() : Json(fitOf(footprint, caches))},
            {"exact", footprint.exact},
            {"arrays", arrays},
            {"position", footprint.position}};
}

/// Of the nearest cache whose sets the innermost stride crowds into.
const CacheLevel* crowdedCacheOf(const AccessStride& access, const CacheHierarchy& caches) {
    const auto found = std::ranges::find_if(
        caches, [&](const CacheLevel& cache) { return crowdsSets(access.innermost().bytes.value_or(0), cache); });
    return found != caches.end() ? &*found : nullptr;
}

Json toJson(const DispatchMemory::Use& use) {
    Json arrays = Json::array();
    for (const auto& [array, bytes] : use.arrays)
        arrays.push_back({{"name", array.empty() ? Json() : Json(array)}, {"bytes", bytes}});
    return {{"bytes", use.bytes}, {"arrays", arrays}};
}

std::string useText(const DispatchMemory::Use& use) {
    std::vector<std::string> parts;
    parts.reserve(use.arrays.size());
    for (const auto& [array, bytes] : use.arrays)
        parts.push_back((array.empty() ? "other" : array) + " " + bytesText(bytes));
    return parts.empty() ? "none" : bytesText(use.bytes) + " (" + joined(parts) + ")";
}

} // namespace

Json footprintsJson(const std::vector<LoopFootprint>& loops, const CacheHierarchy& caches) {
    Json json = Json::array();
    for (const LoopFootprint& loop : loops) {
        Json entry{{"name", loop.loop}, {"depth", loop.depth}, {"trips", loop.trips}};
        entry.update(toJson(loop.whole, caches));
        entry["iteration"] = toJson(loop.iteration, caches);
        json.push_back(std::move(entry));
    }
    return json;
}

void printFootprints(const std::vector<LoopFootprint>& loops, const CacheHierarchy& caches, const Kernel& kernel) {
    std::vector<std::string> arrays;
    for (const Variable& variable : kernel.variables)
        if (std::ranges::any_of(loops, [&](const LoopFootprint& loop) {
                return std::ranges::count(loop.whole.arrays, variable.name, &Footprint::Share::array) > 0;
            }))
            arrays.push_back(variable.name);

    Table table("lr" + std::string(arrays.size(), 'r') + "rlrl");
    std::vector<std::string> heading{"Loop", "Trips"};
    heading.insert(heading.end(), arrays.begin(), arrays.end());
    heading.insert(heading.end(), {"Whole loop", "Fits", "One iteration", "Fits"});
    table.add(heading);
    bool allExact = true;
    for (const LoopFootprint& loop : loops) {
        std::vector<std::string> row{std::string(loop.depth, ' ') + loop.loop, std::to_string(loop.trips)};
        for (const std::string& array : arrays) {
            const auto share = std::ranges::find(loop.whole.arrays, array, &Footprint::Share::array);
            row.push_back(share == loop.whole.arrays.end() ? "-" : bytesText(share->bytes));
        }
        for (const Footprint* footprint : {&loop.whole, &loop.iteration}) {
            row.push_back((footprint->exact ? "" : "≤ ") + bytesText(footprint->bytes));
            row.push_back(fitOf(*footprint, caches));
            allExact = allExact && footprint->exact;
        }
        table.add(std::move(row));
    }
    table.print();
    if (!allExact)
        fmt::print("\n≤ marks an upper bound.\n");
}

Json stridesJson(const std::vector<AccessStride>& strides, const CacheHierarchy& caches) {
    Json json = Json::array();
    for (const AccessStride& access : strides) {
        const CacheLevel* crowded = crowdedCacheOf(access, caches);
        json.push_back({{"access", access.text},
                        {"array", access.array},
                        {"statement", statementName(access.statement)},
                        {"reads", access.reads},
                        {"writes", access.writes},
                        {"loop", access.innermost().loop},
                        {"stride_bytes", valueOrNull(access.innermost().bytes)},
                        {"constant", access.innermost().bytes && access.innermost().isConstant},
                        {"line_share", valueOrNull(access.lineShare)},
                        {"crowds_sets_of", crowded != nullptr ? Json(crowded->name) : Json()}});
    }
    return json;
}

void printStrides(const std::vector<AccessStride>& strides, const CacheHierarchy& caches) {
    Table table("lllrrl");
    table.add({"Access", "In", "Innermost loop", "Stride", "Line used", ""});
    for (const AccessStride& access : strides) {
        const CacheLevel* crowded = crowdedCacheOf(access, caches);
        table.add({access.text, statementName(access.statement), access.innermost().loop,
                   strideText(access.innermost()).text(), access.lineShare ? percentText(*access.lineShare) : "-",
                   crowded == nullptr ? ""
                                      : fmt::format("reaches only {} of the {} sets of {}",
                                                    setsReached(*access.innermost().bytes, *crowded), setsOf(*crowded),
                                                    crowded->name)});
    }
    table.print();
}

Json toJson(const DeviceMemory& memory) {
    Json json{{"device", memory.device},
              {"local_limit_bytes", memory.localLimit > 0 ? Json(memory.localLimit) : Json()},
              {"private_buffer_limit_bytes", privateBufferLimit()},
              {"dispatches", Json::array()}};
    for (const DispatchMemory& dispatch : memory.dispatches)
        json["dispatches"].push_back({{"name", dispatch.name},
                                      {"group_size", dispatch.groupSize},
                                      {"local", toJson(dispatch.local)},
                                      {"private", toJson(dispatch.perItem)}});
    return json;
}

void printDeviceMemory(const DeviceMemory& memory) {
    fmt::print("On {}\n", memory.device);
    Table table("llll");
    table.add({"Dispatch", "Local memory of a group", "Of the limit", "Private memory of a work-item"});
    for (const DispatchMemory& dispatch : memory.dispatches) {
        const double share = static_cast<double>(dispatch.local.bytes) /
                             static_cast<double>(std::max<std::int64_t>(1, memory.localLimit));
        table.add({dispatch.name, useText(dispatch.local),
                   memory.localLimit > 0 ? fmt::format("{} of {}{}", percentText(share), bytesText(memory.localLimit),
                                                       share > 1 ? ": too much" : "")
                                         : "not known",
                   useText(dispatch.perItem)});
    }
    table.print();
    fmt::print("Drivers report no limit on private memory. Loopscope keeps each private buffer within {}.\n",
               bytesText(privateBufferLimit()));
}

} // namespace loopscope::cli
