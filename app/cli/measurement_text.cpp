// A measurement as text for people.
#include "device/contrast.h"
#include "device/trace.h"
#include "devices.h"
#include "explain/product_words.h"
#include "run.h"

#include <fmt/format.h>

namespace loopscope::cli {
namespace {

/// For two times that show no difference.
const char* undecidedText(const Timing& a, const Timing& b) {
    return contrastOf(a, b) == Contrast::Tie ? "a tie, within the noise" : "too noisy to compare";
}

void addLibrary(Table& table, const LibraryTime& library, const std::optional<Timing>& own) {
    table.add({"Library", library.implementation + (library.operation.empty() ? "" : ", " + library.operation)});
    if (!library.isaCap.empty())
        table.add({"", "capped at " + library.isaCap});
    table.add({"", amxText(library).text()});
    table.add({"", timingText(library.timing)});
    if (library.reordering)
        table.add({"", secondsText(library.reordering->median) + " more, once, to reorder the weights"});
    if (own)
        table.add({"", isTie(*own, library.timing) ? undecidedText(*own, library.timing)
                                                   : fmt::format("this kernel has {:.3g} times its speed",
                                                                 library.timing.median / own->median)});
}

void addProduct(Table& table, const ProductUse& use) {
    table.add({use.product.instructions == InstructionSet::Amx ? "Matrix unit" : "Dot product",
               fmt::format("{}. {}", badgeOf(use).text(), storyOf(use).text())});
    table.add({"", instructionText(use.product).text()});
    table.add({"", registersText(use.product).text()});
}

void addPacking(Table& table, const Packing& packing, const Timing& kernel) {
    table.add(
        {"Packing", fmt::format("{}, once: a call takes {} with it, and {} without", secondsText(packing.timing.median),
                                secondsText(kernel.median + packing.timing.median), secondsText(kernel.median))});
    table.add({"", breakEvenText(packing).text()});
}

void addCode(Table& table, const CodeSize& code) {
    std::string binary = code.binaryBytes ? bytesText(*code.binaryBytes) : "a binary of unknown size";
    if (code.spirvWords)
        binary = fmt::format("{} SPIR-V words", *code.spirvWords) + (code.binaryBytes ? " (" + binary + ")" : "");
    table.add({"Code", fmt::format("{} from {} of source, built {}in {}{}", binary, bytesText(code.sourceBytes),
                                   code.cached ? "earlier " : "", secondsText(code.buildSeconds),
                                   code.cached ? " and now taken from the cache" : "")});
    if (const auto& machine = code.machine)
        table.add({"", fmt::format("instructions: {}, spills: {}, in remainder loops: {}", machine->instructions,
                                   machine->spills, bytesText(machine->remainderBytes))});
}

void addStages(Table& table, const StageTimes& stages, const Measurement& measured) {
    table.add({"Stages", fmt::format("build {}{}, allocation {}, upload {}, conversion {}, kernel {}, download {}",
                                     secondsText(stages.build), measured.code.cached ? " (earlier)" : "",
                                     secondsText(stages.allocation), secondsText(stages.upload),
                                     measured.conversionSeconds ? secondsText(stages.conversion) : "none",
                                     secondsText(stages.kernel), secondsText(stages.download))});
}

void addStartUp(Table& table, const StartUp& start) {
    table.add({"Cold start", timingText(start.cold)});
    table.add({"Cached start", start.cached ? timingText(*start.cached) + ", from " + bytesText(start.cacheBytes)
                                            : "none, as the program cannot be cached"});
}

void addOverhead(Table& table, const Timeline& timeline) {
    table.add({"With stamps", timingText(timeline.profiled) + ", on the host's clock"});
    table.add({"Without", timingText(timeline.unprofiled)});
    const std::optional<double> share = profilingOverhead(timeline);
    const double seconds = std::abs(timeline.profiled.median - timeline.unprofiled.median);
    table.add({"Overhead", !share       ? undecidedText(timeline.profiled, timeline.unprofiled)
                           : *share > 0 ? fmt::format("{} a run, or {:.1f} %", secondsText(seconds), 100 * *share)
                                        : fmt::format("none: runs with stamps were {} faster", secondsText(seconds))});
}

std::string groupsText(const DispatchTime& dispatch) {
    if (dispatch.groups == 0)
        return "the driver's choice";
    auto size = std::span<const std::int64_t>(dispatch.groupSize);
    while (size.size() > 1 && size.back() == 1)
        size = size.first(size.size() - 1);
    return fmt::format("{} of {}", dispatch.groups, fmt::join(size, "×"));
}

std::string stridesText(const DispatchTime& dispatch) {
    std::vector<std::string> parts;
    parts.reserve(dispatch.strides.size());
    for (const auto& [array, written, bytes] : dispatch.strides)
        parts.push_back(fmt::format("{} {} {}", written ? "writes" : "reads", array,
                                    bytes ? (*bytes < 0 ? "-" : "") + bytesText(std::abs(*bytes)) : "irregularly"));
    return joined(parts);
}

/// Leaves out the columns that hold nothing.
void printFilled(const std::string& alignments, std::vector<std::vector<std::string>> rows) {
    std::string kept = alignments;
    for (auto column = std::ssize(alignments) - 1; column >= 0; --column) {
        if (std::any_of(rows.begin() + 1, rows.end(), [&](const auto& row) { return row[column] != "-"; }))
            continue;
        kept.erase(column, 1);
        for (auto& row : rows)
            row.erase(row.begin() + column);
    }
    Table table(kept);
    for (auto& row : rows)
        table.add(std::move(row));
    table.print();
}

} // namespace

bool isUnchecked(const Measurement& measured) {
    return measured.standard == Measurement::Standard::None && measured.mismatch.empty();
}

std::string timingText(const Timing& timing) {
    return fmt::format("{} ± {:.1f} % (median of {}, fastest {}{})", secondsText(timing.median), 100 * timing.spread,
                       timing.runs, secondsText(timing.min),
                       timing.drifts() ? ", drifting"
                       : timing.steady ? ""
                                       : ", not steady");
}

std::string verdictText(const Measurement& measured, const Program& program) {
    if (isUnchecked(measured))
        return "UNCHECKED: the kernel was not lifted, so there is no original to compare it with";
    std::string text = "verified against the original";
    if (!measured.verified)
        text = "NOT VERIFIED";
    else if (measured.standard == Measurement::Standard::Variant)
        text = "matches the first variant";
    else if (!measured.errors.empty())
        text = "matches the original with the same roundings";
    if (measured.verified &&
        (measured.device.kind == Device::Kind::Cpu ? program.reordersSums() : program.reassociates))
        text += " to rounding, as sums may be reordered";
    return program.forced ? text + ", with a forced step" : text;
}

void printMeasurement(const Measurement& measured, const Program& program) {
    const bool onCpu = measured.device.kind == Device::Kind::Cpu;
    Table table("ll");
    table.add({"Device", fmt::format("{}, {}", measured.device.id, measured.device.name)});
    if (const std::string caveat = caveatOf(measured.device); !caveat.empty())
        table.add({"", caveat});
    if (onCpu)
        table.add({"Threads", std::to_string(measured.threads)});
    else
        table.add({"Driver", measured.device.driver});
    if (!measured.sizes.empty())
        table.add({"Sizes", sizesText(measured.sizes)});
    table.add({"Result", verdictText(measured, program)});
    for (const PrecisionError& error : measured.errors)
        table.add({"Error", fmt::format("{}: largest {:.3g}, rms {:.3g} (values about {:.3g})", error.array,
                                        error.largest, error.rootMeanSquare, error.magnitude)});
    for (const ProductUse& use : measured.products)
        addProduct(table, use);
    if (measured.emulated)
        table.add({"Time", "none, as the device is emulated"});
    if (const auto& timing = measured.timing) {
        table.add({"Time", timingText(*timing)});
        if (measured.pacing != Pacing())
            table.add({"", pacingText(measured.pacing).text()});
        if (const Message trend = trendText(*timing, measured.pacing); !trend.empty())
            table.add({"Drift", trend.text()});
        if (timing->drifts())
            table.add({"", "the device may be heating up, or busy: try --cool-down 30, and --sustain 30"});
        if (measured.conversionSeconds)
            table.add({"Conversion", secondsText(*measured.conversionSeconds) + " more, to convert arrays and back"});
        if (const auto rate = rateOf(measured))
            table.add({"Rate", fmt::format("{:.4g} {}", rate->billionsPerSecond, rate->unit())});
        if (measured.peak)
            table.add({"Peak", peakText(*measured.peak).text()});
        if (measured.packing)
            addPacking(table, *measured.packing, *timing);
    }
    addCode(table, measured.code);
    if (measured.stages)
        addStages(table, *measured.stages, measured);
    if (measured.startUp)
        addStartUp(table, *measured.startUp);
    if (measured.timeline)
        addOverhead(table, *measured.timeline);
    if (measured.library)
        addLibrary(table, *measured.library, measured.timing);
    table.print();
    if (!onCpu)
        printDispatches(measured);
}

void printDispatches(const Measurement& measured) {
    if (measured.dispatches.empty())
        return;
    std::vector<std::vector<std::string>> rows{{"Dispatch", "Time", "Noise", "Share", "Calls", "Memory", "Bandwidth*",
                                                "Items", "Groups", "Per unit", "Local", "Private", "Registers"}};
    Table strides("ll");
    bool hasStrides = false;
    bool hasBandwidth = false;
    for (const DispatchTime& each : measured.dispatches) {
        const std::optional<double> bandwidth = bandwidthOf(each);
        const std::optional<double> perUnit = groupsPerUnit(each, measured.device);
        const std::optional<double> share = shareOf(each, measured);
        const std::optional<std::int64_t> items = workItemsOf(each);
        rows.push_back(
            {each.name + (each.converts ? " (conversion)" : ""), secondsText(each.seconds),
             fmt::format("± {:.1f} %", 100 * each.spread), share ? fmt::format("{:.1f} %", 100 * *share) : "-",
             std::to_string(each.calls), bytesText(each.bytes),
             bandwidth ? fmt::format("≥ {:.3g} GB/s", *bandwidth / 1e9) : "-", items ? std::to_string(*items) : "-",
             measured.device.kind == Device::Kind::Cpu ? "-" : groupsText(each),
             perUnit ? fmt::format("{:.1f}", *perUnit) : "-", each.localBytes ? bytesText(*each.localBytes) : "-",
             each.privateBytes ? bytesText(*each.privateBytes) : "-",
             each.registers ? std::to_string(*each.registers) : "-"});
        if (!each.strides.empty())
            strides.add({"  " + each.name, stridesText(each)});
        hasStrides = hasStrides || !each.strides.empty();
        hasBandwidth = hasBandwidth || bandwidth;
    }
    fmt::print("\n");
    printFilled("lrrrrrrrrrrrr", std::move(rows));
    if (hasBandwidth)
        fmt::print("* Modelled bytes over measured time. A lower bound: each cell counts once a call, each way.\n");
    if (hasStrides) {
        fmt::print("\nStrides between neighbouring work-items:\n");
        strides.print();
    }
}

} // namespace loopscope::cli
