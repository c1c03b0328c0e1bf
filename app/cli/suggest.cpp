// `suggest`: the most promising next steps, without measuring.
#include "tune/suggest.h"

#include "cache_model.h"
#include "device/bench.h"
#include "devices.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace loopscope::cli {
namespace {

ExitStatus suggest(const Options& options) {
    const ModelInput input = readModelInput(options);
    const ChosenCaches caches = cachesOf(options);
    const Device device = *Bench().device(deviceNameOf(options, *input.program.kernel));
    const auto suggestions = *tune::suggest(input.program, input.sizes, device, options.threads, caches.levels);
    if (options.json) {
        Json json = conditionsJson(input, caches);
        json.update({{"device", toJson(device)}, {"suggestions", Json::array()}});
        for (const tune::Suggestion& each : suggestions)
            json["suggestions"].push_back({{"steps", each.steps}, {"reason", each.reason.text()}});
        printJson(json);
        return ExitStatus::Done;
    }
    Table table("ll");
    table.add({"Figures", "modelled, not measured"});
    table.add({"Device", fmt::format("{}, {}", device.id, device.name)});
    addConditions(table, input, caches);
    table.print();
    for (int number = 0; const tune::Suggestion& each : suggestions)
        fmt::print("\n{}. {}\n   {}\n", ++number, joined(each.steps, "; "), each.reason.text());
    if (suggestions.empty())
        fmt::print("\nThe model sees no promising next step. `tune` measures, and may still find one.\n");
    return ExitStatus::Done;
}

const Command command("suggest", "List the most promising next steps, without measuring", [](Arguments& arguments) {
    arguments.addProgramOptions();
    arguments.addThreadsOption();
    addCacheOption(arguments);
    return Command::Action(suggest);
});

} // namespace
} // namespace loopscope::cli
