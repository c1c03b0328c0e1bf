// `cache`: the modelled footprint of each loop, and the nearest cache that holds it.
#include "cache/footprint.h"
#include "device/bench.h"
#include "input.h"
#include "ir/opencl_origin.h"
#include "profiles.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace loopscope::cli {
namespace {

struct Report {
    CacheHierarchy caches;
    std::string profile; ///< The title of the one that they are from, if any.
    Values sizes;
    std::vector<std::string> estimated; ///< The sizes that the user did not give.
    std::vector<LoopFootprint> loops;
};

Report withCaches(const Options& options) {
    const std::optional<Device> device = deviceOf(options);
    auto profile = profileOf(options);
    if (options.caches)
        return {*parseCaches(*options.caches)};
    if (profile && profile->caches.empty())
        fail(Failure::Kind::Input,
             message("The profile %1 has no caches. Add them to it, or describe them with --cache.", profile->title()));
    if (!profile && device)
        profile = *ownProfile(*device);
    if (profile && !profile->caches.empty())
        return {profile->caches, profile->title().text()};
    if (device && device->kind != Device::Kind::Cpu && !device->software)
        fail(Failure::Kind::Input,
             message("The caches of %1 are not known. Describe them with --cache, or in a profile.", device->name));
    if (machineCaches().empty())
        printNote("This system does not report its caches. Describe them with --cache.");
    return {machineCaches()};
}

/// Empty if no caches are known.
std::string fitOf(const Footprint& footprint, const CacheHierarchy& caches) {
    if (footprint.fits)
        return caches[*footprint.fits].name;
    return caches.empty() ? "" : "memory";
}

Json toJson(const Footprint& footprint, const CacheHierarchy& caches) {
    Json arrays = Json::array();
    for (const auto& [array, bytes] : footprint.arrays)
        arrays.push_back({{"name", array}, {"bytes", bytes}});
    return {{"footprint_bytes", footprint.bytes},
            {"fits", caches.empty() ? Json() : Json(fitOf(footprint, caches))},
            {"exact", footprint.exact},
            {"arrays", arrays},
            {"position", footprint.position}};
}

Json toJson(const Report& report) {
    Json json{{"modelled", true},
              {"sizes", report.sizes},
              {"estimated_sizes", report.estimated},
              {"profile", report.profile.empty() ? Json() : Json(report.profile)},
              {"caches", Json::array()},
              {"loops", Json::array()}};
    for (const auto& [name, bytes, ways, lineBytes] : report.caches)
        json["caches"].push_back(
            {{"name", name}, {"bytes", bytes}, {"ways", ways > 0 ? Json(ways) : Json()}, {"line_bytes", lineBytes}});
    for (const LoopFootprint& loop : report.loops) {
        Json entry{{"name", loop.loop}, {"depth", loop.depth}, {"trips", loop.trips}};
        entry.update(toJson(loop.whole, report.caches));
        entry["iteration"] = toJson(loop.iteration, report.caches);
        json["loops"].push_back(std::move(entry));
    }
    return json;
}

void printLoops(const Report& report, const Kernel& kernel) {
    std::vector<std::string> arrays;
    for (const Variable& variable : kernel.variables)
        if (std::ranges::any_of(report.loops, [&](const LoopFootprint& loop) {
                return std::ranges::count(loop.whole.arrays, variable.name, &Footprint::Share::array) > 0;
            }))
            arrays.push_back(variable.name);

    Table table("lr" + std::string(arrays.size(), 'r') + "rlrl");
    std::vector<std::string> heading{"Loop", "Trips"};
    heading.insert(heading.end(), arrays.begin(), arrays.end());
    heading.insert(heading.end(), {"Whole loop", "Fits", "One iteration", "Fits"});
    table.add(heading);
    bool allExact = true;
    for (const LoopFootprint& loop : report.loops) {
        std::vector<std::string> row{std::string(loop.depth, ' ') + loop.loop, std::to_string(loop.trips)};
        for (const std::string& array : arrays) {
            const auto share = std::ranges::find(loop.whole.arrays, array, &Footprint::Share::array);
            row.push_back(share == loop.whole.arrays.end() ? "-" : bytesText(share->bytes));
        }
        for (const Footprint* footprint : {&loop.whole, &loop.iteration}) {
            row.push_back((footprint->exact ? "" : "≤ ") + bytesText(footprint->bytes));
            row.push_back(fitOf(*footprint, report.caches));
            allExact = allExact && footprint->exact;
        }
        table.add(std::move(row));
    }
    table.print();
    if (!allExact)
        fmt::print("\n≤ marks an upper bound.\n");
}

void print(const Report& report, const Kernel& kernel) {
    Table heading("ll");
    heading.add({"Figures", "modelled, not measured: the bytes touched, in whole cache lines"});
    if (!report.sizes.empty())
        heading.add(
            {"Sizes", sizesText(report.sizes) +
                          (report.estimated.empty() ? "" : " (--size can set " + joined(report.estimated) + ")")});
    std::vector<std::string> levels;
    for (const CacheLevel& level : report.caches)
        levels.push_back(level.name + " " + bytesText(level.bytes));
    if (!report.profile.empty())
        heading.add({"Profile", report.profile});
    heading.add({"Caches", levels.empty() ? "unknown" : joined(levels)});
    heading.print();
    fmt::print("\n");
    printLoops(report, kernel);
}

} // namespace

ExitStatus cache(const Options& options) {
    const Input input = readInput(options);
    requireLifted(*input.program.kernel, message("The cache model needs loops."));
    Report report = withCaches(options);
    report.sizes = estimatedSizes(*input.program.kernel, input.sizes);
    for (const auto& [name, value] : report.sizes)
        if (!input.sizes.contains(name))
            report.estimated.push_back(name);
    report.loops = *footprints(input.program, report.sizes, report.caches);
    if (options.json)
        printJson(toJson(report));
    else
        print(report, *input.program.kernel);
    return ExitStatus::Done;
}

} // namespace loopscope::cli
