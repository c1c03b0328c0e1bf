// `tune`: searches for a fast schedule within a time budget.
#include "cache_model.h"
#include "device/side_by_side.h"
#include "devices.h"
#include "interruption.h"
#include "ir/plain_text.h"
#include "output.h"
#include "output_file.h"
#include "run.h"
#include "sweep_factors.h"
#include "transform/schedule.h"
#include "tune_report.h"

#include <fmt/format.h>

#include <charconv>
#include <filesystem>

namespace loopscope::cli {
namespace {

using tune::Candidate;
using tune::Search;

struct TuneOptions {
    std::optional<std::string> seed;
    std::optional<std::string> mostCode;
    bool onlyRanges = false;
    bool fresh = false;
};

std::uint64_t seedOf(const std::string& text) {
    std::uint64_t seed = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    if (error != std::errc() || end != text.data() + text.size())
        fail(Failure::Kind::Input, message("--seed is '%1', but must be a whole number from 0.", text));
    return seed;
}

/// What needs no kernel. Takes the steps and the budget out of `options`.
tune::SearchRequest takeRequest(Options& options, const TuneOptions& tuning) {
    constexpr int mostSeconds = 86'400;
    tune::SearchRequest request{.start = takeSteps(options), .onlyRanges = tuning.onlyRanges};
    request.budgetSeconds = std::exchange(options.budgetSeconds, {}).value_or(request.budgetSeconds);
    if (!(request.budgetSeconds > 0 && request.budgetSeconds <= mostSeconds))
        fail(Failure::Kind::Input, message("--budget must be above 0 and at most %1 seconds.", mostSeconds));
    if (tuning.seed)
        request.seed = seedOf(*tuning.seed);
    if (tuning.mostCode) {
        request.mostCodeBytes = parseBytes(*tuning.mostCode);
        if (request.mostCodeBytes.value_or(0) <= 0)
            fail(Failure::Kind::Input,
                 message("--max-code is '%1', but must be a number of bytes, such as 4096 or 16K.", *tuning.mostCode));
    }
    if (tuning.onlyRanges && request.start.factors.empty())
        fail(Failure::Kind::Input, message("--only-ranges needs a step with a range, as in -e 'unroll k {1,2,4,8}'."));
    if (!tuning.fresh)
        request.memoryFolder = tune::usualMemoryFolder();
    return request;
}

void addFixedSizes(const tune::Space& start, Input& input) {
    for (const auto& [name, value] : start.sizesAt(tune::Point(start.factors.size()))) {
        readSetting("--size", fmt::format("{}={}", name, value), *input.program.kernel);
        if (const std::int64_t given = input.sizes.emplace(name, value).first->second; given != value)
            fail(Failure::Kind::Input,
                 message("--size: %1 is %2, but `specialize` has fixed it at %3.", name, given, value));
    }
}

void reportWrongOnes(const Search& search, Input& input) {
    for (const Candidate& each : search.candidates)
        if (each.state == Candidate::State::Wrong)
            input.note(fmt::format("A candidate gave a WRONG result and was left out. {} {} Its steps: {}",
                                   each.causeOfWrongResult().text(), each.problem.text(), joined(each.steps, "; ")));
}

void requireWinner(const Search& search, const tune::SearchRequest& request) {
    if (search.finalists.empty() && !search.best)
        fail(Failure::Kind::Device, message("Nothing could be measured on %1. %2", search.device.id,
                                            search.candidates.empty() ? Message() : search.candidates.front().problem));
    if (search.best || !request.mostCodeBytes)
        return;
    const CodeSize& code = search.finalists.front().measurement.code;
    if (const std::int64_t bytes = code.binaryBytes.value_or(code.sourceBytes); bytes > *request.mostCodeBytes)
        fail(Failure::Kind::Device, message("Nothing that was tried fits in %1 bytes of code. The original has %2.",
                                            *request.mostCodeBytes, bytes));
}

Json resultJson(const Search& search, const tune::SearchRequest& request, Input& input, Bench& bench) {
    const bool confirmed = !search.finalists.empty();
    // A candidate keeps too little for a `run` result.
    const Column best = confirmed ? Column{"best", input.program, search.finalists.front().measurement}
                                  : measureColumn("best", input.program, request.options, bench);
    Json json = toJson(best, input.notes);
    json["compiler_flags"] = search.device.kind != Device::Kind::Cpu ? std::vector<std::string>()
                             : confirmed                             ? search.finalists.front().compilerFlags
                                                                     : request.options.compilerFlags;
    json.update(toJson(search));
    return json;
}

struct Answer {
    ExitStatus status = ExitStatus::Done;
    Json json; ///< Null unless it is asked for. Text has been printed.
};

Answer stopEmptyHanded(const Search& search, Input& input) {
    input.note("The search was stopped before it had measured anything, so there is no schedule.");
    Json json{{"device", toJson(search.device)}, {"verified", false}, {"seconds", nullptr}, {"notes", input.notes}};
    json.update(toJson(search));
    json["schedule"] = nullptr;
    return {ExitStatus::Interrupted, json};
}

Answer answerOf(const Search& found, const tune::SearchRequest& request, Input input, const Options& options,
                Bench& bench) {
    for (const Message& note : found.notes)
        input.note(note.text());
    reportWrongOnes(found, input);
    if (found.stopped && !found.best)
        return stopEmptyHanded(found, input);
    requireWinner(found, request);

    // The answer is printed even if the file can no longer be written.
    const Result<std::size_t> saved = options.output ? writeTextFile(*options.output, {scheduleFileOf(found)}) : 0U;
    if (!saved)
        input.note(saved.failure().text());
    input.program = *applySteps(input.program, *parseSchedule(joined(stepsOfBest(found), "\n")), Repairs::Skip);
    if (!found.finalists.empty())
        for (const Message& note : found.finalists.front().measurement.notes)
            input.note(note.text());
    if (!options.json)
        printSearch(found, input.program);
    return {!saved                    ? ExitStatus::BadInput
            : found.stopped           ? ExitStatus::Interrupted
            : found.finalists.empty() ? ExitStatus::Failed
                                      : ExitStatus::Done,
            options.json ? resultJson(found, request, input, bench) : Json()};
}

/// With the file "best.phone-cpu.sched" for "best.sched".
Options withOwnFile(Options options, const Device& device) {
    if (options.output) {
        std::filesystem::path path = *options.output;
        options.output = path.replace_extension(fileWordOf(device) + path.extension().string());
    }
    return options;
}

tune::SearchRequest requestFor(const Device& device, tune::SearchRequest request, const Input& input,
                               const Options& options, Bench& bench) {
    request.options.device = device.id;
    request.options.sizes = sizesFor(input, request.options, bench);
    request.caches = cachesOf(options, device).levels;
    return request;
}

ExitStatus tuneEach(const std::vector<Device>& devices, const tune::SearchRequest& common, const Input& input,
                    const Options& options, Bench& bench) {
    std::vector<tune::SearchRequest> requests;
    for (const Device& device : devices) {
        requireUsableOutput(withOwnFile(options, device));
        requests.push_back(requestFor(device, common, input, options, bench));
    }
    const Interruption interruption;
    std::vector<Result<Search>> searches(devices.size(), Search());
    onEachMachine(devices, [&](std::size_t at) {
        SearchLog log(devices[at].id + ": ");
        searches[at] = tune::search(requests[at], bench,
                                    {interruption.token(), [&](const Search& search) { log.follow(search); }});
    });
    ExitStatus status = ExitStatus::Done;
    Json results = Json::array();
    for (std::size_t at = 0; at < devices.size(); ++at) {
        if (!options.json)
            fmt::print("{}== {} ==\n", at > 0 ? "\n" : "", devices[at].id);
        std::fflush(stdout);
        const Result<Answer> answer = attempt(
            [&] { return answerOf(*searches[at], requests[at], input, withOwnFile(options, devices[at]), bench); });
        if (!answer)
            printAside("loopscope-cli: error: {}: {}\n", devices[at].id, answer.failure().text());
        results.push_back(answer ? answer->json : toJson(Column{{}, input.program, answer.failure()}, {}));
        results.back()["device"] = toJson(devices[at]);
        status = std::max(status, answer ? answer->status : ExitStatus::Failed);
    }
    if (options.json)
        printJson({{"searches", results}});
    return status;
}

ExitStatus tuneKernel(Options options, const TuneOptions& tuning) {
    requireUsableOutput(options);
    tune::SearchRequest request = takeRequest(options, tuning);
    Input input = readInput(options);
    addFixedSizes(request.start, input);
    Bench bench(noteWaiting);
    request.kernel = input.program.kernel;
    request.options = measureOptionsOf(options, *request.kernel);
    if (std::vector<Device> devices = severalDevices(request.options.device, *request.kernel, bench);
        !devices.empty()) {
        if (std::ranges::count(devices, false, &Device::emulated) > 0 &&
            lowerCase(request.options.device).ends_with("all"))
            std::erase_if(devices, [](const Device& each) { return each.emulated; });
        return tuneEach(devices, request, input, options, bench);
    }
    request = requestFor(*bench.device(request.options.device), request, input, options, bench);

    const Interruption interruption;
    SearchLog log;
    const Search found =
        *tune::search(request, bench, {interruption.token(), [&](const Search& search) { log.follow(search); }});
    const Answer answer = answerOf(found, request, input, options, bench);
    if (options.json)
        printJson(answer.json);
    return answer.status;
}

const Command command("tune", "Search for a fast schedule", [](Arguments& arguments) -> Command::Action {
    auto tuning = std::make_shared<TuneOptions>();
    Options& options = arguments.shared;
    arguments.addProgramOptions();
    arguments.describe("--schedule", "Start from the steps in this file; any number may be a range");
    arguments.describe("--steps", "Start from these steps, after those of -s; any number may be a range");
    arguments.describe("--device", "One, or a list such as cpu,phone/opencl: machines then search side by side");
    arguments.addThreadsOption();
    arguments.addMeasureOptions();
    arguments.describe("--budget", "Search for this long, not counting runs of the original (default: 30)");
    arguments.add("-o,--output", options.output, "FILE",
                  "Write the best schedule there; with several devices, to FILE.DEVICE.sched");
    arguments.add("--max-code", tuning->mostCode, "BYTES", "Take no schedule with more code than this, as in 16K");
    arguments.addFlag("--only-ranges", tuning->onlyRanges, "Choose the values of the ranges, and add no steps");
    arguments.add("--seed", tuning->seed, "N", "The seed of the random proposals (default: 1)");
    arguments.addFlag("--fresh", tuning->fresh, "Use no results of earlier searches, and keep none");
    arguments.addFlag("--library", options.library, "Also time oneDNN beside the finalists");
    arguments.setFooter("Example:\n  loopscope-cli tune matmul.c --budget 60 --threads 1 -o matmul.sched\n\n"
                        "Ctrl+C stops the search and keeps the best so far.");
    return [tuning](const Options& given) { return tuneKernel(given, *tuning); };
});

} // namespace
} // namespace loopscope::cli
