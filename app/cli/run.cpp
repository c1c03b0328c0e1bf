// `run`: one verified measurement, or one on each of several devices, side by side.
#include "run.h"

#include "cache/figures.h"
#include "device/contrast.h"
#include "devices.h"
#include "explain/product_words.h"
#include "output.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <strings.h>

namespace loopscope::cli {
namespace {

std::string shortVerdict(const Column& column) {
    if (!column.result)
        return "FAILED";
    return column.result->verified ? "verified" : isUnchecked(*column.result) ? "unchecked" : "NOT VERIFIED";
}

std::string relativeText(const Timing& timing, const std::vector<const Timing*>& all) {
    switch (standingOf(timing, all)) {
    case Standing::Fastest: return "fastest";
    case Standing::Tie: return "a tie";
    case Standing::TooNoisy: return "too noisy to compare";
    case Standing::Slower: break;
    }
    const double ratio = timing.median / std::ranges::min(all, {}, &Timing::median)->median;
    return fmt::format("{:.{}f} × as long", ratio, ratio < 10 ? 2 : ratio < 100 ? 1 : 0);
}

/// A row for each figure and a column for each device.
class DeviceTable {
public:
    DeviceTable(const std::vector<Device>& devices, const std::vector<Column>& columns)
        : devices_(devices), columns_(columns), table_(std::string(columns.size() + 1, 'l')) {}

    void print() {
        addRow("Device", [&](std::size_t at) { return devices_[at].id; });
        addRow("Driver", [&](std::size_t at) { return devices_[at].driver; });
        addRow("Result", [&](std::size_t at) { return shortVerdict(columns_[at]); });
        addFigure("Instructions", [](const Measurement& each) { return badgesOf(each).text(); });
        addFigure("Sizes", [](const Measurement& each) { return sizesText(each.sizes); });
        addTimes();
        addStage("Allocation", &StageTimes::allocation);
        addStage("Upload", &StageTimes::upload);
        addStage("Download", &StageTimes::download);
        addCode();
        table_.print();
        fmt::print("\n");
        Table names("lll");
        for (const Device& device : devices_)
            names.add({device.id, device.name, caveatOf(device)});
        names.print();
    }

private:
    void addTimes() {
        std::vector<const Timing*> all;
        std::set<Values> sizes; // A device with small buffers may have been given smaller ones.
        for (const Column& column : columns_)
            if (column.result && column.result->timing) {
                all.push_back(&*column.result->timing);
                sizes.insert(column.result->sizes);
            }
        addFigure("Kernel", [](const Measurement& each) { return briefText(each.timing); });
        if (sizes.size() == 1)
            addFigure("", [&](const Measurement& each) { return each.timing ? relativeText(*each.timing, all) : ""; });
        addFigure("Timed with",
                  [](const Measurement& each) { return each.timing ? pacingText(each.pacing).text() : ""; });
        addFigure("Drift", [](const Measurement& each) {
            return each.timing ? trendText(*each.timing, each.pacing).text() : "";
        });
        addFigure("Rate", [](const Measurement& each) {
            const auto rate = rateOf(each);
            return rate ? fmt::format("{:.4g} {}", rate->billionsPerSecond, rate->unit()) : "";
        });
        addFigure("Nominal peak",
                  [](const Measurement& each) { return each.peak ? percentText(each.peak->share()) : ""; });
        addFigure("Packing",
                  [](const Measurement& each) { return each.packing ? briefText(each.packing->timing) : ""; });
        addFigure("Library",
                  [](const Measurement& each) { return each.library ? briefText(each.library->timing) : ""; });
        addFigure("", [](const Measurement& each) {
            return !each.library ? "" : each.library->usesAmx ? "AMX used" : "AMX not used";
        });
        addFigure("Conversion", [](const Measurement& each) {
            return each.conversionSeconds ? secondsText(*each.conversionSeconds) : "";
        });
    }

    void addCode() {
        addFigure("Build", [](const Measurement& each) {
            return secondsText(each.code.buildSeconds) + (each.code.cached ? " (earlier)" : "");
        });
        addFigure("Binary", [](const Measurement& each) {
            return each.code.binaryBytes ? bytesText(*each.code.binaryBytes) : "";
        });
        addFigure("Cold start",
                  [](const Measurement& each) { return each.startUp ? briefText(each.startUp->cold) : ""; });
        addFigure("Cached start",
                  [](const Measurement& each) { return each.startUp ? briefText(each.startUp->cached) : ""; });
        addFigure("Largest error", [](const Measurement& each) {
            return each.errors.empty()
                       ? ""
                       : fmt::format("{:.3g}", std::ranges::max(each.errors, {}, &PrecisionError::largest).largest);
        });
    }

    static std::string briefText(const std::optional<Timing>& timing) {
        return timing ? fmt::format("{} ± {:.1f} %{}", secondsText(timing->median), 100 * timing->spread,
                                    timing->steady ? "" : ", not steady")
                      : "";
    }

    void addStage(const char* name, double StageTimes::* stage) {
        addFigure(name, [&](const Measurement& each) { return each.stages ? secondsText(*each.stages.*stage) : ""; });
    }

