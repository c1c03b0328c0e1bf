// `storage`: the same program with buffers and with images, side by side.
#include "command.h"
#include "device/storage_comparison.h"
#include "devices.h"
#include "output.h"
#include "run.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::cli {
namespace {

const char* keywordOf(Storage storage) {
    return storage == Storage::Image ? "image" : "buffer";
}

const char* keyOf(StorageCost cost) {
    static constexpr std::array keys{"kernel", "conversion", "call", "cold_start", "cached_start"};
    return keys.at(static_cast<std::size_t>(cost));
}

std::string verdictOf(const StorageComparison& comparison) {
    std::vector<std::string> sentences;
    for (const Message& sentence : comparison.verdict().sentences)
        sentences.push_back(sentence.text());
    return joined(sentences, "\n");
}

Json toJson(const StorageComparison& comparison, const std::vector<Column>& columns, const Input& input) {
    const StorageVerdict verdict = comparison.verdict();
    Json json{{"arrays", comparison.arrays},
              {"winner", verdict.winner ? Json(keywordOf(*verdict.winner))
                         : verdict.tie  ? Json("tie")
                                        : Json()},
              {"break_even_calls", valueOrNull(verdict.breakEvenCalls)},
              {"verdict", verdictOf(comparison)}};
    for (const StorageCost cost : storageCosts) {
        Json& row = json["costs"][keyOf(cost)];
        for (const Storage storage : {Storage::Buffer, Storage::Image}) {
            const std::optional<Timing> timing = costOf(comparison.mode(storage).result, cost);
            row[keywordOf(storage)] = timing ? Json(timing->median) : Json();
        }
        const std::optional<Storage> cheaper = comparison.cheaperIn(cost);
        const bool ties = comparison.compares(cost) && !comparison.isTooNoisy(cost);
        row["faster"] = cheaper ? Json(keywordOf(*cheaper)) : ties ? Json("tie") : Json();
    }
    for (const Storage storage : {Storage::Buffer, Storage::Image}) {
        Json& mode = json[keywordOf(storage)] = cli::toJson(columns.at(storage == Storage::Image ? 1 : 0), input.notes);
        mode["steps"] = comparison.mode(storage).steps;
    }
    return json;
}

std::string costText(const Result<Measurement>& result, StorageCost cost) {
    const std::optional<Timing> timing = costOf(result, cost);
    if (!timing)
        return "-";
    if (cost == StorageCost::Conversion)
        return timing->median > 0 ? secondsText(timing->median) : "none";
    return fmt::format("{} ± {:.1f} %", secondsText(timing->median), 100 * timing->spread);
}

void print(const StorageComparison& comparison, const Device& device, const Values& sizes) {
    Table head("ll");
    head.add({"Device", device.name + " (" + device.id + ")"});
    if (const std::string caveat = caveatOf(device); !caveat.empty())
        head.add({"", caveat});
    if (!sizes.empty())
        head.add({"Sizes", sizesText(sizes)});
    head.add({"Arrays", joined(comparison.arrays)});
    head.print();
    fmt::print("\n");

    const auto outcome = [](const Result<Measurement>& result) {
        return !result ? "FAILED" : result->verified ? "verified" : "NOT VERIFIED";
    };
    Table table("llll");
    table.add({"", "Buffers", "Images", "Faster"});
    table.add({"Result", outcome(comparison.buffers.result), outcome(comparison.images.result), ""});
    for (const StorageCost cost : storageCosts) {
        const std::optional<Storage> cheaper = comparison.cheaperIn(cost);
        table.add({titleOf(cost).text(), costText(comparison.buffers.result, cost),
                   costText(comparison.images.result, cost),
                   cheaper                       ? std::string(keywordOf(*cheaper)) + "s"
                   : comparison.isTooNoisy(cost) ? "too noisy to tell"
                   : comparison.compares(cost)   ? "a tie"
                                                 : ""});
    }
    table.print();
    fmt::print("\n{}\n", verdictOf(comparison));
    if (const std::optional<Storage> winner = comparison.verdict().winner)
        fmt::print("Steps: {}\n", joined(comparison.mode(*winner).steps, "; "));
}

ExitStatus compareModes(const Options& options, const std::vector<std::string>& lists) {
    Input input = readInput(options);
    std::vector<std::string> arrays;
    for (const std::string& list : lists)
        for (std::string& array : partsOf(list, ", "))
            if (std::ranges::count(arrays, array) == 0)
                arrays.push_back(std::move(array));
    Bench bench(noteWaiting);
    MeasureOptions measuring = measureOptionsOf(options, *input.program.kernel);
    const Device device = options.device ? *bench.device(*options.device) : usualComputeDevice(bench);
    measuring.device = device.id;
    measuring.sizes = sizesFor(input, measuring, bench);
    const StorageComparison comparison = *compareStorage(bench, input.program, arrays, measuring);
    if (const auto& plain = comparison.buffers.result; !plain && plain.failure().kind == Failure::Kind::Input)
        fail(plain.failure());

    for (const Message& note : comparison.notes)
        input.note(note.text());
    const std::vector<Column> columns{{"buffers", comparison.buffers.program, comparison.buffers.result},
                                      {"images", comparison.images.program, comparison.images.result}};
    for (const Column& column : columns) {
        if (!column.result)
            printAside("loopscope-cli: error: {}: {}\n{}", column.heading, column.result.failure().text(),
                       column.result.failure().detail);
        for (const Message& note : column.result ? column.result->notes : std::vector<Message>())
            printNote(column.heading + ": " + note.text());
    }
    if (options.json)
        printJson(toJson(comparison, columns, input));
    else
        print(comparison, device, measuring.sizes);
    return statusOf(columns);
}

const Command storageCommand(
    "storage", "Compare buffers with images: kernel time, conversion and start-up",
    [](Arguments& arguments) -> Command::Action {
        auto arrays = std::make_shared<std::vector<std::string>>();
        arguments.addProgramOptions();
        arguments.addMeasureOptions();
        arguments.describe("--device", "An OpenCL or Vulkan device: an id, a kind or part of a name (default: opencl)");
        arguments.add("--arrays", *arrays, "A,B", "The arrays to compare (default: all that an image can hold)");
        return [arrays](const Options& options) { return compareModes(options, *arrays); };
    });

} // namespace
} // namespace loopscope::cli
