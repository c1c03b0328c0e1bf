// `sweep`: code size and time against one factor or several.
#include "command.h"
#include "device/npy.h"
#include "document_input.h"
#include "interruption.h"
#include "output.h"
#include "run.h"
#include "sweep_factors.h"
#include "sweep_report.h"
#include "tune/notes.h"
#include "tune/wording.h"

#include <fmt/format.h>

namespace loopscope::cli {
namespace {

using tune::Sweep;
using tune::Trial;

Options withMacros(Options options, const std::vector<std::string>& defines) {
    options.defines = tune::redefined(options.defines, defines);
    return options;
}

/// The kernel with the first macros under which it can be read.
Input firstInput(const Options& options, const tune::Space& space) {
    std::optional<Failure> firstFailure;
    std::set<std::vector<std::string>> tried;
    for (const tune::Point& point : space.points()) {
        if (!tried.insert(space.definesAt(point)).second)
            continue;
        const auto input = attempt([&] { return readInput(withMacros(options, space.definesAt(point))); });
        if (input)
            return *input;
        firstFailure = firstFailure.value_or(input.failure());
    }
    fail(*firstFailure);
}

void requireSizes(const tune::Space& space, const Input& input) {
    for (const tune::Factor& factor : space.factors)
        if (factor.kind == tune::Factor::Kind::Size)
            readSetting("--size", factor.name + "=" + factor.text(0), *input.program.kernel);
    for (const tune::Point& point : space.points())
        for (const auto& [name, value] : space.sizesAt(point))
            if (const auto given = input.sizes.find(name); given != input.sizes.end() && given->second != value)
                fail(Failure::Kind::Input,
                     message("--size: %1 is %2, but `specialize` has fixed it at %3.", name, given->second, value));
}

void printProgress(const Sweep& sweep, std::size_t index) {
    const Trial& trial = sweep.trials[index];
    const std::string what = joined(
        partsOf(fmt::format("{}\n{}\n{}", sweep.devices.size() > 1 ? sweep.deviceOf(trial).id : "",
                            tune::settingText(sweep, sweep.series[trial.series]), tune::choiceText(sweep, trial)),
                "\n"));
    const std::string place = trial.timings.size() > 1 ? "again" : fmt::format("{}/{}", index + 1, sweep.trials.size());
    printAside("[{}] {}{}{}\n", place, what, what.empty() ? "" : ": ", resultText(sweep, index));
}

ExitStatus statusOf(const Sweep& sweep) {
    if (const auto wrong = std::ranges::find(sweep.trials, Trial::State::Wrong, &Trial::state);
        wrong != sweep.trials.end()) {
        printAside("loopscope-cli: error: {}\n", tune::reasonOf(sweep, *wrong).text());
        return ExitStatus::Failed;
    }
    // A device on which nothing ran has failed, whatever the others did.
    for (const Device& device : sweep.devices) {
        const auto ran = [&](const Trial& each) { return &sweep.deviceOf(each) == &device && each.measurement; };
        if (sweep.finished && std::ranges::none_of(sweep.trials, ran)) {
            printAside("loopscope-cli: error: No point could be measured on {}.\n", device.id);
            const auto isBadInput = [](const Trial& each) {
                return each.failure && each.failure->kind == Failure::Kind::Input;
            };
            return std::ranges::all_of(sweep.trials, isBadInput) ? ExitStatus::BadInput : ExitStatus::Failed;
        }
    }
    return ExitStatus::Done;
}

ExitStatus sweep(Options options, const SweepOptions& sweeping) {
    if (sweeping.csv && options.json)
        fail(Failure::Kind::Input, message("Choose one of --csv and --json."));
    tune::SweepRequest request{.space = takeSpace(options, sweeping)};
    tune::requireFewPoints(request.space, 1);
    Input input = firstInput(options, request.space);
    const Kernel& kernel = *input.program.kernel;
    requireSizes(request.space, input);
    if (request.space.factors.empty())
        input.note("Nothing has a range, so there is one point. A range stands for a number: unroll k {1,2,4,8}");

    Bench bench(noteWaiting);
    request.options = measureOptionsOf(options, kernel);
    request.options.sizes = device::sizesFromFiles(kernel, request.options.inputs, input.sizes);
    request.caches = machineCaches();
    request.devices = oneOrSeveralDevices(request.options.device, kernel, bench);
    request.read = [&, text = sourceOf(options).text](const std::vector<std::string>& defines) {
        return readKernel(sourcePathOf(options), text, readOptionsOf(withMacros(options, defines)));
    };
    const Interruption interruption;
    const Progress progress{.stop = interruption.token()};
    const Sweep found =
        *tune::sweep(request, tune::instrumentsOf(bench, progress), {.stop = progress.stop, .onResult = printProgress});

    for (const Message& note : tune::notesOf(found))
        input.note(note.text());
    if (options.json)
        printSweepJson(found, input);
    else if (sweeping.csv)
        printSweepCsv(found);
    else
        printSweep(found);
    std::fflush(stdout);
    const ExitStatus status = statusOf(found);
    return status == ExitStatus::Done && !found.finished ? ExitStatus::Interrupted : status;
}

const Command
    command("sweep", "Measure size and time against a factor, and recommend the smallest good one",
            [](Arguments& arguments) -> Command::Action {
                auto sweeping = std::make_shared<SweepOptions>();
                arguments.addProgramOptions();
                arguments.describe("--steps", "Apply these steps, after those of -s; any number may be a range");
                arguments.describe("--size", "Sizes to run at; each may be a range");
                arguments.describe("-D", "Define a macro; its value may be a range");
                arguments.describe("--device",
                                   "One, a list such as cpu,phone/opencl, or all; each gets its own recommendation");
                arguments.add("--threads", sweeping->threads, "N", "Threads for parallel loops, or a range of them");
                arguments.addMeasureOptions();
                arguments.describe("--budget", "Stop repeating one measurement after this long (default: 1)");
                arguments.addFlag("--csv", sweeping->csv, "Print a table for a spreadsheet");
                arguments.addFurtherWords(sweeping->more);
                arguments.setFooter(
                    "Ranges:\n  {1,2,4,8}   {1..8} counts   {8..64..8} strides   {1..64*2} doubles\n\n"
                    "Example:\n  loopscope-cli sweep matmul.c -e 'unroll k {1..64*2}' --device opencl\n\n"
                    "Ctrl+C stops the sweep and prints what it has.");
                return [sweeping](const Options& options) { return sweep(options, *sweeping); };
            });

} // namespace
} // namespace loopscope::cli
