#include "export/about.h"

#include "emit/schedule_comment.h"
#include "explain/assumptions.h"
#include "export/c_text.h"
#include "ir/expr_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

namespace loopscope::exporting {
namespace {

std::string textOf(const Expr& index) {
    return index ? toText(withoutMacros(index)) : "1";
}

std::string checkOf(const Variant& variant) {
    const Measurement& measured = variant.measured;
    std::string text = fmt::format("Checked against the original on {}, at {}{}.", deviceText(measured.device),
                                   runner::sizesText(variant.job.arguments, measured.sizes).text(),
                                   variant.job.checks.empty() ? "" : " and at smaller sizes");
    if (measured.timing)
        text += fmt::format(" There it took {:.4g} ms{}", 1e3 * measured.timing->median,
                            measured.timing->steady ? "" : " (not steady)");
    if (measured.timing && measured.device.kind == Device::Kind::Cpu)
        text += fmt::format(" on {} thread{}, built with {}", measured.threads, measured.threads == 1 ? "" : "s",
                            fmt::join(variant.job.compilerFlags, " "));
    if (measured.timing && measured.conversionSeconds)
        text += fmt::format(", and its conversions {:.4g} ms", 1e3 * *measured.conversionSeconds);
    text += measured.timing ? "." : "";
    for (const ProductUse& use : measured.products)
        if (use.ran == ProductUse::Ran::Model || use.ran == ProductUse::Ran::Fallback)
            text += fmt::format(" {} ran only on a software model{}.", use.product.name(),
                                measured.timing ? ", and the time is that of the fallback" : "");
    return text + (variant.isStrict ? " It is right only if built without fused or reordered arithmetic." : "");
}

std::string launchesOf(const std::vector<Launch>& launches, const std::string& indent) {
    std::string text;
    for (const Launch& launch : launches) {
        if (const auto& loop = launch.loop)
            text += commentOf(fmt::format("for {} from {} to before {}, in steps of {}:", counterOf(loop->counter),
                                          textOf(loop->begin), textOf(loop->end), loop->step),
                              indent) +
                    launchesOf(launch.body, indent + "  ");
        if (!launch.dispatch)
            continue;
        const Launch::Dispatch& dispatch = *launch.dispatch;
        const std::string groups = fmt::format("[{}, {}, {}]", textOf(dispatch.groups[0]), textOf(dispatch.groups[1]),
                                               textOf(dispatch.groups[2]));
        text +=
            commentOf(dispatch.groupSize[0] == 0
                          ? fmt::format("{}: {} work-items, in groups of the driver's choice", dispatch.kernel, groups)
                          : fmt::format("{}: {} groups of {} work-items", dispatch.kernel, groups,
                                        fmt::join(dispatch.groupSize, " x ")),
                      indent);
    }
    return text;
}

std::string assumptionsOf(const Api& api, const Program& program) {
    std::string text = "// Assumed:\n";
    const auto add = [&](const std::string& sentence) { text += commentOf(sentence, "  "); };
    for (const Message& each : statedAssumptionsOf(program))
        add(each.text());
    for (const PinnedConstant& constant : program.kernel->source.pinnedConstants)
        add(fmt::format("{} is {}.", constant.name, constant.value));
    for (const Variable* array : program.kernel->arguments()) {
        std::string shape;
        for (const Expr& extent : array->extents)
            shape += "[" + textOf(extent) + "]";
        if (api.isOnDevice() && array->rowPointers)
            add(fmt::format("All of {}{} exists, as whole rows are copied.", array->name, shape));
        else if (api.isOnDevice() && array->flat && program.kernel->writes(array->name))
            add(fmt::format("Nothing else changes the gaps between the rows of {}{} meanwhile, as they are copied too.",
                            array->name, shape));
    }
    std::vector<std::string> tested;
    for (const Expr& condition : program.kernel->preconditions)
        tested.push_back(textOf(condition));
    for (const auto& [size, value] : program.fixedSizes)
        tested.push_back(fmt::format("{} == {}", size, value));
    if (!tested.empty())
        text += commentOf(
            fmt::format("The host tests that {}. If not, the plain nest runs on the CPU.", fmt::join(tested, " and ")));
    return text;
}

} // namespace

std::string originOf(const Api& api) {
    const Kernel& kernel = api.checked.kernel();
    return commentOf(
        fmt::format("From {} in {}, exported by Loopscope. This code is yours, and carries no terms of ours.",
                    kernel.name, std::filesystem::path(kernel.source.path).filename().string()));
}

std::string aboutSchedule(const Api& api, std::size_t schedule) {
    const Variant& variant = api.checked.variants[schedule - 1];
    std::string text = "//\n";
    if (api.hasChoice())
        text += commentOf(
            schedule == 1 ? "Number 1, the default."
                          : fmt::format("Number {}, for devices with \"{}\" in their name.", schedule, variant.device));
    text += variant.program.steps.empty() ? "// Schedule: no steps\n" : scheduleComment(variant.program, "");
    text += commentOf(checkOf(variant));
    if (api.isOnDevice())
        text += "// Launches:\n" + launchesOf(variant.job.plan.launches, "  ");
    return text + assumptionsOf(api, variant.program);
}

std::string deviceText(const Device& device) {
    const std::string kind = device.emulated ? ", emulated" : device.software ? ", a software device" : "";
    return device.name + (device.kind == Device::Kind::Cpu ? "" : " (" + device.driver + ")") + kind;
}

double secondsToMatch(const Variant& variant) {
    const Measurement& measured = variant.measured;
    if (!measured.timing)
        return 0;
    // On a CPU, the conversions happen inside the call.
    return measured.timing->median +
           (measured.device.kind == Device::Kind::Cpu ? measured.conversionSeconds.value_or(0) : 0);
}

} // namespace loopscope::exporting
