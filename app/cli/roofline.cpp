// `roofline`: a device's measured roofs, and where each step stands under them.
#include "explain/roofline.h"

#include "devices.h"
#include "output.h"
#include "run.h"
#include "stage_times.h"

#include <fmt/format.h>

namespace loopscope::cli {
namespace {

struct Row {
    std::string step;
    Result<RooflinePoint> point;
};

Json toJson(const Roofs& roofs, const std::vector<Row>& rows, const ModelInput& input) {
    Json json{{"device", cli::toJson(roofs.device)},
              {"threads", roofs.device.kind == Device::Kind::Cpu ? Json(roofs.threads) : Json()},
              {"type", cName(roofs.type)},
              {"sizes", input.sizes},
              {"peak_flops_per_second", roofs.flopsPerSecond},
              {"bandwidths", Json::array()},
              {"steps", Json::array()},
              {"notes", input.notes}};
    for (const Roofs::Bandwidth& roof : roofs.bandwidths)
        json["bandwidths"].push_back({{"name", roof.name.text()}, {"bytes_per_second", roof.bytesPerSecond}});
    for (const auto& [step, point] : rows) {
        if (!point) {
            json["steps"].push_back({{"step", step}, {"error", point.failure().message.text()}});
            continue;
        }
        const Bound bound = boundOf(*point, roofs);
        json["steps"].push_back(
            {{"step", step},
             {"error", nullptr},
             {"seconds", point->seconds},
             {"flops", point->flops > 0 ? Json(point->flops) : Json()},
             {"modelled_bytes", point->traffic},
             {"bound", bound.bandwidth ? roofs.bandwidths[*bound.bandwidth].name.text() : "arithmetic"},
             {"share_of_bound", bound.share}});
    }
    return json;
}

std::string figureText(double figure) {
    return fmt::format("{:.{}f}", figure, figure < 0.9995 ? 3 : figure < 9.995 ? 2 : figure < 99.95 ? 1 : 0);
}

void print(const Roofs& roofs, const std::vector<Row>& rows, const ModelInput& input) {
    Table heading("ll");
    heading.add({"Device", fmt::format("{}, {}", roofs.device.id, roofs.device.name)});
    if (const std::string caveat = caveatOf(roofs.device); !caveat.empty())
        heading.add({"", caveat});
    if (roofs.device.kind == Device::Kind::Cpu)
        heading.add({"Threads", std::to_string(roofs.threads)});
    if (!input.sizes.empty())
        heading.add({"Sizes", sizesText(input.sizes)});
    heading.add(
        {"Peak", fmt::format("{} GFLOP/s in {}, measured", figureText(roofs.flopsPerSecond / 1e9), cName(roofs.type))});
    std::vector<std::string> bandwidths;
    std::vector<std::string> cells{"Step", "Time", "GFLOP/s"};
    for (const Roofs::Bandwidth& roof : roofs.bandwidths) {
        bandwidths.push_back(fmt::format("{} {} GB/s", roof.name.text(), figureText(roof.bytesPerSecond / 1e9)));
        cells.push_back(roof.name.text());
    }
    heading.add({"Bandwidth", joined(bandwidths) + ", measured"});
    heading.print();

    fmt::print("\n");
    Table table("l" + std::string(cells.size() - 1, 'r') + "l");
    cells.emplace_back("Reaches");
    table.add(cells);
    for (const auto& [step, point] : rows) {
        cells = {step, point ? secondsText(point->seconds) : "-",
                 point && point->flops > 0 ? figureText(point->rate() / 1e9) : "-"};
        for (std::size_t at = 0; at < roofs.bandwidths.size(); ++at)
            cells.push_back(point && point->intensity(at) ? figureText(*point->intensity(at)) : "-");
        cells.push_back((point ? boundText(*point, roofs) : point.failure().message).text());
        table.add(cells);
    }
    table.print();
    fmt::print("\nUnder each level: operations for each byte that is modelled to come from there.\n");
}

ExitStatus roofline(const Options& options) {
    ModelInput input = readModelInput(options);
    Bench bench(noteWaiting);
    const MeasureOptions measuring = measureOptionsOf(options, *input.program.kernel);
    const Device device = *bench.device(measuring.device);
    const Type type = arithmeticTypeOf(*input.program.kernel);
    const std::vector<Program> stages = stagesOf(input.program);
    const auto measured =
        device.emulated ? std::vector<Result<Measurement>>() : measureStages(stages, input, measuring, bench);

    int threads = 1;
    std::vector<Row> rows;
    rows.reserve(measured.size());
    for (std::size_t at = 0; at < measured.size(); ++at)
        rows.push_back({labelOf(stages[at]), attempt([&] {
                            threads = std::max(threads, measured[at]->threads);
                            if (device.kind != Device::Kind::Cpu)
                                return *rooflinePointOf(*measured[at], nullptr);
                            const Simulation simulation =
                                *simulate(stages[at], input.sizes, loopscope::cachesOf(device.host),
                                          {.vectorBytes = device.vectorBytes, .dots = device.dots});
                            return *rooflinePointOf(*measured[at], &simulation);
                        })});
    const Roofs roofs = *measureRoofs(bench, device, type, threads, {},
                                      [](int done, int total) { printAside("[{}/{}] roofs\n", done + 1, total); });
    if (options.json)
        printJson(toJson(roofs, rows, input));
    else
        print(roofs, rows, input);
    return statusOf(measured);
}

const Command command("roofline", "Measure a device's peak rate and bandwidths, and place each step under them",
                      [](Arguments& arguments) -> Command::Action {
                          arguments.addProgramOptions();
                          arguments.addThreadsOption();
                          arguments.addMeasureOptions();
                          return roofline;
                      });

} // namespace
} // namespace loopscope::cli
