// `accesses` and `iterations`: a small instance of the kernel, looked at closely.
#include "cache/small_instance.h"

#include "cache/iteration_space.h"
#include "cache/recording.h"
#include "cache_model.h"
#include "profiles.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace loopscope::cli {
namespace {

struct Asked {
    std::optional<int> side;
    bool keepsTiles = false;
    std::optional<int> listed;
};

std::shared_ptr<Asked> addInstanceOptions(Arguments& arguments) {
    auto asked = std::make_shared<Asked>();
    arguments.addProgramOptions();
    arguments.add("--side", asked->side, "N", "About how many iterations each loop has");
    arguments.addFlag("--keep-tiles", asked->keepsTiles, "Do not shrink tiles to suit the instance");
    return asked;
}

SmallInstance instanceOf(ModelInput& input, const Asked& asked, InstanceOptions options) {
    options.side = asked.side;
    options.shrinksTiles = !asked.keepsTiles;
    SmallInstance instance = *smallInstanceOf(input.program.kernel, input.program.steps, input.sizes, options);
    for (const Message& note : instance.notes)
        input.note(note.text());
    return instance;
}

struct Side {
    std::string name;
    Recording recording;
};

Json toJson(const Recording& recording, std::size_t listed) {
    Playback playback(recording);
    playback.seek(recording.events.size());
    Json json = cli::toJson(playback.total());
    json["arrays"] = json["first"] = Json::array();
    for (std::size_t at = 0; at < recording.memories.size(); ++at) {
        Json own{{"name", memoryName(recording.memories[at].array, recording.memories[at].isBuffer)}};
        own.update(cli::toJson(playback.counts(at)));
        json["arrays"].push_back(std::move(own));
    }
    for (std::size_t at = 0; at < std::min(listed, recording.events.size()); ++at) {
        const Recording::Event& event = recording.events[at];
        json["first"].push_back({{"cell", recording.cellText(event.memory, event.cell)},
                                 {"writes", event.writes},
                                 {"outcome", outcomeText(event.outcome).text()}});
    }
    return json;
}

void print(const std::vector<Side>& sides, std::size_t listed) {
    Table counts("lrrrrr");
    counts.add({"", "Accesses", "Misses", "Cold", "Capacity", "Conflict"});
    const auto add = [&](const std::string& name, const MissCounts& each) {
        counts.add({name, countText(each.accesses), countText(each.misses()), countText(each.cold),
                    countText(each.capacity), countText(each.conflict)});
    };
    std::vector<std::string> cells{""};
    std::size_t longest = 0;
    for (const auto& [name, recording] : sides) {
        Playback playback(recording);
        playback.seek(recording.events.size());
        add(name, playback.total());
        for (std::size_t at = 0; at < recording.memories.size(); ++at)
            add(" " + memoryName(recording.memories[at].array, recording.memories[at].isBuffer), playback.counts(at));
        cells.insert(cells.end(), {name, ""});
        longest = std::max(longest, recording.events.size());
    }
    counts.print();
    if (listed == 0)
        return;
    fmt::print("\n");
    Table events("r" + std::string(2 * sides.size(), 'l'));
    events.add(cells);
    for (std::size_t at = 0; at < std::min(listed, longest); ++at) {
        cells = {std::to_string(at + 1)};
        for (const auto& [name, recording] : sides) {
            if (at >= recording.events.size()) {
                cells.resize(cells.size() + 2);
                continue;
            }
            const Recording::Event& event = recording.events[at];
            cells.push_back((event.writes ? "write " : "read  ") + recording.cellText(event.memory, event.cell));
            cells.push_back(outcomeText(event.outcome).text());
        }
        events.add(cells);
    }
    events.print();
}

ExitStatus accesses(const Options& options, const Asked& asked) {
    if (asked.listed.value_or(0) < 0)
        fail(Failure::Kind::Input, message("--list cannot be negative."));
    ModelInput input = readModelInput(options);
    const SmallInstance instance = instanceOf(input, asked, {});
    const CacheHierarchy caches = options.caches || profileOf(options)
                                      ? knownCachesOf(options).levels
                                      : CacheHierarchy{toyCacheFor(*input.program.kernel, instance.side)};
    const CacheLevel& cache = caches.front();
    if (caches.size() > 1)
        input.note("Only the first level is played.");
    std::vector<Side> sides{{"original", *record(instance.original, instance.sizes, cache)}};
    if (!input.program.steps.empty())
        sides.push_back({"transformed", *record(instance.transformed, instance.sizes, cache)});
    for (const Message& note : sides.back().recording.notes)
        input.note(note.text());
    const auto listed = static_cast<std::size_t>(asked.listed.value_or(24));
    if (options.json) {
        input.sizes = instance.sizes;
        Json json = conditionsJson(input, {{cache}});
        json["original"] = toJson(sides.front().recording, listed);
        json["transformed"] = toJson(sides.back().recording, listed);
        printJson(json);
        return ExitStatus::Done;
    }
    Table heading("ll");
    heading.add({"Figures", "simulated, on a small instance without vectors"});
    if (!instance.sizes.empty())
        heading.add({"Sizes", sizesText(instance.sizes)});
    heading.add({"Cache", fmt::format("{} lines of {} bytes, {} to a set", cache.bytes / cache.lineBytes,
                                      cache.lineBytes, waysOf(cache))});
    heading.print();
    fmt::print("\n");
    print(sides, listed);
    return ExitStatus::Done;
}

Json toJson(const IterationSpace& space) {
    static constexpr std::array kinds{"flow", "anti", "output"};
    Json json{{"axes", Json::array()}, {"iterations", Json::array()}, {"dependences", Json::array()}};
    for (const IterationSpace::Depth& depth : space.depths)
        json["axes"].push_back(depth.name);
    for (const auto& [statement, counters, tile] : space.iterations)
        json["iterations"].push_back({{"statement", statementName(statement)}, {"counters", counters}, {"tile", tile}});
    for (const auto& [kind, array, distance, arrows, violated] : space.dependences)
        json["dependences"].push_back({{"kind", kinds.at(static_cast<std::size_t>(kind))},
                                       {"array", array},
                                       {"distance", distance},
                                       {"arrows", arrows},
                                       {"violated", violated}});
    return json;
}

void printOrder(const IterationSpace& space) {
    const SpaceSlice slice = tellingSliceOf(space);
    std::set<std::size_t> early;
    for (const IterationSpace::Arrow& arrow : space.arrows)
        if (arrow.violated)
            early.insert(arrow.to);
    std::map<std::int64_t, std::map<std::int64_t, std::vector<std::string>>> rows;
    for (std::size_t index = 0, rank = 0; index < space.iterations.size(); ++index) {
        if (!slice.holds(space.iterations[index]))
            continue;
        const auto [column, row] = slice.placeOf(space.iterations[index]);
        rows[row][column].push_back((early.contains(index) ? "!" : "") + std::to_string(++rank));
    }
    std::vector<std::string> fixed;
    for (std::size_t depth = 0; depth < space.depths.size(); ++depth)
        if (depth != slice.across && depth != slice.down)
            fixed.push_back(fmt::format("{} = {}", space.depths[depth].name, slice.fixed[depth]));
    fmt::print("The order of the iterations{}{}\n", fixed.empty() ? "" : " at " + joined(fixed),
               early.empty() ? "" : "; ! marks those that may run too early");
    const IterationSpace::Depth& across = space.depths[slice.across];
    Table table(std::string(across.values.size() + 1, 'r'));
    std::vector<std::string> cells{(slice.down ? space.depths[*slice.down].name : "") + " \\ " + across.name};
    for (const std::int64_t value : across.values)
        cells.push_back(std::to_string(value));
    table.add(cells);
    for (auto& [row, columns] : rows) {
        cells = {slice.down ? std::to_string(row) : statementName(static_cast<int>(row))};
        for (const std::int64_t value : across.values)
            cells.push_back(joined(columns[value], ","));
        table.add(cells);
    }
    table.print();
}

ExitStatus iterations(const Options& options, const Asked& asked) {
    ModelInput input = readModelInput(options);
    const SmallInstance instance = instanceOf(input, asked, {.usualSide = 8});
    const IterationSpace space = *iterationSpaceOf(instance.transformed, instance.sizes);
    for (const Message& note : space.notes)
        input.note(note.text());
    if (options.json) {
        Json json{{"sizes", instance.sizes}, {"notes", input.notes}};
        json.update(toJson(space));
        printJson(json);
        return ExitStatus::Done;
    }
    printOrder(space);
    std::vector<std::string> axes(space.depths.size());
    std::ranges::transform(space.depths, axes.begin(), &IterationSpace::Depth::name);
    if (space.dependences.empty())
        fmt::print("\nNo iteration depends on another.\n");
    else
        fmt::print("\nDependences, with their distances in ({})\n", joined(axes));
    Table table("lrl");
    for (const IterationSpace::Dependence& dependence : space.dependences)
        table.add({dependence.text().text(), fmt::format("× {}", dependence.arrows),
                   dependence.violated > 0 ? fmt::format("{} VIOLATED", dependence.violated) : ""});
    table.print();
    return ExitStatus::Done;
}

const Command accessesCommand("accesses", "Play a small instance on a toy cache, original and transformed side by side",
                              [](Arguments& arguments) -> Command::Action {
                                  auto asked = addInstanceOptions(arguments);
                                  arguments.add("--cache", arguments.shared.caches, "SIZE:WAYS:LINE",
                                                "The toy cache, as in 256:2:16");
                                  arguments.add("--list", asked->listed, "N",
                                                "List the first N accesses (default: 24)");
                                  return [asked](const Options& options) { return accesses(options, *asked); };
                              });

const Command iterationsCommand("iterations", "Show the order, tiles and dependences of a small instance",
                                [](Arguments& arguments) -> Command::Action {
                                    auto asked = addInstanceOptions(arguments);
                                    return [asked](const Options& options) { return iterations(options, *asked); };
                                });

} // namespace
} // namespace loopscope::cli
