// `profile`: where the time of a run goes on a compute device, for one schedule or several.
#include "command.h"
#include "device/contrast.h"
#include "device/trace.h"
#include "devices.h"
#include "run.h"
#include "transform/schedule.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace loopscope::cli {
namespace {

struct ProfileOptions {
    std::optional<std::string> trace;
    std::vector<std::string> rivals;
    bool eachStep = false;
};

struct Variant {
    std::string name;
    Program program;
};

std::string nameOf(const Program& program) {
    return program.steps.empty() ? "no steps" : joined(program.steps, "; ");
}

std::vector<Variant> variantsOf(const Program& program, const ProfileOptions& own) {
    const Program plain = programOf(program.kernel);
    std::vector<Variant> variants{{nameOf(own.eachStep ? plain : program), own.eachStep ? plain : program}};
    if (own.eachStep)
        for (const std::string& step : program.steps)
            variants.push_back({"+ " + step, *applySteps(variants.back().program, *parseSchedule(step))});
    for (const std::string& rival : own.rivals) {
        std::error_code ignored;
        const bool isFile = rival.ends_with(".sched") || std::filesystem::is_regular_file(rival, ignored);
        const auto steps = isFile ? parseSchedule(readTextFile(rival)->text, rival) : parseSchedule(rival, "--versus");
        Program other = *applySteps(plain, *steps);
        variants.push_back({isFile ? rival : nameOf(other), std::move(other)});
    }
    return variants;
}

Device deviceFor(const Options& options, Bench& bench) {
    if (options.device) {
        Device device = *bench.device(*options.device);
        if (device.kind == Device::Kind::Cpu)
            fail(Failure::Kind::Input,
                 message("`profile` needs an OpenCL or Vulkan device. On the CPU a kernel is one call: use `run`."));
        return device;
    }
    return usualComputeDevice(bench);
}

/// Before anything is measured, so that no measurement is lost to a mistyped path.
void requireWritable(const std::string& path, const Options& options, const ProfileOptions& own) {
    std::vector<std::string> inputs = own.rivals;
    inputs.insert(inputs.end(), {options.kernel, options.scheduleFile.value_or("")});
    std::error_code ignored;
    for (const std::string& read : inputs)
        if (std::filesystem::equivalent(path, read, ignored))
            fail(Failure::Kind::Input, message("--trace would overwrite the input %1. Give another file.", read));
    const bool isNew = !std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
    if (!std::ofstream(path, std::ios::app))
        fail(Failure::Kind::Input, message("%1 cannot be written: %2.", path, std::strerror(errno)));
    if (isNew)
        std::filesystem::remove(path, ignored);
}

void saveTrace(const std::string& path, const std::vector<TracedRun>& runs, Input& input) {
    const auto hasTimeline = [](const TracedRun& run) { return run.measurement && run.measurement->timeline; };
    if (std::ranges::none_of(runs, hasTimeline)) {
        input.note(fmt::format("Nothing was timed, so {} was not written.", path));
        return;
    }
    *writeTextFile(path, {chromeTrace(runs)});
    for (const TracedRun& run : runs)
        if (hasTimeline(run) && run.measurement->timeline->omitted > 0)
            input.note(fmt::format("The trace leaves out the last {} dispatches of a long run.",
                                   run.measurement->timeline->omitted));
}

std::string overheadText(const Measurement& measured) {
    if (!measured.timeline)
        return "-";
    const std::optional<double> share = profilingOverhead(*measured.timeline);
    if (share)
        return fmt::format("{:+.1f} %", 100 * *share);
    return contrastOf(measured.timeline->profiled, measured.timeline->unprofiled) == Contrast::Tie ? "a tie"
                                                                                                   : "too noisy";
}

std::string medianText(double seconds, double spread) {
    return fmt::format("{} ± {:.1f} %", secondsText(seconds), 100 * spread);
}

/// A row for each dispatch and a column for each variant.
void printSideBySide(const Device& device, const Values& sizes, const std::vector<Column>& columns) {
    Table legend("ll");
    legend.add({"Device", fmt::format("{}, {}, {}", device.id, device.name, device.driver)});
    if (const std::string caveat = caveatOf(device); !caveat.empty())
        legend.add({"", caveat});
    if (!sizes.empty())
        legend.add({"Sizes", sizesText(sizes)});
    std::vector<std::string> headings{"Dispatch"};
    std::vector<std::string> names;
    for (const Column& column : columns) {
        legend.add({headings.emplace_back(fmt::format("#{}", headings.size())), column.heading});
        for (const DispatchTime& each : column.result ? column.result->dispatches : std::vector<DispatchTime>())
            if (std::ranges::count(names, each.name) == 0)
                names.push_back(each.name);
    }
    Table table("l" + std::string(columns.size(), 'r'));
    table.add(headings);
    const auto addRow = [&](const std::string& name, const std::function<std::string(const Measurement&)>& cell) {
        std::vector<std::string> row{name};
        for (const Column& column : columns)
            row.push_back(column.succeeded() ? cell(*column.result) : "failed");
        table.add(std::move(row));
    };
    for (const std::string& name : names)
        addRow(name, [&](const Measurement& each) -> std::string {
            const auto found = std::ranges::find(each.dispatches, name, &DispatchTime::name);
            return found == each.dispatches.end() ? "-" : medianText(found->seconds, found->spread);
        });
    addRow("Kernel", [](const Measurement& each) {
        return each.timing ? medianText(each.timing->median, each.timing->spread) : "-";
    });
    addRow("Conversion",
           [](const Measurement& each) { return each.conversionSeconds ? secondsText(*each.conversionSeconds) : "-"; });
    addRow("Overhead", overheadText);
    legend.print();
    fmt::print("\n");
    table.print();
}

ExitStatus profile(const Options& options, const ProfileOptions& own) {
    Input input = readInput(options);
    const std::vector<Variant> variants = variantsOf(input.program, own);
    if (own.trace)
        requireWritable(*own.trace, options, own);
    MeasureOptions measuring = measureOptionsOf(options, *input.program.kernel);
    Bench bench(noteWaiting);
    const Device device = deviceFor(options, bench);
    measuring.device = device.id;
    measuring.timeline = true;
    // All variants run at one size, so it has to be one that each is made for.
    for (const Variant& variant : variants)
        input.sizes.insert(variant.program.fixedSizes.begin(), variant.program.fixedSizes.end());
    measuring.sizes = sizesFor(input, measuring, bench);
    if (!own.eachStep && own.rivals.empty()) {
        const Measurement measured = *bench.measure(input.program, measuring);
        if (own.trace)
            saveTrace(*own.trace, {{variants[0].name, &measured}}, input);
        return report(measured, input, options);
    }

    std::vector<Column> columns;
    columns.reserve(variants.size());
    std::vector<TracedRun> runs;
    Json results = Json::array();
    for (const auto& [name, program] : variants) {
        const Column& column = columns.emplace_back(measureColumn(name, program, measuring, bench));
        runs.push_back({name, column.result ? &*column.result : nullptr});
        results.push_back(toJson(column, input.notes));
        results.back()["schedule"] = joined(program.steps, "; ");
    }
    if (own.trace)
        saveTrace(*own.trace, runs, input);
    if (options.json)
        printJson({{"variants", results}});
    else
        printSideBySide(device, measuring.sizes, columns);
    return statusOf(columns);
}

const Command profileCommand(
    "profile", "Time each dispatch on a compute device, and record a timeline",
    [](Arguments& arguments) -> Command::Action {
        auto own = std::make_shared<ProfileOptions>();
        arguments.addProgramOptions();
        arguments.describe("--device", "opencl[:N], vulkan[:N], or part of a device's name (default: a GPU, if any)");
        arguments.addMeasureOptions();
        arguments.add("--trace", own->trace, "FILE.json", "Save the timelines as a Chrome trace, which Perfetto reads");
        arguments.addFlag("--each-step", own->eachStep, "Compare the dispatches before the first step and after each");
        arguments.add("--versus", own->rivals, "FILE.sched|STEPS", "Compare the dispatches with this schedule's");
        return [own](const Options& options) { return profile(options, *own); };
    });

} // namespace
} // namespace loopscope::cli
