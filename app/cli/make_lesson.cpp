// `make-lesson`: a kernel or document with its steps, as a lesson in one file.
#include "command.h"
#include "document_input.h"
#include "lesson/file.h"
#include "lesson/state.h"
#include "output_file.h"
#include "run.h"

#include <fmt/format.h>

namespace loopscope::cli {
namespace {

struct Asked {
    std::optional<std::string> title;
    bool overwrite = false;
};

saved::Document documentOf(const Options& options, const Input& input, const MeasureOptions& measuring) {
    saved::Document document = documentWithOptions(options, measuring);
    document.sizes = input.sizes;
    document.steps = scheduleOf(options) + '\n' + typedSteps(options);
    return document;
}

ExitStatus makeLesson(const Options& options, const Asked& asked) {
    if (!options.output || !lesson::isLessonPath(*options.output))
        fail(Failure::Kind::Input, message("`make-lesson` needs a file that ends in .md, as in -o tiling.md."));
    const std::string& path = *options.output;
    if (!asked.overwrite)
        requireNewFile(path);
    requireUsableOutput(options);
    Input input = readInput(options);
    const MeasureOptions measuring = measureOptionsOf(options, *input.program.kernel);
    Bench bench;
    std::vector<lesson::DeviceKind> devices;
    std::ranges::transform(oneOrSeveralDevices(measuring.device, *input.program.kernel, bench),
                           std::back_inserter(devices), lesson::kindOf);
    const lesson::Written written = *lesson::lessonFrom(documentOf(options, input, measuring),
                                                        asked.title.value_or(std::filesystem::path(path).stem()),
                                                        devices, [](const Message& words) { return words.text(); });
    for (const Message& omission : written.omissions)
        input.note(omission.text());
    *writeTextFile(path, {written.text});
    if (options.json)
        printJson({{"file", path}, {"format", lesson::formatVersion}, {"notes", input.notes}});
    else
        fmt::print("Saved {}\n", path);
    return ExitStatus::Done;
}

const Command command("make-lesson", "Write a document, or a kernel and its steps, as a lesson to hand out",
                      [](Arguments& arguments) -> Command::Action {
                          auto asked = std::make_shared<Asked>();
                          arguments.addProgramOptions();
                          arguments.describe("--device",
                                             "The kinds of device that the lesson measures on, as in cpu,opencl");
                          arguments.addThreadsOption();
                          arguments.addMeasureOptions();
                          arguments.add("-o,--output", arguments.shared.output, "FILE", "The lesson, a .md file");
                          arguments.add("--title", asked->title, "TEXT", "Its title (default: the file's name)");
                          arguments.addFlag("--overwrite", asked->overwrite, "Save over a file that exists");
                          return [asked](const Options& options) { return makeLesson(options, *asked); };
                      });

} // namespace
} // namespace loopscope::cli
