// `export`: a project, the kernel alone or the user's own file, after a check.
#include "export/export.h"
#include "command.h"
#include "device_schedules.h"
#include "export/folder.h"
#include "ir/plain_text.h"
#include "output_file.h"
#include "run.h"

#include <fmt/format.h>

#include <filesystem>

namespace loopscope::cli {
namespace {

namespace fs = std::filesystem;

struct Asked {
    std::optional<std::string> what;
    std::string name;
    std::vector<std::string> schedules; ///< Each like "Adreno 740=unroll k 8".
    bool overwrite = false;

    bool isProject() const { return what.value_or("project") == "project"; }
};

void requireFree(const std::vector<std::string>& existing, const Asked& asked) {
    if (!asked.overwrite && !existing.empty())
        fail(Failure::Kind::Input,
             message("Nothing was written, as this exists already: %1. With --overwrite it is replaced.",
                     joined(existing)));
}

void writeProject(const exporting::Bundle& bundle, const Asked& asked, const Options& options,
                  std::vector<std::string> inputs) {
    inputs.insert(inputs.end(), {options.kernel, options.scheduleFile.value_or("")});
    for (const exporting::File& file : bundle.files)
        exporting::requireNoInput(fs::path(*options.output) / file.path, inputs);
    std::vector<std::string> existing = exporting::existingFiles(bundle.files, *options.output);
    for (std::string& path : existing)
        path = fs::path(*options.output) / path;
    requireFree(existing, asked);
    *exporting::writeFolder(bundle.files, *options.output, inputs);
}

void requireWritableFile(const Asked& asked, const Options& options) {
    requireUsableOutput(options);
    if (std::error_code ignored; options.output && fs::is_regular_file(*options.output, ignored))
        requireFree({*options.output}, asked);
}

void printSummary(const exporting::Checked& checked, const exporting::Bundle& bundle, const Asked& asked,
                  const std::string& output) {
    Table table("lll");
    for (const exporting::Variant& variant : checked.variants)
        table.add({variant.device.empty() ? (checked.variants.size() > 1 ? "Default" : "Kernel") : variant.device,
                   verdictText(variant.measured, variant.program),
                   variant.measured.timing ? timingText(*variant.measured.timing) : "emulated, so there is no time"});
    table.print();
    if (asked.isProject())
        fmt::print("Wrote {} files. {} says how to build and check them.\n", bundle.files.size(),
                   (fs::path(output) / "README.md").string());
    else if (std::error_code ignored; fs::is_regular_file(output, ignored))
        fmt::print("Wrote {}.\n", output);
}

Json answerOf(const exporting::Checked& checked, const exporting::Bundle& bundle, const Asked& asked,
              const Input& input) {
    Json answer = toJson(checked.variants.front().measured, input.program, input.notes);
    answer["files"] = answer["device_schedules"] = Json::array();
    for (const exporting::File& file : bundle.files)
        answer["files"].push_back(file.path);
    for (const exporting::Variant& variant : std::span(checked.variants).subspan(1)) {
        answer["device_schedules"].push_back(toJson(variant.measured, variant.program, {}));
        answer["device_schedules"].back()["for"] = variant.device;
    }
    answer["text"] = asked.isProject() ? Json() : Json(bundle.files.front().contents);
    return answer;
}

ExitStatus exportKernel(const Asked& asked, const Options& options) {
    if (asked.isProject() && options.output.value_or("").empty())
        fail(Failure::Kind::Input, message("A project needs a folder. Name one with -o."));
    if (!asked.isProject() && !asked.schedules.empty())
        fail(Failure::Kind::Input, message("Only a project can hold the schedules of --for."));
    if (!asked.isProject())
        requireWritableFile(asked, options);
    Input input = readInput(options);
    const Kernel& kernel = *input.program.kernel;
    exporting::Request request{input.program, {}, measureOptionsOf(options, kernel), readOptionsOf(options)};
    if (asked.isProject())
        request.deviceSchedules = overridden(options.deviceSchedules, readDeviceSchedules(asked.schedules));
    else if (!options.deviceSchedules.empty())
        input.note("Only a project holds the schedules for other devices. This is the default one.");
    Bench bench(noteWaiting);
    request.options.sizes = sizesFor(input, request.options, bench);
    const exporting::Checked checked = *exporting::check(request, bench);
    const exporting::Bundle bundle = *(asked.isProject()        ? exporting::projectOf(checked, asked.name)
                                       : asked.what == "kernel" ? exporting::kernelOf(checked, asked.name)
                                                                : exporting::ownFileOf(checked));
    for (const auto* notes : {&checked.variants.front().measured.notes, &bundle.notes})
        for (const Message& note : *notes)
            input.note(note.text());

    if (asked.isProject()) {
        writeProject(bundle, asked, options, checked.sources);
    } else if (options.output) {
        exporting::requireNoInput(*options.output, checked.sources);
        // The check takes long enough for the file to have appeared.
        requireWritableFile(asked, options);
        *writeTextFile(*options.output,
                       {bundle.files.front().contents, asked.what == "file" ? input.format : TextFormat()});
    }
    if (options.json)
        printJson(answerOf(checked, bundle, asked, input));
    else if (options.output)
        printSummary(checked, bundle, asked, *options.output);
    else
        fmt::print("{}", bundle.files.front().contents);
    return ExitStatus::Done;
}

const Command command("export", "Check the kernel, and write a CMake project that needs nothing of Loopscope",
                      [](Arguments& arguments) -> Command::Action {
                          auto asked = std::make_shared<Asked>();
                          arguments.addProgramOptions();
                          arguments.add("-o,--output", arguments.shared.output, "DIR|FILE",
                                        "The project's folder; for the others, a file in place of standard output");
                          arguments.addChoice(
                              "--what", asked->what, {"project", "kernel", "file"},
                              "A project (default), the kernel alone, or your file with the nest replaced");
                          arguments.add("--for", asked->schedules, "DEVICE=STEPS",
                                        "Other steps, or a .sched file, for devices with this in their name");
                          arguments.add("--name", asked->name, "NAME",
                                        "Call the functions and files so (default: as the original)");
                          arguments.addFlag("--overwrite", asked->overwrite, "Replace files that exist");
                          arguments.addThreadsOption();
                          arguments.addMeasureOptions();
                          arguments.setFooter("Nothing is written unless every schedule passes its check on --device.");
                          return [asked](const Options& options) { return exportKernel(*asked, options); };
                      });

} // namespace
} // namespace loopscope::cli
