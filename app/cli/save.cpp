// `save`: the kernel with its options and steps as one document, and its measurements if they are asked for.
#include "command.h"
#include "device_schedules.h"
#include "document_input.h"
#include "output_file.h"
#include "run.h"
#include "saved/file.h"
#include "saved/measurements.h"
#include "saved/options.h"
#include "stage_times.h"
#include "transform/schedule.h"

#include <fmt/format.h>

#include <filesystem>

namespace loopscope::cli {
namespace {

struct SaveOptions {
    std::optional<std::string> pin;
    std::vector<std::string> deviceSteps;
    bool measure = false;
    bool overwrite = false;
};

/// Before anything is measured, so that no measurement is lost to a mistyped path.
std::string targetOf(const Options& options, const SaveOptions& saving) {
    if (!options.output && !options.document)
        fail(Failure::Kind::Input, message("`save` needs a file to write, as in -o kernel.loopscope."));
    const std::string path = options.output.value_or(options.kernel);
    if (!saved::isDocumentPath(path))
        fail(Failure::Kind::Input, message("A document's name ends in .loopscope, and %1 does not.", path));
    std::error_code ignored;
    const bool isUpdate = options.document && std::filesystem::equivalent(path, options.kernel, ignored);
    if (!isUpdate && !saving.overwrite)
        requireNewFile(path);
    requireUsableOutput({.output = path});
    return path;
}

std::string linesOf(const std::vector<Step>& steps) {
    std::string text;
    for (const Step& step : steps)
        text += step.text() + "\n";
    return text;
}

/// One a line, if they all apply to the original.
std::string checkedSteps(const std::string& text, const std::string& option, const Input& input) {
    const std::vector<Step> steps = *parseSchedule(text, option);
    *applySteps(programOf(input.program.kernel), steps);
    return linesOf(steps);
}

saved::Document documentOf(const Options& options, const SaveOptions& saving, const Input& input,
                           const MeasureOptions& measuring) {
    saved::Document document = documentWithOptions(options, measuring);
    for (const Setting& setting : readSettings("--size", options.sizes, *input.program.kernel))
        document.sizes[setting.variable->name] = input.sizes.at(setting.variable->name);
    document.steps = scheduleOf(options);
    if (!document.steps.empty() && !document.steps.ends_with('\n'))
        document.steps += '\n';
    document.steps += linesOf(*parseSchedule(typedSteps(options)));
    if (saving.pin)
        document.pin = {document.source, document.reading, checkedSteps(*saving.pin, "--pin", input)};
    std::vector<DeviceSchedule> given = readDeviceSchedules(saving.deviceSteps);
    for (DeviceSchedule& schedule : given)
        schedule.steps = checkedSteps(schedule.steps, "--for", input);
    document.deviceSchedules = overridden(document.deviceSchedules, given);
    return document;
}

/// Each stage on each device that --device names.
std::vector<saved::StoredMeasurement> measureAll(const saved::Document& document, const Input& input,
                                                 MeasureOptions measuring, ExitStatus& status) {
    Bench bench(noteWaiting);
    const std::vector<Device> devices = oneOrSeveralDevices(measuring.device, *input.program.kernel, bench);
    const std::vector<Program> stages = stagesOf(input.program);
    const std::string kernel = saved::fingerprint(document.source, document.reading);
    std::vector<saved::StoredMeasurement> stored;
    for (const Device& device : devices) {
        measuring.device = device.id;
        ModelInput sized{input};
        const std::vector<Result<Measurement>> results = measureStages(stages, sized, measuring, bench);
        for (std::size_t at = 0; at < stages.size(); ++at) {
            if (results[at])
                stored.push_back(saved::storedForm(*results[at], kernel, stages[at].steps, measuring.compilerFlags));
            if (!results[at] || !(results[at]->verified || isUnchecked(*results[at])))
                status = ExitStatus::Failed;
        }
    }
    return stored;
}

ExitStatus save(const Options& options, const SaveOptions& saving) {
    const std::string path = targetOf(options, saving);
    Input input = readInput(options);
    const MeasureOptions measuring = measureOptionsOf(options, *input.program.kernel);
    saved::Document document = documentOf(options, saving, input, measuring);
    ExitStatus status = ExitStatus::Done;
    saved::updateMeasurements(document, saving.measure ? measureAll(document, input, measuring, status)
                                                       : std::vector<saved::StoredMeasurement>());
    for (const Message& omission : saved::dropUnsafe(document))
        input.note(omission.text());
    *saved::writeDocument(document, path, options.document ? readTextFile(options.kernel)->format : TextFormat());
    if (options.json)
        printJson({{"file", path},
                   {"format", saved::formatVersion},
                   {"steps", input.program.steps},
                   {"measurements", document.measurements.size()},
                   {"notes", input.notes}});
    else
        fmt::print("Saved {}\n", path);
    return status;
}

const Command command(
    "save", "Write the kernel, its options and its steps as one .loopscope document",
    [](Arguments& arguments) -> Command::Action {
        auto saving = std::make_shared<SaveOptions>();
        arguments.addProgramOptions();
        arguments.describe("--device", "For --measure: one device, a list such as cpu,opencl:1, or all");
        arguments.addThreadsOption();
        arguments.addMeasureOptions();
        arguments.add("-o,--output", arguments.shared.output, "FILE", "The document (default: the one that was read)");
        arguments.addFlag("--overwrite", saving->overwrite, "Save over another file that exists");
        arguments.addFlag("--measure", saving->measure, "Time the original and each step, and store the figures");
        arguments.add("--pin", saving->pin, "STEPS", "Pin the variant that these steps make of the original");
        arguments.add("--for", saving->deviceSteps, "DEVICE=STEPS",
                      "An export takes these steps on devices whose name holds DEVICE");
        arguments.setFooter("Example:\n  loopscope-cli save matmul.c -s tuned.sched --size n=512 -o matmul.loopscope");
        return [saving](const Options& options) { return save(options, *saving); };
    });

} // namespace
} // namespace loopscope::cli
