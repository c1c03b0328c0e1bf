// `why`: each step's misses and time, and a sentence or two on them.
#include "explain/why.h"
#include "explain/product_words.h"

#include "cache_model.h"
#include "run.h"
#include "stage_times.h"

#include <fmt/format.h>

namespace loopscope::cli {
namespace {

struct Row {
    Evidence evidence;
    std::optional<Timing> timing;
    Why why;
};

Json toJson(const Row& row) {
    return {{"step", labelOf(row.evidence.program)},
            {"sampled", row.evidence.simulation.sampled},
            {"levels", levelsJson(row.evidence.simulation)},
            {"cost", row.evidence.simulation.cost()},
            {"seconds", row.timing ? cli::toJson(*row.timing) : Json()},
            {"why", row.why.text().text()},
            {"agrees", row.why.agreement == Why::Agreement::Unknown
                           ? Json()
                           : Json(row.why.agreement == Why::Agreement::Agrees)}};
}

void print(const std::vector<Row>& rows, const ModelInput& input, const ChosenCaches& caches) {
    Table heading("ll");
    heading.add({"Figures", std::string("counts are modelled, and ≈ marks sampled ones") +
                                (rows[0].timing ? "; times are measured on the CPU" : "")});
    addConditions(heading, input, caches);
    heading.print();
    fmt::print("\n");
    Table table("l" + std::string(caches.levels.size() + 2, 'r'));
    std::vector<std::string> cells{"Step", "Loads and stores"};
    for (const CacheLevel& cache : caches.levels)
        cells.push_back(cache.name + " misses");
    cells.emplace_back(rows[0].timing ? "Time" : "");
    table.add(cells);
    for (const Row& row : rows) {
        const Simulation& simulation = row.evidence.simulation;
        cells = {labelOf(row.evidence.program), simulation.textOf(simulation.transfers)};
        for (std::size_t level = 0; level < caches.levels.size(); ++level)
            cells.push_back(simulation.missesText(level));
        cells.push_back(row.timing ? secondsText(row.timing->median) : "");
        table.add(cells);
    }
    table.print();
    for (const Row& row : rows)
        fmt::print("\n{}\n  {}\n", labelOf(row.evidence.program), row.why.text().text());
}

ExitStatus why(const Options& options, bool modelOnly) {
    ModelInput input = readModelInput(options);
    const ChosenCaches caches = knownCachesOf(options);
    const std::optional<Device> device = deviceOf(options);
    if (device && device->kind != Device::Kind::Cpu)
        fail(Failure::Kind::Input,
             message("The cache model follows the CPU's code, so it explains no times of %1.", device->name));
    if (!modelOnly && !caches.areTheDevices)
        input.note("These are not this machine's caches, so nothing is timed.");
    const std::vector<Program> stages = stagesOf(input.program);
    std::vector<Result<Measurement>> measured;
    if (!modelOnly && caches.areTheDevices) {
        Bench bench(noteWaiting);
        MeasureOptions measuring = measureOptionsOf(options, *input.program.kernel);
        measuring.device = device ? device->sibling("cpu") : "cpu";
        measured = measureStages(stages, input, measuring, bench);
    }

    std::vector<Row> rows;
    for (std::size_t at = 0; at < stages.size(); ++at) {
        Row row{*evidenceOf(stages[at], input.sizes, caches.levels,
                            {.vectorBytes = caches.vectorBytes, .dots = caches.dots})};
        // The model follows the instructions, so a fallback's time can neither bear it out nor belie it.
        if (!measured.empty() && measured[at] && !tookFallback(*measured[at]))
            row.timing = measured[at]->timing;
        const auto timeOf = [](const Row& each) { return each.timing ? &*each.timing : nullptr; };
        row.why =
            at == 0 ? whyOf(row.evidence) : whyOf(rows.back().evidence, row.evidence, timeOf(rows.back()), timeOf(row));
        for (const Message& note : row.evidence.simulation.notes)
            input.note(note.text());
        rows.push_back(std::move(row));
    }
    if (options.json) {
        Json json = conditionsJson(input, caches);
        for (const Row& row : rows)
            json["steps"].push_back(toJson(row));
        printJson(json);
    } else {
        print(rows, input, caches);
    }
    return statusOf(measured);
}

const Command command("why", "Explain each step from its modelled misses, and hold that against its time",
                      [](Arguments& arguments) -> Command::Action {
                          auto modelOnly = std::make_shared<bool>();
                          arguments.addProgramOptions();
                          addCacheOption(arguments);
                          arguments.addThreadsOption();
                          arguments.addMeasureOptions();
                          arguments.addFlag("--model-only", *modelOnly, "Time nothing");
                          return [modelOnly](const Options& options) { return why(options, *modelOnly); };
                      });

} // namespace
} // namespace loopscope::cli
