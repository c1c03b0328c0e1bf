// A sweep's instruments on a real Bench.
#include "device/jobs.h"
#include "ir/opencl_origin.h"
#include "tune/sweep.h"

namespace loopscope::tune {
namespace {

std::optional<CodeSize> sizeOfLargeCode(Bench& bench, const Program& program, const MeasureOptions& options,
                                        const Progress& progress) {
    const auto code = attempt([&] {
        const Device device = *bench.device(options.device);
        const auto profile = *profileFor(device, options.profile);
        if (profile && !profile->budget.empty())
            return std::optional(bench.check(program, options, progress)->code);
        // Without a budget it was the build that failed, and that is not worth waiting for twice.
        if (device.kind == Device::Kind::Cpu || isUnlifted(*program.kernel))
            return std::optional<CodeSize>();
        const auto source = device::deviceSourceOf(program, device.kind, targetFor(device, profile.get()));
        return std::optional(CodeSize{.sourceBytes = static_cast<std::int64_t>(source->source.text.size())});
    });
    return code ? *code : std::nullopt;
}

} // namespace

Instruments instrumentsOf(Bench& bench, const Progress& progress) {
    return {.completeSizes = [&](const Kernel& kernel, const Values& given,
                                 const Device& device) { return sizesOn(device, kernel, given, bench, progress); },
            .measure = [&](const Program& program,
                           const MeasureOptions& options) { return bench.measure(program, options, progress); },
            .sizeOf = [&](const Program& program,
                          const MeasureOptions& options) { return sizeOfLargeCode(bench, program, options, progress); },
            .profileOf = [](const Device& device,
                            const MeasureOptions& options) { return profileFor(device, options.profile); },
            .generate = device::generatedCode};
}

} // namespace loopscope::tune
