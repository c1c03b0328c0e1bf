// The size of each stage's code on each device.
#include "cache/figures.h"
#include "device/device_profile.h"
#include "device/figure_words.h"
#include "device/generated_code.h"
#include "report/plot.h"
#include "report/sections.h"

#include <algorithm>

namespace loopscope::report {
namespace {

using Sizes = std::vector<std::optional<CodeSize>>;

/// A stage that did not run, perhaps for its size, still has a source. One with a wrong result has no figures.
Sizes sizesOn(const Target& target, const ReportSubject& subject, const DeviceProfile* profile) {
    Sizes sizes(subject.stages.size());
    for (std::size_t at = 0; at < sizes.size(); ++at) {
        if (verdictOf(target.figures[at]) == Verdict::Wrong)
            continue;
        if (const Measurement* measured = measurementOf(target.figures[at]))
            sizes[at] = measured->code;
        else if (const auto code = device::generatedCode(subject.stages[at], target.device, profile))
            sizes[at] = CodeSize{.sourceBytes = code->sourceBytes};
    }
    return sizes;
}

Plot plotOf(const ReportSubject& subject, const Target& target, const Sizes& sizes, const DeviceProfile* profile) {
    const auto hasBinary = [](const std::optional<CodeSize>& code) { return code && code->binaryBytes; };
    const bool budgetsSource = profile != nullptr && profile->budget.contains(SizeMeasure::SourceBytes);
    const bool ofBinary = !budgetsSource && std::ranges::any_of(sizes, hasBinary);
    const SizeMeasure measure = ofBinary ? SizeMeasure::BinaryBytes : SizeMeasure::SourceBytes;
    Plot plot{.title = ofBinary ? message("Size of the binary") : message("Size of the source"),
              .caption = message("The size of the code after each step, for %1.", target.device.id),
              .quantity = Plot::Quantity::Bytes};
    for (std::size_t at = 0; at < sizes.size(); ++at) {
        const Program& stage = subject.stages[at];
        const std::optional<std::int64_t> bytes = sizes[at] ? sizeIn(measure, *sizes[at]) : std::nullopt;
        const bool isWrong = verdictOf(target.figures[at]) == Verdict::Wrong;
        Plot::Row row{.label = labelOf(stage), .value = bytes, .isSuspect = stage.forced || isWrong};
        if (!bytes)
            row.remark = isWrong ? verdictText(stage, target.figures[at]) : message("not known");
        else if (stage.forced)
            row.remark = message("(forced)");
        plot.rows.push_back(std::move(row));
    }
    if (profile != nullptr && profile->budget.contains(measure))
        plot.levels.push_back({message("Budget"), static_cast<double>(profile->budget.at(measure))});
    return plot;
}

Html tableOf(const ReportSubject& subject, const Sizes& sizes) {
    Table table({{message("Step"), false},
                 {message("Source")},
                 {message("SPIR-V words")},
                 {message("Binary")},
                 {message("Instructions")},
                 {message("Spills")},
                 {message("Build time")}});
    for (std::size_t at = 0; at < sizes.size(); ++at) {
        const CodeSize code = sizes[at].value_or(CodeSize());
        table.add({stageHtml(subject.stages[at]), sizes[at] ? sizeInBytes(code.sourceBytes) : "",
                   code.spirvWords ? std::to_string(*code.spirvWords) : "",
                   code.binaryBytes ? sizeInBytes(*code.binaryBytes) : "",
                   code.machine ? std::to_string(code.machine->instructions) : "",
                   code.machine ? std::to_string(code.machine->spills) : "",
                   code.buildSeconds > 0 ? durationText(code.buildSeconds) : ""});
    }
    return table.html();
}

} // namespace

Html codeSizeSection(const ReportSubject& subject) {
    Html html;
    for (const Target& target : subject.targets) {
        // The measurements tell of a profile that cannot be read.
        const auto found = profileFor(target.device, subject.conditions.profile);
        const DeviceProfile* profile = found ? found->get() : nullptr;
        const Sizes sizes = sizesOn(target, subject, profile);
        html += tag("h3", deviceHtml(target.device)) + figureOf(plotOf(subject, target, sizes, profile)) +
                tableOf(subject, sizes);
        std::vector<Html> budgets;
        if (profile != nullptr)
            for (const auto& [measure, size] : profile->budget)
                budgets.emplace_back(message("The profile %1 allows %2.", profile->title(), sizeText(measure, size)));
        html += listOf(budgets, "remarks");
    }
    return html;
}

} // namespace loopscope::report
