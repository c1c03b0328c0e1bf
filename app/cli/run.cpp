// `run`: one verified measurement.
#include "device/bench.h"
#include "device/npy.h"
#include "device/sizes.h"
#include "devices.h"
#include "input.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <cstdlib>

namespace loopscope::cli {
namespace {

double numberOf(const Setting& setting) {
    const auto& [variable, text] = setting;
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    const std::string_view rest(end);
    bool valid = end != text.c_str() && std::isfinite(value);
    if (isFloating(variable->type)) {
        valid = valid && (rest.empty() || rest == "f" || rest == "F") &&
                (variable->type == Type::F64 || std::abs(value) <= std::numeric_limits<float>::max());
    } else {
        // Beyond 53 bits, the double that carries the value would round it.
        const double limit =
            std::ldexp(1, std::min(53, 8 * bytesOf(variable->type) - (isUnsigned(variable->type) ? 0 : 1)));
        valid = valid && rest.empty() && value == std::trunc(value) && value < limit &&
                value >= (isUnsigned(variable->type) ? 0 : -limit);
    }
    if (!valid)
        fail(Failure::Kind::Input, message("--set: %1 is '%2', but must be a number that fits its type, %3.",
                                           variable->name, text, std::string(cName(variable->type))));
    return value;
}

MeasureOptions measureOptionsOf(const Options& options, const Kernel& kernel) {
    MeasureOptions measuring{.threads = options.threads, .library = options.library, .dumpFolder = options.dumpFolder};
    measuring.device = options.device.value_or(measuring.device);
    measuring.budgetSeconds = options.budgetSeconds.value_or(measuring.budgetSeconds);
    if (!(measuring.budgetSeconds > 0 && measuring.budgetSeconds <= 3600))
        fail(Failure::Kind::Input, message("--budget must be above 0 and at most 3600 seconds."));
    if (options.compilerFlags)
        measuring.compilerFlags = partsOf(*options.compilerFlags, " \t\n");

    for (const Setting& setting : readSettings("--set", options.scalars, kernel))
        measuring.scalars[setting.variable->name] = numberOf(setting);
    for (const std::string& text : options.inputs)
        if (const auto [array, file] = readSetting("--load", text, kernel);
            !measuring.inputs.emplace(array->name, file).second)
            fail(Failure::Kind::Input, message("%1 sets %2 twice.", "--load", array->name));
    return measuring;
}

Values sizesFor(const Input& input, const MeasureOptions& measuring, Bench& bench) {
    const Kernel& kernel = *input.program.kernel;
    const Values given = device::sizesFromFiles(kernel, measuring.inputs, input.sizes);
    if (measuring.device == "cpu" || !bench.device(measuring.device)->emulated)
        return *bench.defaultSizes(kernel, given);
    // A simulator is thousands of times slower, and gives no times that large sizes would improve.
    const std::vector<device::Rung> ladder = device::sizeLadder(kernel, given);
    return ladder[device::nearestRung(ladder, 2e4)].sizes;
}

Json toJson(const Timing& timing) {
    return {{"median", timing.median},
            {"min", timing.min},
            {"spread", timing.spread},
            {"runs", timing.runs},
            {"steady", timing.steady}};
}

template <class T>
Json valueOrNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

Json toJson(const Measurement& measured, const Input& input) {
    const Program& program = input.program;
    Json json{{"device", cli::toJson(measured.device)},
              {"sizes", measured.sizes},
              {"threads", measured.threads},
              {"steps", program.steps},
              {"forced", program.forced},
              {"reassociates", program.reassociates},
              {"verified", measured.verified},
              {"mismatch", measured.verified ? Json() : Json(measured.mismatch.text())},
              {"emulated", measured.emulated},
              {"seconds", measured.timing ? toJson(*measured.timing) : Json()},
              {"conversion_seconds", valueOrNull(measured.conversionSeconds)},
              {"flops", valueOrNull(measured.flops)},
              {"code",
               {{"source_bytes", measured.code.sourceBytes},
                {"binary_bytes", valueOrNull(measured.code.binaryBytes)},
                {"build_seconds", measured.code.buildSeconds}}},
              {"dispatches", Json::array()},
              {"library", nullptr},
              {"notes", input.notes}};
    for (const DispatchTime& each : measured.dispatches)
        json["dispatches"].push_back(
            {{"name", each.name}, {"seconds", each.seconds}, {"calls", each.calls}, {"bytes", each.bytes}});
    if (const auto& library = measured.library)
        json["library"] = {{"implementation", library->implementation},
                           {"seconds", library->timing.median},
                           {"timing", toJson(library->timing)}};
    return json;
}

std::string timingText(const Timing& timing) {
    return fmt::format("{} ± {:.1f} % (median of {}, fastest {}{})", secondsText(timing.median), 100 * timing.spread,
                       timing.runs, secondsText(timing.min), timing.steady ? "" : ", not steady");
}

void addLibrary(Table& table, const LibraryTime& library, const std::optional<Timing>& own) {
    table.add({"Library", library.implementation});
    table.add({"", timingText(library.timing)});
    if (own)
        table.add({"", isTie(*own, library.timing) ? "a tie, within the noise"
                                                   : fmt::format("this kernel has {:.3g} times its speed",
                                                                 library.timing.median / own->median)});
}

void print(const Measurement& measured, const Program& program) {
    Table table("ll");
    table.add({"Device", fmt::format("{}, {}", measured.device.id, measured.device.name)});
    if (const std::string caveat = caveatOf(measured.device); !caveat.empty())
        table.add({"", caveat});
    if (measured.device.kind == Device::Kind::Cpu)
        table.add({"Threads", std::to_string(measured.threads)});
    if (!measured.sizes.empty())
        table.add({"Sizes", sizesText(measured.sizes)});
    table.add(
        {"Result", std::string(measured.verified ? "verified against the original" : "NOT VERIFIED") +
                       (program.reassociates && measured.verified ? " to rounding, as sums may be reordered" : "") +
                       (program.forced ? ", with a forced step" : "")});
    if (measured.emulated)
        table.add({"Time", "none, as the device is emulated"});
    if (const auto& timing = measured.timing) {
        table.add({"Time", timingText(*timing)});
        if (measured.conversionSeconds)
            table.add({"Conversion", secondsText(*measured.conversionSeconds) + " more, into the layout and back"});
        if (measured.flops.value_or(0) > 0 && timing->median > 0)
            table.add({"Rate", fmt::format("{:.4g} GFLOP/s", *measured.flops / timing->median / 1e9)});
    }
    const CodeSize& code = measured.code;
    table.add({"Code", fmt::format("{} from {} of source, built in {}",
                                   code.binaryBytes ? bytesText(*code.binaryBytes) : "a binary of unknown size",
                                   bytesText(code.sourceBytes), secondsText(code.buildSeconds))});
    if (measured.device.kind != Device::Kind::Cpu)
        for (const DispatchTime& each : measured.dispatches)
            table.add({"Dispatch", fmt::format("{}: {} in {} {}, on {}", each.name, secondsText(each.seconds),
                                               each.calls, each.calls == 1 ? "call" : "calls", bytesText(each.bytes))});
    if (measured.library)
        addLibrary(table, *measured.library, measured.timing);
    table.print();
}

} // namespace

ExitStatus run(const Options& options) {
    Input input = readInput(options);
    MeasureOptions measuring = measureOptionsOf(options, *input.program.kernel);
    Bench bench;
    measuring.sizes = sizesFor(input, measuring, bench);
    const Measurement measured = *bench.measure(input.program, measuring);

    for (const Message& note : measured.notes)
        input.note(note.text());
    if (options.json)
        printJson(toJson(measured, input));
    else
        print(measured, input.program);
    std::fflush(stdout);
    if (measured.verified)
        return ExitStatus::Done;
    fmt::print(stderr, "loopscope-cli: error: {}\n", measured.mismatch.text());
    return ExitStatus::Failed;
}

} // namespace loopscope::cli
