// `report`: measures the original and each step, and writes all that is known as one HTML file.
#include "report/report.h"

#include "devices.h"
#include "output.h"
#include "output_file.h"
#include "run.h"
#include "stage_times.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace loopscope::cli {
namespace {

struct Request {
    bool overwrite = false;
    bool modelOnly = false;
};

void requireWritable(const Request& request, const Options& options) {
    if (!options.output)
        fail(Failure::Kind::Input, message("`report` needs a file to write: -o FILE.html."));
    requireUsableOutput(options);
    if (std::error_code ignored; !request.overwrite && std::filesystem::is_regular_file(*options.output, ignored))
        fail(Failure::Kind::Input, message("%1 exists. Give -o another file, or add --overwrite.", *options.output));
}

void measureInto(ReportSubject& subject, const Input& input) {
    Bench bench(noteWaiting);
    MeasureOptions measuring = subject.conditions;
    const std::vector<Device> devices = oneOrSeveralDevices(measuring.device, *input.program.kernel, bench);
    bool hasSizes = false;
    for (const Device& device : devices) {
        printAside("{}: {}\n", device.id, device.name);
        measuring.device = device.id;
        ModelInput sized{input};
        const std::vector<Result<Measurement>> measured = measureStages(subject.stages, sized, measuring, bench);
        subject.targets.push_back(
            {device, {measured.begin(), measured.end()}, measured.back() ? measured.back()->library : std::nullopt});
        // A simulator runs at far smaller sizes than the others.
        if (!hasSizes)
            subject.conditions.sizes = sized.sizes;
        hasSizes = hasSizes || !device.emulated;
    }
}

bool allSucceeded(const ReportSubject::Target& target) {
    return std::ranges::all_of(target.figures, [](const std::optional<Result<Measurement>>& figure) {
        return *figure && ((*figure)->verified || isUnchecked(**figure));
    });
}

ExitStatus writeReport(const Request& request, const Options& options) {
    requireWritable(request, options);
    Input input = readInput(options);
    const Kernel& kernel = *input.program.kernel;
    ReportSubject subject{.stages = stagesOf(input.program),
                          .conditions = measureOptionsOf(options, kernel),
                          .defines = readOptionsOf(options).defines,
                          .caches = cachesOf(options, std::nullopt).levels};
    if (request.modelOnly)
        subject.conditions.sizes = estimatedSizes(kernel, input.sizes);
    else
        measureInto(subject, input);
    // The footprints are held against a CPU's caches, whichever devices are measured.
    const auto isCpu = [](const ReportSubject::Target& each) { return each.device.kind == Device::Kind::Cpu; };
    if (const auto cpu = std::ranges::find_if(subject.targets, isCpu);
        cpu != subject.targets.end() && cpu->device.isRemote())
        subject.caches = cachesOf(options, cpu->device).levels;
    const Message objection = objectionToCode(subject);
    if (!objection.empty())
        input.note(message("%1 So the report holds no generated code.", objection).text());

    const std::string html = *htmlReport(subject);
    // Measuring takes long enough for the file to have appeared.
    requireWritable(request, options);
    const std::size_t bytes = *writeTextFile(*options.output, {html});
    const bool succeeded = std::ranges::all_of(subject.targets, allSucceeded);
    if (options.json) {
        Json devices = Json::array();
        for (const ReportSubject::Target& target : subject.targets)
            devices.push_back(toJson(target.device));
        printJson({{"file", *options.output},
                   {"bytes", bytes},
                   {"steps", input.program.steps},
                   {"sizes", subject.conditions.sizes},
                   {"devices", devices},
                   {"succeeded", succeeded},
                   {"code_withheld", !objection.empty()},
                   {"notes", input.notes}});
    } else if (std::error_code ignored; std::filesystem::is_regular_file(*options.output, ignored)) {
        fmt::print("Wrote {} ({}).\n", *options.output, bytesText(static_cast<std::int64_t>(bytes)));
    }
    return succeeded ? ExitStatus::Done : ExitStatus::Failed;
}

const Command command(
    "report", "Measure each step, and write steps, code, figures and plots as one HTML file",
    [](Arguments& arguments) -> Command::Action {
        auto request = std::make_shared<Request>();
        arguments.addProgramOptions();
        arguments.describe(
            "--device",
            "cpu (default), amx, opencl[:N], vulkan[:N], part of a name or all, each also after MACHINE/; or a list");
        arguments.add("-o,--output", arguments.shared.output, "FILE.html", "Write the report there");
        arguments.addFlag("--overwrite", request->overwrite, "Replace that file if it exists");
        arguments.addThreadsOption();
        arguments.addMeasureOptions();
        arguments.addFlag("--library", arguments.shared.library, "Also time oneDNN, where it has this operation");
        addCacheOption(arguments);
        arguments.addFlag("--model-only", request->modelOnly, "Build and time nothing");
        arguments.setFooter("If a step fails or gives a wrong result, the report says so and the exit status is 1.");
        return [request](const Options& options) { return writeReport(*request, options); };
    });

} // namespace
} // namespace loopscope::cli
