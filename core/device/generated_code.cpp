#include "device/generated_code.h"

#include "device/jobs.h"
#include "emit/schedule_comment.h"
#include "ir/expr_text.h"

namespace loopscope::device {
namespace {

std::string textOf(const Expr& expr) {
    return (expr ? toText(expr) : "") + ";";
}

/// The figures that the host works out, and that the source therefore need not show.
std::string textOf(const std::vector<Launch>& launches) {
    std::string text;
    for (const Launch& launch : launches) {
        if (const auto& loop = launch.loop)
            text +=
                textOf(loop->begin) + textOf(loop->end) + std::to_string(loop->step) + "{" + textOf(launch.body) + "}";
        for (std::size_t axis = 0; axis < 3 && launch.dispatch; ++axis)
            text += launch.dispatch->kernel + " " + textOf(launch.dispatch->groups[axis]) +
                    std::to_string(launch.dispatch->groupSize[axis]) + ";";
    }
    return text;
}

} // namespace

Result<GeneratedCode> generatedCode(const Program& program, const Device& device, const DeviceProfile* profile) {
    return attempt([&]() -> GeneratedCode {
        const DeviceTarget target = targetFor(device, profile);
        std::string source;
        std::string plan;
        if (device.kind == Device::Kind::Cpu) {
            source = emitCpu(program, {.vectorBytes = target.vectorBytes, .dots = target.dots})->standalone;
        } else {
            const DeviceSource code = *deviceSourceOf(program, device.kind, target);
            source = code.source.text;
            plan = textOf(code.plan.launches);
            for (const ScratchBuffer& buffer : code.plan.scratch)
                plan += textOf(buffer.elements);
            for (const ScratchImage& image : code.plan.images)
                plan += textOf(image.width) + textOf(image.height);
        }
        const std::int64_t bytes = std::ssize(source);
        const std::string steps = scheduleComment(program, "");
        if (const std::size_t place = source.find(steps); place != std::string::npos)
            source.erase(place, steps.size());
        return {source + plan, bytes};
    });
}

} // namespace loopscope::device
