// Decides what may be exported, by measuring it.
#include "export/export.h"

#include "device/jobs.h"
#include "frontend/probes.h"
#include "ir/opencl_origin.h"
#include "ir/plain_text.h"
#include "runner/glsl_compiler.h"
#include "runner/strict_build.h"
#include "runner/vulkan_spirv.h"
#include "transform/schedule.h"

namespace loopscope::exporting {
namespace {

std::vector<Variant> variantsOf(const Request& request) {
    std::vector<Variant> variants{{.program = request.program}};
    for (const DeviceSchedule& schedule : request.deviceSchedules) {
        const std::string device = trimmed(schedule.device);
        if (device.empty())
            fail(Failure::Kind::Input, message("A schedule for a device needs a part of that device's name."));
        if (std::ranges::count(variants, lowerCase(device),
                               [](const Variant& each) { return lowerCase(each.device); }) > 0)
            fail(Failure::Kind::Input, message("There are two schedules for %1.", device));
        const auto program =
            attempt([&] { return *applySteps(programOf(request.program.kernel), *parseSchedule(schedule.steps)); });
        if (!program) {
            Failure failure = program.failure();
            failure.message = message("In the schedule for %1: %2", device, failure.message);
            failure.location.reset();
            fail(failure);
        }
        variants.push_back({.device = device, .program = *program});
    }
    return variants;
}

Message titleOf(const Variant& variant) {
    return variant.device.empty() ? message("The kernel") : message("The schedule for %1", variant.device);
}

/// The host code has to know how much of each array to copy.
void requireKnownExtents(const Kernel& kernel) {
    for (const Variable* array : kernel.arguments())
        if (array->extentGuessed)
            fail(Failure::Kind::Input,
                 message("Data decides how far the nest reaches into %1, so it is not known how much of it to copy to "
                         "a device. Declare its extent, as in %1[n], or export for the CPU.",
                         array->name));
}

Measurement verified(const Variant& variant, const MeasureOptions& options, Bench& bench, const Progress& progress) {
    const Result<Measurement> measured = bench.measure(variant.program, options, progress);
    if (measured && measured->verified)
        return *measured;
    Failure failure = measured ? Failure{Failure::Kind::Device, measured->mismatch} : measured.failure();
    if (failure.kind == Failure::Kind::Device)
        failure.message =
            message("%1 is not exported, as it has not passed its check. %2", titleOf(variant), failure.message);
    else if (failure.kind != Failure::Kind::Canceled && !variant.device.empty())
        failure.message = message("In the schedule for %1: %2", variant.device, failure.message);
    fail(failure);
}

void addShaders(Variant& variant) {
    for (auto [entry, module] : runner::compileGlsl(variant.job.source, variant.job.plan)) {
        if (variant.isStrict)
            module = runner::withoutContraction(module);
        variant.spirv[entry].assign(reinterpret_cast<const char*>(module.data()), module.size() * sizeof module[0]);
    }
}

void measure(Variant& variant, MeasureOptions options, Bench& bench, const Progress& progress) {
    // A profile describes the default's device, and not that of another schedule.
    if (!variant.device.empty())
        options.profile.reset();
    variant.measured = verified(variant, options, bench, progress);
    const auto isUntried = [](const ProductUse& use) { return use.ran == ProductUse::Ran::Fallback; };
    if (std::ranges::any_of(variant.measured.products, isUntried) && variant.measured.device.ownId() != "amx") {
        MeasureOptions modelled = options;
        modelled.device = "amx";
        verified(variant, modelled, bench, progress);
    }
    options.profile = *profileFor(variant.measured.device, options.profile);
    const Device device = device::within(variant.measured.device, options.profile.get());
    std::vector<Message> notes;
    variant.job = device::jobFor(variant.program, device, options, notes);
    variant.job.compilerFlags = compilerFlagsOn(device, variant.job.compilerFlags);
    variant.target = {device.vectorBytes, device.dots};
    variant.isStrict = runner::isFromStrictBuild(variant.measured);
    if (device.kind == Device::Kind::Vulkan)
        addShaders(variant);
}

} // namespace

Result<Checked> check(const Request& request, Bench& bench, const Progress& progress) {
    return attempt([&] {
        const Kernel& kernel = *request.program.kernel;
        requireLifted(kernel, message("Without an original to check it against, a kernel is not exported."));
        std::vector<Variant> variants = variantsOf(request);
        for (const Variant& variant : variants)
            if (variant.program.forced)
                fail(Failure::Kind::Refused,
                     message("%1 is not exported, as a refused step was forced and its results may be wrong.",
                             titleOf(variant)));
        if (request.options.device != "cpu" && bench.device(request.options.device)->kind != Device::Kind::Cpu)
            requireKnownExtents(kernel);
        for (Variant& variant : variants)
            measure(variant, request.options, bench, progress);
        return Checked{std::move(variants), kernel.openCl ? Failure() : enclosingFunctionOf(kernel, request.reading),
                       request.reading, filesOf(kernel, request.reading)};
    });
}

} // namespace loopscope::exporting
