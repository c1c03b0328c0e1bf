#include "results/generated_code.h"

#include "device/device_profile.h"
#include "device/jobs.h"
#include "device/machine_code.h"
#include "document/document.h"
#include "document/measurements.h"
#include "document/text.h"

namespace loopscope::views {
namespace {

GeneratedCode assemblyOf(const SizeCheck& checked) {
    if (!checked.code.machine && !checked.problems.empty())
        fail(checked.problems.front());
    if (!checked.code.machine)
        fail(Failure::Kind::Input,
             message("With these flags the compiler's assembly cannot be read; -flto and -s hide it."));
    const MachineCode& machine = *checked.code.machine;
    GeneratedCode code{.listing = assemblyListing(machine)};
    for (int line = 0; line < std::ssize(machine.listing); ++line)
        if (machine.listing[line].spills)
            code.spills.push_back(line);
    code.notes = {
        message("Instructions: %1, in %2 bytes. Spills and reloads (▶): %3. Bytes in remainders (tinted): %4.",
                machine.instructions, checked.code.binaryBytes.value_or(0), machine.spills, machine.remainderBytes)};
    return code;
}

} // namespace

CodeRequest::CodeRequest(const Document& document, const Program& program, Target wanted)
    : target(wanted), building(document.measurements().optionsFor(program, "cpu")) {
    building.machineCode = true;
    const Device::Kind kind = wanted.kind;
    const std::vector<Device> chosen = document.measurements().chosenDevices();
    const auto connected = std::ranges::find(chosen, kind, &Device::kind);
    if (connected != chosen.end() && kind == Device::Kind::Cpu)
        building.device = connected->sibling("cpu");
    // A device's own profile that cannot be read is reported by its measurements.
    if (const auto found =
            targetFor(kind, connected == chosen.end() ? std::nullopt : std::optional(*connected), building.profile))
        device = *found;
    else if (kind == Device::Kind::Cpu)
        device = {.vectorBytes = hostVectorBytes(), .dots = hostDotSupport()};
}

QString CodeRequest::key() const {
    QStringList parts{QString::number(target.index())};
    if (target != Target::outline())
        for (const std::int64_t value : {device.maxGroupSize, device.maxGroupExtents[0], device.maxGroupExtents[1],
                                         device.maxGroupExtents[2], std::int64_t{device.vectorBytes},
                                         std::int64_t{device.prefersImages}, std::int64_t{device.dots.avx512Vnni},
                                         std::int64_t{device.dots.avx512Bf16}, std::int64_t{device.dots.avxVnni}})
            parts << QString::number(value);
    parts << toQt(building.device);
    if (target == Target::assembly())
        parts << toQt(building.compilerFlags) << (building.profile ? toQt(building.profile->text) : "");
    return parts.join(' ');
}

Result<GeneratedCode> CodeRequest::generate(const Program& program, Bench& bench, const std::stop_token& stop) const {
    return attempt([&]() -> GeneratedCode {
        if (target == Target::outline())
            return {*emitOutline(program)};
        if (target == Target::assembly())
            return assemblyOf(*bench.check(program, building, {.stop = stop}));
        if (target == Target::c()) {
            CpuCode code = *emitCpu(program, {.vectorBytes = device.vectorBytes, .dots = device.dots});
            return {std::move(code.file), code.firstNestLine - 1, code.lastNestLine - 1};
        }
        DeviceSource code = *device::deviceSourceOf(program, target.kind, device);
        return {.listing = std::move(code.source), .notes = std::move(code.notes)};
    });
}

} // namespace loopscope::views
