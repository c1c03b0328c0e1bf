// `fit`: tile sizes for a cache, as steps.
#include "cache/fit.h"

#include "cache_model.h"
#include "ir/plain_text.h"
#include "output.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace loopscope::cli {
namespace {

std::optional<std::size_t> levelNamed(const std::string& name, const CacheHierarchy& caches) {
    std::vector<std::string> names;
    for (const CacheLevel& cache : caches) {
        if (lowerCase(name) == lowerCase(cache.name) || "l" + name == lowerCase(cache.name))
            return names.size();
        names.push_back(cache.name);
    }
    if (lowerCase(name) != "all")
        fail(Failure::Kind::Input, message("--level is '%1', but must be one of %2, or all.", name, joined(names)));
    return std::nullopt;
}

ExitStatus fit(const Options& options, const std::string& level) {
    ModelInput input = readModelInput(options);
    const ChosenCaches caches = knownCachesOf(options);
    const CacheFit found =
        *fitToCache(input.program, input.sizes, caches.levels, levelNamed(level, caches.levels),
                    {.vectorBytes = caches.vectorBytes, .dots = caches.dots},
                    [](const std::string& loop) { printAside("Trying tiles for the nest of {}…\n", loop); });
    for (const Message& note : found.after.notes)
        input.note(note.text());
    std::vector<std::string> schedule = input.program.steps;
    schedule.resize(schedule.size() - found.replaces);
    schedule.insert(schedule.end(), found.steps.begin(), found.steps.end());
    std::vector<std::string> sentences(found.sentences.size());
    std::ranges::transform(found.sentences, sentences.begin(), [](const Message& each) { return each.text(); });

    if (options.json) {
        Json json = conditionsJson(input, caches);
        json.update({{"steps", found.steps},
                     {"replaces", found.replaces},
                     {"schedule", joined(schedule, "; ")},
                     {"tiles", Json::array()},
                     {"sampled", found.before.sampled || found.after.sampled},
                     {"before", levelsJson(found.before)},
                     {"after", levelsJson(found.after)},
                     {"explanation", joined(sentences, " ")}});
        for (const CacheFit::Tile& tile : found.tiles)
            json["tiles"].push_back(
                {{"level", caches.levels[tile.level].name}, {"step", tile.step}, {"footprint_bytes", tile.bytes}});
        printJson(json);
        return ExitStatus::Done;
    }
    // The whole answer is a schedule file.
    if (!input.sizes.empty())
        fmt::print("# At {}\n", sizesText(input.sizes));
    for (const std::string& sentence : sentences)
        fmt::print("# {}\n", sentence);
    for (const std::string& step : schedule)
        fmt::print("{}\n", step);
    return ExitStatus::Done;
}

const Command command("fit", "Propose tile sizes that fit the caches, as a schedule",
                      [](Arguments& arguments) -> Command::Action {
                          auto level = std::make_shared<std::string>("all");
                          arguments.addProgramOptions();
                          addCacheOption(arguments);
                          arguments.add("--level", *level, "NAME", "L1, L2, …, or all for nested tiles (default)");
                          return [level](const Options& options) { return fit(options, *level); };
                      });

} // namespace
} // namespace loopscope::cli
