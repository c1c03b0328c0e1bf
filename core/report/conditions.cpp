// What the code takes for granted, and what the figures were taken with.
#include "cache/figures.h"
#include "device/device_profile.h"
#include "device/figure_words.h"
#include "explain/assumptions.h"
#include "ir/expr_text.h"
#include "ir/opencl_origin.h"
#include "report/sections.h"

#include <fmt/format.h>

#include <filesystem>

namespace loopscope::report {
namespace {

Html settingsOf(const ReportSubject& subject) {
    const MeasureOptions& conditions = subject.conditions;
    Html html;
    const auto add = [&](const Message& name, const Html& value) {
        if (!value.empty())
            html += tag("dt", name) + tag("dd", value) + "\n";
    };
    const auto code = [](const std::string& text) { return text.empty() ? Html() : tag("code", text); };

    add(message("Sizes"), code(valuesText(conditions.sizes)));
    for (const Target& target : subject.targets)
        if (const Measurement* last = measurementOf(target.figures.back());
            last != nullptr && last->sizes != conditions.sizes)
            add(message("Sizes on %1", target.device.id), code(valuesText(last->sizes)));
    if (const auto& origin = subject.stages.back().kernel->openCl)
        add(message("Launch"), code(origin->launchText));
    add(message("Macros"), code(fmt::to_string(fmt::join(subject.defines, " "))));
    if (!subject.targets.empty()) {
        std::vector<Html> given;
        given.reserve(conditions.scalars.size() + conditions.inputs.size());
        for (const auto& [name, value] : conditions.scalars)
            given.push_back(code(fmt::format("{}={}", name, value)));
        for (const auto& [name, path] : conditions.inputs)
            given.push_back(code(name + "=" + std::filesystem::path(path).filename().string()));
        add(message("Given data"), listOf(given, "plain"));
        add(message("C compiler flags"), code(fmt::to_string(fmt::join(conditions.compilerFlags, " "))));
        if (conditions.pacing != Pacing())
            add(message("Timed with"), pacingText(conditions.pacing));
        add(message("Threads of parallel loops"),
            conditions.threads > 0 ? verbatim(conditions.threads) : message("one for each core"));
    }
    if (conditions.profile)
        add(message("Device profile"), conditions.profile->title());
    std::vector<Html> caches;
    caches.reserve(subject.caches.size());
    for (const auto& [name, bytes, ways, lineBytes] : subject.caches)
        caches.emplace_back(ways > 0
                                ? message("%1: %2, %3 ways, lines of %4 B", name, sizeInBytes(bytes), ways, lineBytes)
                                : message("%1: %2, lines of %3 B", name, sizeInBytes(bytes), lineBytes));
    add(message("Caches of the model"), listOf(caches, "plain"));
    return tag("dl", html);
}

Html hardwareOf(const ReportSubject& subject) {
    Table table({{message("Device"), false},
                 {message("Driver or compiler"), false},
                 {message("Compute units")},
                 {message("Vectors")}});
    for (const Target& target : subject.targets) {
        const Device& device = target.device;
        table.add({deviceHtml(device), device.driver,
                   device.computeUnits > 0 ? std::to_string(device.computeUnits) : "",
                   message("%1 bits", 8 * device.vectorBytes)});
    }
    return subject.targets.empty() ? Html() : table.html();
}

} // namespace

Html assumptionsSection(const Program& program) {
    if (isUnlifted(*program.kernel))
        return tag("p", program.kernel->note);
    const std::vector<Message> assumed = statedAssumptionsOf(program);
    std::vector<Html> items(assumed.begin(), assumed.end());
    for (const Expr& condition : program.kernel->preconditions)
        items.push_back(tag("code", toText(condition)) + ". " +
                        message("The C code tests this, and runs the original nest otherwise."));
    return listOf(items);
}

Html conditionsSection(const ReportSubject& subject) {
    return settingsOf(subject) + hardwareOf(subject);
}

} // namespace loopscope::report
