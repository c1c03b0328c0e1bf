// A measurement as JSON. What was not measured is null.
#include "device/contrast.h"
#include "device/trace.h"
#include "devices.h"
#include "explain/product_words.h"
#include "run.h"

namespace loopscope::cli {
namespace {

Json toJson(const DispatchTime& dispatch, const Device& device) {
    const bool hasGroups = dispatch.groups > 0;
    Json json{{"name", dispatch.name},
              {"seconds", dispatch.seconds},
              {"spread", dispatch.spread},
              {"calls", dispatch.calls},
              {"bytes", dispatch.bytes},
              {"converts", dispatch.converts},
              {"modelled_traffic_bytes", valueOrNull(dispatch.trafficBytes)},
              {"bytes_per_second", valueOrNull(bandwidthOf(dispatch))},
              {"work_items", valueOrNull(workItemsOf(dispatch))},
              {"groups", hasGroups ? Json(dispatch.groups) : Json()},
              {"group_size", hasGroups ? Json(dispatch.groupSize) : Json()},
              {"groups_per_compute_unit", valueOrNull(groupsPerUnit(dispatch, device))},
              {"strides", Json::array()},
              {"local_bytes", valueOrNull(dispatch.localBytes)},
              {"private_bytes", valueOrNull(dispatch.privateBytes)},
              {"registers", valueOrNull(dispatch.registers)}};
    for (const Stride& stride : dispatch.strides)
        json["strides"].push_back(
            {{"array", stride.array}, {"written", stride.written}, {"bytes", valueOrNull(stride.bytes)}});
    return json;
}

Json toJson(const StageTimes& stages) {
    return {{"build", stages.build},           {"allocation", stages.allocation}, {"upload", stages.upload},
            {"conversion", stages.conversion}, {"kernel", stages.kernel},         {"download", stages.download}};
}

Json toJson(const StartUp& start) {
    return {{"cold", cli::toJson(start.cold)},
            {"cached", start.cached ? cli::toJson(*start.cached) : Json()},
            {"cache_bytes", start.cacheBytes}};
}

Json toJson(const Timeline& timeline) {
    static constexpr std::array kinds{"upload", "conversion", "kernel", "download"};
    const std::optional<double> overhead = profilingOverhead(timeline);
    Json json{{"profiled", cli::toJson(timeline.profiled)},
              {"unprofiled", cli::toJson(timeline.unprofiled)},
              {"overhead", valueOrNull(overhead)},
              {"tie", contrastOf(timeline.profiled, timeline.unprofiled) == Contrast::Tie},
              {"events", Json::array()},
              {"omitted_events", timeline.omitted}};
    for (const Timeline::Event& event : timeline.events)
        json["events"].push_back({{"kind", kinds.at(static_cast<std::size_t>(event.kind))},
                                  {"name", event.name},
                                  {"start", event.start},
                                  {"seconds", event.seconds}});
    return json;
}

Json toJson(const LibraryTime& library) {
    return {{"implementation", library.implementation},
            {"seconds", library.timing.median},
            {"timing", cli::toJson(library.timing)},
            {"operation", library.operation},
            {"amx", library.usesAmx},
            {"amx_note", amxText(library).text()},
            {"reordering", library.reordering ? cli::toJson(*library.reordering) : Json()},
            {"isa_cap", library.isaCap.empty() ? Json() : Json(library.isaCap)}};
}

Json toJson(const ProductUse& use) {
    static constexpr std::array ways{"hardware", "model", "fallback", "never"};
    const BlockProduct& product = use.product;
    const RegisterUse registers = registerUseOf(product);
    return {{"instructions", product.name()},
            {"instruction", product.instruction()},
            {"amx", product.instructions == InstructionSet::Amx},
            {"ran", ways.at(static_cast<std::size_t>(use.ran))},
            {"why_not", use.whyNot.empty() ? Json() : Json(use.whyNot.text())},
            {"block", {{"rows", product.rows()}, {"columns", product.columns()}}},
            {"registers",
             {{"used", product.registersUsed()},
              {"available", product.registersAvailable()},
              {"sums", registers.sums},
              {"row_operand", registers.rowOperand},
              {"column_operand", registers.columnOperand},
              {"products", registers.products}}}};
}

Json toJson(const PeakShare& peak) {
    return {{"operations", peak.operations},
            {"hertz", peak.hertz},
            {"per_cycle", peak.perCycle},
            {"nominal_per_cycle", peak.peakPerCycle},
            {"share", peak.share()}};
}

Json toJson(const Packing& packing, const std::optional<Timing>& kernel) {
    return {{"seconds", cli::toJson(packing.timing)},
            {"seconds_with_packing", kernel ? Json(kernel->median + packing.timing.median) : Json()},
            {"original_seconds", packing.originalSeconds},
            {"calls_to_break_even", valueOrNull(packing.callsToBreakEven)},
            {"calls_to_fade", packing.callsToFade}};
}

} // namespace

Json toJson(const Timing& timing) {
    return {{"median", timing.median},
            {"min", timing.min},
            {"spread", timing.spread},
            {"runs", timing.runs},
            {"steady", timing.steady},
            {"drifts", timing.drifts()},
            {"burst", timing.trend ? Json(timing.trend->burst) : Json()},
            {"sustained", timing.trend ? Json(timing.trend->sustained) : Json()}};
}

Json toJson(const CodeSize& code) {
    const auto& machine = code.machine;
    return {{"source_bytes", code.sourceBytes},
            {"binary_bytes", valueOrNull(code.binaryBytes)},
            {"build_seconds", code.buildSeconds},
            {"cached", code.cached},
            {"spirv_words", valueOrNull(code.spirvWords)},
            {"instructions", machine ? Json(machine->instructions) : Json()},
            {"spills", machine ? Json(machine->spills) : Json()},
            {"remainder_bytes", machine ? Json(machine->remainderBytes) : Json()}};
}

Json toJson(const Measurement& measured, const Program& program, const std::vector<std::string>& notes) {
    static constexpr std::array standards{"original", "variant", "none"};
    Json json{
        {"device", toJson(measured.device)},
        {"sizes", measured.sizes},
        {"threads", measured.threads},
        {"steps", program.steps},
        {"forced", program.forced},
        {"reassociates", program.reassociates},
        {"reorders_sums", measured.device.kind == Device::Kind::Cpu ? program.reordersSums() : program.reassociates},
        {"verified", measured.verified},
        {"standard", standards.at(static_cast<std::size_t>(measured.standard))},
        {"mismatch", measured.verified || isUnchecked(measured) ? Json() : Json(measured.mismatch.text())},
        {"errors", Json::array()},
        {"emulated", measured.emulated},
        {"seconds", measured.timing ? toJson(*measured.timing) : Json()},
        {"cache_state", measured.pacing.coldCaches ? "cold" : "warm"},
        {"cool_down_seconds", measured.pacing.coolDownSeconds},
        {"sustain_seconds", measured.pacing.sustainSeconds},
        {"conversion_seconds", valueOrNull(measured.conversionSeconds)},
        {"flops", valueOrNull(measured.flops)},
        {"code", toJson(measured.code)},
        {"dispatches", Json::array()},
        {"stages", measured.stages ? toJson(*measured.stages) : Json()},
        {"start_up", measured.startUp ? toJson(*measured.startUp) : Json()},
        {"timeline", measured.timeline ? toJson(*measured.timeline) : Json()},
        {"library", measured.library ? toJson(*measured.library) : Json()},
        {"products", Json::array()},
        {"peak", measured.peak ? toJson(*measured.peak) : Json()},
        {"packing", measured.packing ? toJson(*measured.packing, measured.timing) : Json()},
        {"notes", notes}};
    for (const ProductUse& use : measured.products)
        json["products"].push_back(toJson(use));
    for (const DispatchTime& each : measured.dispatches)
        json["dispatches"].push_back(toJson(each, measured.device));
    // A number that is not finite is printed as null.
    for (const PrecisionError& error : measured.errors)
        json["errors"].push_back({{"array", error.array},
                                  {"largest", error.largest},
                                  {"rms", error.rootMeanSquare},
                                  {"magnitude", error.magnitude}});
    return json;
}

Json toJson(const Column& column, std::vector<std::string> notes) {
    if (!column.result) {
        const Failure& failure = column.result.failure();
        return {{"steps", column.program.steps},
                {"verified", false},
                {"error", {{"message", failure.text()}, {"detail", failure.detail}}}};
    }
    for (const Message& note : column.result->notes)
        if (std::ranges::count(notes, note.text()) == 0)
            notes.push_back(note.text());
    Json json = toJson(*column.result, column.program, notes);
    json["error"] = nullptr;
    return json;
}

} // namespace loopscope::cli