    void addFigure(const char* name, const std::function<std::string(const Measurement&)>& cell) {
        addRow(name, [&](std::size_t at) { return columns_[at].result ? cell(*columns_[at].result) : ""; });
    }

    /// Unless all its cells are empty.
    void addRow(const char* name, const std::function<std::string(std::size_t)>& cell) {
        std::vector<std::string> row{name};
        bool filled = false;
        for (std::size_t at = 0; at < columns_.size(); ++at) {
            const std::string text = cell(at);
            filled = filled || !text.empty();
            row.push_back(text.empty() ? "-" : text);
        }
        if (filled)
            table_.add(std::move(row));
    }

    const std::vector<Device>& devices_;
    const std::vector<Column>& columns_;
    Table table_;
};

ExitStatus runOnEach(const std::vector<Device>& devices, const Input& input, MeasureOptions measuring, Bench& bench,
                     const Options& options) {
    std::vector<Column> columns;
    Json runs = Json::array();
    for (const Device& device : devices) {
        measuring.device = device.id;
        measuring.sizes = sizesFor(input, measuring, bench);
        if (!options.dumpFolder.empty())
            measuring.dumpFolder = options.dumpFolder + "/" + fileWordOf(device);
        columns.push_back(measureColumn(device.id, input.program, measuring, bench));
        runs.push_back(toJson(columns.back(), input.notes));
        runs.back()["device"] = toJson(device);
    }
    if (options.json)
        printJson({{"runs", runs}});
    else
        DeviceTable(devices, columns).print();
    return statusOf(columns);
}

bool meansAll(const std::string& name) {
    return strcasecmp(splitDeviceName(name).second.c_str(), "all") == 0;
}

std::vector<Device> allDevices(const std::string& name, const Kernel& kernel, Bench& bench) {
    const std::string machine = splitDeviceName(name).first;
    std::vector<Device> devices = *bench.devices(machine);
    // Without an original, there is only the OpenCL source.
    std::erase_if(devices, [&](const Device& each) {
        return kernel.referenceSource.empty() && each.kind != Device::Kind::OpenCl;
    });
    return devices.empty() ? std::vector{*bench.device(machine.empty() ? "opencl" : machine + "/opencl")} : devices;
}

} // namespace

std::vector<Device> severalDevices(const std::string& asked, const Kernel& kernel, Bench& bench) {
    const std::vector<std::string> names = partsOf(asked, ",");
    // A device's own name may hold a comma.
    if (asked.find(',') == std::string::npos ? names.empty() || !meansAll(names[0]) : bool(bench.device(asked)))
        return {};
    std::vector<Device> devices;
    for (const std::string& name : names)
        for (Device& device : meansAll(name) ? allDevices(name, kernel, bench) : std::vector{*bench.device(name)})
            if (std::ranges::count(devices, device.id, &Device::id) == 0)
                devices.push_back(std::move(device));
    return devices;
}

std::vector<Device> oneOrSeveralDevices(const std::string& asked, const Kernel& kernel, Bench& bench) {
    const std::vector<Device> devices = severalDevices(asked, kernel, bench);
    return devices.empty() ? std::vector{*bench.device(asked)} : devices;
}

Column measureColumn(const std::string& heading, const Program& program, const MeasureOptions& measuring,
                     Bench& bench) {
    Column column{heading, program, bench.measure(program, measuring)};
    if (!column.result) {
        const Failure& failure = column.result.failure();
        if (failure.kind == Failure::Kind::Input)
            fail(failure);
        printAside("loopscope-cli: error: {}: {}\n{}{}", heading, failure.text(), failure.detail,
                   failure.detail.empty() || failure.detail.ends_with('\n') ? "" : "\n");
        return column;
    }
    for (const Message& note : column.result->notes)
        printNote(heading + ": " + note.text());
    if (!column.succeeded())
        printAside("loopscope-cli: error: {}: {}\n", heading, column.result->mismatch.text());
    return column;
}

ExitStatus statusOf(const std::vector<Column>& columns) {
    return std::ranges::all_of(columns, &Column::succeeded) ? ExitStatus::Done : ExitStatus::Failed;
}

ExitStatus report(const Measurement& measured, Input& input, const Options& options) {
    for (const Message& note : measured.notes)
        input.note(note.text());
    if (options.json)
        printJson(toJson(measured, input.program, input.notes));
    else
        printMeasurement(measured, input.program);
    std::fflush(stdout);
    if (measured.verified || isUnchecked(measured))
        return ExitStatus::Done;
    printAside("loopscope-cli: error: {}\n", measured.mismatch.text());
    return ExitStatus::Failed;
}

ExitStatus run(const Options& options) {
    Input input = readInput(options);
    MeasureOptions measuring = measureOptionsOf(options, *input.program.kernel);
    Bench bench(noteWaiting);
    if (const auto devices = severalDevices(measuring.device, *input.program.kernel, bench); !devices.empty())
        return runOnEach(devices, input, measuring, bench, options);
    measuring.sizes = sizesFor(input, measuring, bench);
    const Measurement measured = *bench.measure(input.program, measuring);
    if (options.startUp && measured.device.kind == Device::Kind::Cpu)
        input.note("Start-up is timed only on OpenCL and Vulkan devices.");
    return report(measured, input, options);
}

} // namespace loopscope::cli
